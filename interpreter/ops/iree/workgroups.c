// A dispatch during code generation: its bindings, its push constants and its workgroups.
#include <inttypes.h>

#include "interpreter/frames.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/iree/dispatch_tensors.h"
#include "interpreter/schedule/concurrency.h"

typedef struct Binding {
  int64_t number;
  int64_t size;
  bool is_written;
  TcScalarType element;
  TcBuffer *buffer;
} Binding;

typedef struct Launch {
  const TcOp *op; // NULL outside a dispatch.
  TC_LIST(Binding) bindings;
  bool has_count;
  bool needs_count; // A workgroup has asked which it is.
  int64_t count[3];
  int64_t id[3];
} Launch;

static Launch *launch_of(TcExec *exec) {
  static const char key = 0;
  return tc_program_state(exec, &key, sizeof(Launch));
}

bool tc_is_in_dispatch(TcExec *exec) {
  return launch_of(exec)->op != NULL;
}

static Binding *find_binding(const Launch *launch, int64_t number) {
  for (int i = 0; i < launch->bindings.count; i++) {
    if (launch->bindings.items[i].number == number) return &launch->bindings.items[i];
  }
  return NULL;
}

typedef struct Subspan {
  TcDispatchTensor type;
  TcPlacedTensor tensor;
  int64_t binding;
} Subspan;

// A dispatch runs alone, so this may read a type.
static Subspan subspan_at(const TcOp *op, int index) {
  Subspan subspan = {tc_dispatch_tensor(op->context, tc_op_attr(op, "subspans")->elements.items[index]->type),
                     .binding = tc_op_ints(op, "bindings").items[index]};
  const TcType *type = subspan.type.tensor;
  subspan.tensor = (TcPlacedTensor){.offset = tc_op_ints(op, "offsets").items[index] / tc_type_byte_size(type->element),
                                    .element = tc_lane_type(type),
                                    .shape.rank = type->rank,
                                    .tiling = tc_data_tiling(type)};
  for (int axis = 0; axis < type->rank; axis++) subspan.tensor.shape.sizes[axis] = type->shape[axis];
  return subspan;
}

static bool make_bindings(TcExec *exec, Launch *launch, Subspan *subspans, int count) {
  for (int i = 0; i < count; i++) {
    const TcPlacedTensor *tensor = &subspans[i].tensor;
    if (!find_binding(launch, subspans[i].binding))
      TC_PUSH(tc_program_arena(exec), &launch->bindings, (Binding){subspans[i].binding, .element = tensor->element});
    Binding *binding = find_binding(launch, subspans[i].binding);
    TcShape shape = tc_shape_in_memory(tensor);
    int64_t end = (tensor->offset + tc_shape_element_count(shape.rank, shape.sizes)) * tc_scalar_size(tensor->element);
    binding->size = end > binding->size ? end : binding->size;
    binding->is_written |= subspans[i].type.is_writable;
    if (tensor->element.width < binding->element.width) binding->element = tensor->element;
  }
  for (int i = 0; i < launch->bindings.count; i++) {
    Binding *binding = &launch->bindings.items[i];
    binding->buffer =
        tc_buffer_create(exec, TC_STORAGE_LOCAL, binding->element, binding->size / tc_scalar_size(binding->element));
    if (!binding->buffer) return false;
  }
  for (int i = 0, operand = 0; i < count; i++) {
    subspans[i].tensor.buffer = find_binding(launch, subspans[i].binding)->buffer;
    if (subspans[i].type.is_readable &&
        !tc_store_placed(exec, &subspans[i].tensor, tc_in(exec, exec->step, operand++), 0))
      return false;
  }
  for (int i = 0; i < launch->bindings.count; i++)
    launch->bindings.items[i].buffer->is_read_only = !launch->bindings.items[i].is_written;
  return true;
}

