// Dispatches in Flow. None has been cut into workgroups yet, so the body runs once.
#include "interpreter/frames.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/iree/dispatch_tensors.h"

typedef struct Dispatch {
  TcExec *exec;
  const TcStep *step;
  TcArena arena;
  TC_LIST(const TcData *) parameters;
  TcPlacedTensor *results;
} Dispatch;

static TcPlacedTensor row_major(TcBuffer *buffer, const TcType *type, TcShape shape) {
  TcPlacedTensor tensor = {buffer, 0, tc_lane_type(type), shape, {0}};
  for (int i = 0; i < shape.rank; i++) tensor.tiling.outer_order[i] = i;
  return tensor;
}

static TcBuffer *add_buffer(Dispatch *dispatch, const TcType *type, TcShape shape) {
  TcExec *exec = dispatch->exec;
  TcBuffer *buffer =
      tc_buffer_create(exec, TC_STORAGE_STACK, tc_lane_type(type), tc_shape_element_count(shape.rank, shape.sizes));
  TcData *start = buffer ? tc_view_create(exec, &(TcView){.buffer = buffer}) : NULL;
  if (start) TC_PUSH(&dispatch->arena, &dispatch->parameters, start);
  return start ? buffer : NULL;
}

static bool is_tied(TcIntList ties, int argument) {
  for (int i = 0; i < ties.count; i++) {
    if (ties.items[i] == argument) return true;
  }
  return false;
}

static bool pass_arguments(Dispatch *dispatch) {
  TcExec *exec = dispatch->exec;
  const TcStep *step = dispatch->step;
  TcRange arguments = tc_op_group(step->op, "arguments");
  int next_dim = tc_op_group(step->op, "argument_dims").start;
  for (int i = 0; i < arguments.count; i++) {
    const TcType *type = step->op->operands.items[arguments.start + i]->type;
    const TcData *data = tc_in(exec, step, arguments.start + i);
    if (type->kind != TC_TYPE_TENSOR) {
      TC_PUSH(&dispatch->arena, &dispatch->parameters, tc_data_retain(data));
      continue;
    }
    TcBuffer *buffer = tc_require_dims(exec, step, arguments.start + i, &next_dim)
                           ? add_buffer(dispatch, type, tc_shape_of(data))
                           : NULL;
    if (!buffer || (data->count > 0 &&
                    !tc_store(exec, (TcAccess){.element = tc_lane_type(type)}, buffer, 0, data, 0, data->count)))
      return false;
    buffer->is_read_only = !is_tied(tc_op_ints(step->op, "tied_operands"), i);
  }
  return true;
}

static bool place_results(Dispatch *dispatch) {
  const TcOp *op = dispatch->step->op;
  TcIntList ties = tc_op_ints(op, "tied_operands");
  int next_dim = tc_op_group(op, "result_dims").start;
  dispatch->results = TC_NEW_ARRAY(&dispatch->arena, TcPlacedTensor, op->results.count);
  for (int i = 0; i < op->results.count; i++) {
    const TcType *type = op->results.items[i]->type;
    TcShape shape;
    if (!tc_read_dims(dispatch->exec, dispatch->step, type, &next_dim, &shape)) return false;
    bool has_buffer = i < ties.count && ties.items[i] >= 0;
    TcBuffer *buffer =
        has_buffer ? dispatch->parameters.items[ties.items[i]]->view->buffer : add_buffer(dispatch, type, shape);
    if (!buffer) return false;
    dispatch->results[i] = row_major(buffer, type, shape);
  }
  return true;
}

static bool run_body(const Dispatch *dispatch) {
  const TcStep *step = dispatch->step;
  if (tc_op_is(step->op, TC_OP_FLOW_DISPATCH)) return tc_call_with(dispatch->exec, step, dispatch->parameters.items);
  for (int i = 0; i < dispatch->parameters.count; i++)
    tc_set_argument(dispatch->exec, step->regions[0], i, dispatch->parameters.items[i]);
  return tc_run_code(dispatch->exec, step->regions[0]) != NULL;
}

// Each of our elements has a byte or more, where IREE packs them.
static bool has_packed_elements(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (type->kind == TC_TYPE_TENSOR && type->element->width > 1 && type->element->width < 8) return true;
  }
  return false;
}

static bool run_dispatch(TcExec *exec, const TcStep *step) {
  if (has_packed_elements(step->op->operands) || has_packed_elements(step->op->results))
    return tc_unchecked(exec, "binds elements of less than a byte, which is not supported");
  Dispatch dispatch = {.exec = exec, .step = step};
  int mark = tc_stack_mark(exec);
  bool ok = pass_arguments(&dispatch) && place_results(&dispatch) && run_body(&dispatch);
  for (int i = 0; ok && i < step->op->results.count; i++)
    ok = tc_out_given(exec, step, i, tc_load_placed(exec, &dispatch.results[i]));
  for (int i = 0; i < dispatch.parameters.count; i++) tc_data_release(dispatch.parameters.items[i]);
  tc_stack_pop(exec, mark);
  tc_arena_free(&dispatch.arena);
  return ok;
}

static bool run_region(TcExec *exec, const TcStep *step) {
  const TcStep *yield = tc_run_code(exec, step->regions[0]);
  if (!yield) return false;
  int next_dim = tc_op_group(step->op, "result_dims").start;
  for (int i = 0; i < step->op->results.count; i++) {
    const TcType *type = step->op->results.items[i]->type;
    TcShape shape;
    if (type->kind == TC_TYPE_TENSOR &&
        !(tc_read_dims(exec, step, type, &next_dim, &shape) &&
          tc_require_shape(exec, "a result", tc_shape_of(tc_in(exec, yield, i)), shape)))
      return false;
  }
  tc_out_yielded(exec, step, yield, 0);
  return true;
}

static bool one_workgroup(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, 1) && tc_out_int(exec, step, 1, 1) && tc_out_int(exec, step, 2, 1);
}

static const TcOpMeaning ops[] = {
    {TC_OP_FLOW_DISPATCH, .run = run_dispatch},
    {TC_OP_FLOW_DISPATCH_WORKGROUPS, .run = run_dispatch},
    {TC_OP_FLOW_DISPATCH_REGION, .run = run_region},
    {TC_OP_IREE_TENSOR_EXT_DISPATCH_WORKGROUP_COUNT_FROM_SLICE, .run = one_workgroup},
    {.id = TC_OP_FLOW_RETURN},
    {.id = TC_OP_FLOW_EXECUTABLE},
    {.id = TC_OP_FLOW_EXECUTABLE_EXPORT},
};

const TcOpTable tc_ops_flow_dispatch = {ops, TC_COUNT(ops)};