// The region takes the workload as its indices, and a device that nothing reads.
static bool run_count_region(TcExec *exec, const TcStep *step, Launch *launch) {
  const TcCode *code = step->regions[0];
  if (!code) return true;
  TcIntList workload = tc_op_ints(step->op, "workload");
  for (int i = 0, next = 0; i < code->block->arguments.count; i++) {
    const TcValue *argument = code->block->arguments.items[i];
    int position = argument->type->kind == TC_TYPE_INDEX ? next++ : workload.count;
    bool is_known = position < workload.count && workload.items[position] >= 0;
    if (!is_known && argument->uses) return tc_unchecked(exec, "counts its workgroups from a value that is not known");
    if (!tc_set_int_argument(exec, code, i, is_known ? workload.items[position] : 0)) return false;
  }
  const TcStep *yield = tc_run_code(exec, code);
  launch->has_count = true;
  return yield && tc_in_ints(exec, yield, (TcRange){0, 3}, "count of workgroups", launch->count);
}

// A hint gives the count only as the first workgroup runs.
static bool run_workgroups(TcExec *exec, const TcStep *step, Launch *launch) {
  if (launch->has_count && tc_shape_element_count(3, launch->count) == 0) return true;
  tc_parallel_begin(exec);
  bool ok = true;
  do {
    tc_parallel_iteration(exec);
    ok = tc_call_with(exec, step, NULL);
    if (ok && launch->needs_count && !launch->has_count)
      ok = tc_unchecked(exec, "has workgroups, but the log does not show how many");
  } while (ok && launch->has_count && tc_next_index(3, launch->count, launch->id));
  tc_parallel_end(exec);
  return ok;
}

static bool run_launch(TcExec *exec, const TcStep *step) {
  Launch *launch = launch_of(exec);
  if (launch->op || !tc_runs_alone(exec))
    return tc_unchecked(exec, "stands within another dispatch or a parallel loop");
  *launch = (Launch){.op = step->op};
  int count = tc_op_attr(step->op, "subspans")->elements.count;
  Subspan *subspans = TC_NEW_ARRAY(tc_program_arena(exec), Subspan, count);
  for (int i = 0; i < count; i++) subspans[i] = subspan_at(step->op, i);
  bool ok = make_bindings(exec, launch, subspans, count) && run_count_region(exec, step, launch) &&
            run_workgroups(exec, step, launch);
  for (int i = 0, result = 0; ok && i < count; i++) {
    if (subspans[i].type.is_writable)
      ok = tc_out_given(exec, step, result++, tc_load_placed(exec, &subspans[i].tensor));
  }
  launch->op = NULL;
  return ok;
}

static Launch *require_launch(TcExec *exec) {
  Launch *launch = launch_of(exec);
  if (!launch->op) tc_unchecked(exec, "needs a dispatch around it, as `diff --log` makes");
  return launch->op ? launch : NULL;
}

static const void *find_bound_type(const TcOp *op, TcArena *arena) {
  (void)arena;
  const TcType *type = tc_op_result(op)->type;
  return type->kind == TC_TYPE_MEMREF ? type : tc_dispatch_tensor(op->context, type).tensor;
}

static bool subspan(TcExec *exec, const TcStep *step) {
  const Launch *launch = require_launch(exec);
  if (!launch) return false;
  const Binding *binding = find_binding(launch, tc_op_int(step->op, "binding", 0));
  if (!binding) return tc_unchecked(exec, "names a binding that the dispatch did not use at first");
  const TcType *type = step->plan;
  int next = tc_op_group(step->op, "dims").start;
  int64_t bytes = 0;
  TcShape shape;
  if ((next > 0 && !tc_in_int(exec, step, 0, "offset", &bytes)) || !tc_read_dims(exec, step, type, &next, &shape))
    return false;
  int64_t size = tc_memref_element(type).bytes;
  if (size == 0 || bytes % size != 0 || tc_lane_type(type).width < 8)
    return tc_unchecked(exec, "starts or ends within a byte or an element");
  TcView view = {.buffer = binding->buffer, .offset = bytes / size};
  if (type->kind != TC_TYPE_MEMREF) return tc_out_view(exec, step, 0, &view, 0, NULL) != NULL;
  TcView promised = {0};
  tc_lay_out_memref(type, shape, &promised);
  memcpy(view.strides, promised.strides, sizeof view.strides);
  bool has_open_offset = type->layout && type->layout->kind == TC_ATTR_STRIDED && type->layout->integer == TC_DYNAMIC;
  view.origin = has_open_offset ? 0 : view.offset - promised.offset;
  return tc_out_memref(exec, step, view, shape);
}

static bool push_constant(TcExec *exec, const TcStep *step) {
  const Launch *launch = require_launch(exec);
  if (!launch) return false;
  TcIntList constants = tc_op_ints(launch->op, "constants");
  int64_t ordinal = tc_op_int(step->op, "ordinal", 0);
  if (ordinal < 0 || ordinal >= constants.count)
    return tc_unchecked(exec, "names a constant that the dispatch did not use at first");
  return tc_out_int(exec, step, 0,
                    tc_int_canonical(tc_op_result(step->op)->type->width, (uint64_t)constants.items[ordinal]));
}

static bool workgroup(TcExec *exec, const TcStep *step) {
  Launch *launch = require_launch(exec);
  if (!launch) return false;
  bool is_count = tc_op_is(step->op, TC_OP_HAL_INTERFACE_WORKGROUP_COUNT);
  bool is_used = tc_op_result(step->op)->uses != NULL;
  if (is_count && is_used && !launch->has_count)
    return tc_unchecked(exec, "asks for a count that the log does not show");
  launch->needs_count |= is_used;
  int64_t value = (is_count ? launch->count : launch->id)[tc_op_int(step->op, "dimension", 0)];
  if (value + !is_count > tc_op_int(step->op, "upper_bound", INT64_MAX))
    return tc_undefined(exec, TC_FINDING_PROMISE, -1, "gives %" PRId64 ", which passes its upper bound", value);
  return tc_out_int(exec, step, 0, value);
}

static bool hint(TcExec *exec, const TcStep *step) {
  Launch *launch = require_launch(exec);
  int64_t sizes[3] = {1, 1, 1};
  if (!launch || !tc_in_mixed(exec, step, "sizes", "static_sizes", sizes)) return false;
  for (int axis = 0; axis < 3; axis++)
    launch->count[axis] = sizes[axis] > launch->count[axis] ? sizes[axis] : launch->count[axis];
  launch->has_count = true;
  return true;
}

static bool load_from_buffer(TcExec *exec, const TcStep *step) {
  const TcData *memref = tc_in_memref(exec, step, 0);
  return memref && tc_require_result_shape(exec, step, tc_shape_of(memref)) &&
         tc_out_given(exec, step, 0, tc_read_memref(exec, step->op->operands.items[0]->type, memref));
}

static bool store_to_buffer(TcExec *exec, const TcStep *step) {
  const TcData *tensor = tc_in(exec, step, 0);
  const TcData *memref = tc_in_memref(exec, step, 1);
  return memref && tc_require_shape(exec, "a tensor", tc_shape_of(tensor), tc_shape_of(memref)) &&
         tc_write_memref(exec, step->op->operands.items[1]->type, memref, tensor);
}

static const TcOpMeaning ops[] = {
    {TC_OP_TILECHECK_DISPATCH, .run = run_launch},
    {TC_OP_HAL_INTERFACE_BINDING_SUBSPAN, subspan, .prepare = find_bound_type},
    {TC_OP_HAL_INTERFACE_CONSTANT_LOAD, .run = push_constant},
    {TC_OP_HAL_INTERFACE_WORKGROUP_ID, .run = workgroup},
    {TC_OP_HAL_INTERFACE_WORKGROUP_COUNT, .run = workgroup},
    {TC_OP_IREE_CODEGEN_WORKGROUP_COUNT_HINT, .run = hint},
    {TC_OP_IREE_CODEGEN_LOAD_FROM_BUFFER, .run = load_from_buffer},
    {TC_OP_IREE_CODEGEN_STORE_TO_BUFFER, .run = store_to_buffer},
    {.id = TC_OP_IREE_CODEGEN_DISPATCH_CONFIG},
    {.id = TC_OP_IREE_CODEGEN_YIELD},
};

const TcOpTable tc_ops_workgroups = {ops, TC_COUNT(ops)};
