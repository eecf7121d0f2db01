// The memref ops that make, read, write and free buffers. Those that make views are in memref_views.c.
#include <inttypes.h>

#include "interpreter/effects.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/schedule/concurrency.h"
#include "interpreter/values/lanewise.h"

static bool allocate(TcExec *exec, const TcStep *step, TcStorage storage) {
  if (tc_op_group(step->op, "symbolOperands").count > 0) return tc_unchecked(exec, "has a layout with symbols");
  TcShape shape;
  return tc_read_dynamic_shape(exec, step, &shape) && tc_out_allocated(exec, step, storage, shape);
}

static bool run_alloc(TcExec *exec, const TcStep *step) {
  return allocate(exec, step, TC_STORAGE_HEAP);
}

static bool run_alloca(TcExec *exec, const TcStep *step) {
  return allocate(exec, step, TC_STORAGE_STACK);
}

static bool run_dealloc(TcExec *exec, const TcStep *step) {
  const TcData *memref = tc_in_memref(exec, step, 0);
  return memref && tc_buffer_free(exec, memref->view->buffer);
}

static bool run_realloc(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in_memref(exec, step, 0);
  TcShape shape;
  if (!source || !tc_read_dynamic_shape(exec, step, &shape)) return false;
  const TcData *grown = tc_out_allocated(exec, step, TC_STORAGE_HEAP, shape);
  if (!grown) return false;
  TcData from = *source;
  TcData to = *grown;
  from.shape[0] = to.shape[0] = from.shape[0] < to.shape[0] ? from.shape[0] : to.shape[0];
  return tc_copy_memref(exec, tc_op_result(step->op)->type, &from, &to) && run_dealloc(exec, step);
}

static bool run_alloca_scope(TcExec *exec, const TcStep *step) {
  int mark = tc_stack_mark(exec);
  const TcStep *terminator = tc_run_code(exec, step->regions[0]);
  if (!terminator) return false;
  tc_out_yielded(exec, step, terminator, 0);
  tc_stack_pop(exec, mark);
  return true;
}

static const void *find_global(const TcOp *op, TcArena *arena) {
  (void)arena;
  return tc_symbol_lookup(op, tc_op_string(op, "name"));
}

static bool initialise(TcExec *exec, const TcOp *global, const TcData *memref) {
  const TcAttr *value = tc_op_attr(global, "initial_value");
  if (value->kind == TC_ATTR_UNIT) return true;
  TcData *contents = tc_initial_contents(exec, global);
  bool ok = contents && tc_write_memref(exec, tc_op_attr(global, "type")->type, memref, contents);
  tc_data_release(contents);
  memref->view->buffer->is_read_only = tc_op_flag(global, "constant");
  return ok;
}

static bool run_get_global(TcExec *exec, const TcStep *step) {
  const TcOp *global = step->plan;
  const TcType *type = tc_op_result(step->op)->type;
  if (!tc_op_attr(global, "initial_value"))
    return tc_unchecked(exec, "uses @%s, whose value the module does not give", tc_op_string(step->op, "name"));
  TcMemrefElement element = tc_memref_element(type);
  TcShape shape = {.rank = type->rank};
  for (int axis = 0; axis < type->rank; axis++) shape.sizes[axis] = type->shape[axis];
  TcView view = {0};
  int64_t count = tc_lay_out_memref(type, shape, &view);
  bool is_new = false;
  view.buffer = tc_global_buffer(exec, global, element.scalar, count, &is_new);
  const TcData *memref = view.buffer ? tc_out_view(exec, step, 0, &view, shape.rank, shape.sizes) : NULL;
  return memref && (!is_new || initialise(exec, global, memref));
}

typedef struct Access {
  TcMemrefElement element;
  int memref;              // Among the operands. The indices follow it.
  int64_t alignment;       // Promised by the op; 0 if it promises none.
  const TcLaneOp *combine; // Of an atomic; NULL if it assigns.
} Access;

static const void *prepare_access(const TcOp *op, TcArena *arena) {
  Access *access = TC_NEW(arena, Access);
  access->memref = tc_op_group(op, "memref").start;
  access->element = tc_memref_element(op->operands.items[access->memref]->type);
  access->alignment = tc_op_int(op, "alignment", 0);
  return access;
}

// tc_locate_element for operands that are defined, exact and in range. False, with no finding, for any others.
static inline bool locate_plainly(const TcExec *exec, const TcStep *step, int operand, int64_t *position) {
  const TcData *memref = tc_in(exec, step, operand);
  if (memref->poison) return false;
  int64_t sum = memref->view->offset;
  for (int axis = 0; axis < memref->rank; axis++) {
    const TcData *index = tc_in(exec, step, operand + 1 + axis);
    if (index->poison || index->shadows || index->lanes[0].bits >= (uint64_t)memref->shape[axis]) return false;
    sum = tc_multiply_add(index->lanes[0].integer, memref->view->strides[axis], sum);
  }
  *position = sum;
  return true;
}

// The buffer and byte offset of the element that the step's indices name.
static inline TcBuffer *locate(TcExec *exec, const TcStep *step, int64_t *offset) {
  const Access *access = step->plan;
  int64_t position;
  if (!locate_plainly(exec, step, access->memref, &position) &&
      !tc_locate_element(exec, step, access->memref, &position))
    return NULL;
  *offset = tc_byte_offset(position, access->element.bytes);
  if (access->alignment > 0 && *offset % access->alignment != 0) {
    tc_undefined(exec, TC_FINDING_MISALIGNED, -1,
                 "promises an alignment of %" PRId64 " at byte %" PRId64 " of its buffer", access->alignment, *offset);
    return NULL;
  }
  return tc_in(exec, step, access->memref)->view->buffer;
}

static bool run_load(TcExec *exec, const TcStep *step) {
  const TcMemrefElement *element = &((const Access *)step->plan)->element;
  int64_t offset;
  TcBuffer *buffer = locate(exec, step, &offset);
  TcData *out = buffer ? tc_out(exec, step, 0) : NULL;
  return out && tc_load(exec, (TcAccess){.element = element->scalar}, buffer, offset, out, 0, element->lanes);
}

static bool run_store(TcExec *exec, const TcStep *step) {
  const TcMemrefElement *element = &((const Access *)step->plan)->element;
  int64_t offset;
  TcBuffer *buffer = locate(exec, step, &offset);
  return buffer && tc_store(exec, (TcAccess){.element = element->scalar}, buffer, offset, tc_in(exec, step, 0), 0,
                            element->lanes);
}

static const void *prepare_atomic(const TcOp *op, TcArena *arena) {
  Access *access = (Access *)prepare_access(op, arena);
  const char *kind = tc_op_string(op, "kind");
  bool lacks_suffix = strlen(kind) == strlen("maxs") && kind[0] == 'm' && kind[1] != 'u';
  access->combine = tc_lane_op(tc_op_id_named(tc_arena_format(arena, "arith.%s%s", kind, lacks_suffix ? "i" : "")));
  return access;
}

// The element that replaces `old`, for tc_data_release.
static const TcData *updated_element(TcExec *exec, const TcStep *step, const TcData *old) {
  const Access *access = step->plan;
  if (step->op->regions.count > 0) {
    tc_set_argument(exec, step->regions[0], 0, old);
    const TcStep *yield = tc_run_code(exec, step->regions[0]);
    return yield ? tc_data_retain(tc_in(exec, yield, 0)) : NULL;
  }
  if (!access->combine) return tc_data_retain(tc_in(exec, step, 0));
  TcLaneTypes types = {.operand = access->element.scalar, .result = access->element.scalar};
  TcData *combined = tc_data_create(exec, 0, NULL);
  if (combined && tc_apply(exec, access->combine, &types, (const TcData *[]){old, tc_in(exec, step, 0)}, combined))
    return combined;
  tc_data_release(combined);
  return NULL;
}

static bool run_atomic(TcExec *exec, const TcStep *step) {
  TcAccess access = {((const Access *)step->plan)->element.scalar, .is_atomic = true};
  int64_t offset;
  TcBuffer *buffer = locate(exec, step, &offset);
  TcData *old = buffer ? tc_out(exec, step, 0) : NULL;
  if (!old || !tc_load(exec, access, buffer, offset, old, 0, 1)) return false;
  tc_acquire(exec, buffer, offset);
  const TcData *updated = updated_element(exec, step, old);
  if (!updated) return false;
  bool ok = tc_store(exec, access, buffer, offset, updated, 0, 1);
  tc_release(exec, buffer, offset);
  bool changed = updated->lanes[0].bits != old->lanes[0].bits;
  tc_data_release(updated);
  return ok && tc_poll(exec, changed);
}

static bool is_same_view(const TcData *a, const TcData *b) {
  for (int axis = 0; axis < a->rank; axis++) {
    if (a->shape[axis] > 1 && a->view->strides[axis] != b->view->strides[axis]) return false;
  }
  return a->view->buffer == b->view->buffer && a->view->offset == b->view->offset;
}

static bool run_copy(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in_memref(exec, step, 0);
  const TcData *target = source ? tc_in_memref(exec, step, 1) : NULL;
  if (!target || !tc_require_shape(exec, "a target", tc_shape_of(target), tc_shape_of(source))) return false;
  bool overlap = false;
  if (!is_same_view(source, target) && !tc_memrefs_overlap(exec, source, target, &overlap)) return false;
  if (overlap)
    return tc_undefined(exec, TC_FINDING_OVERLAP, -1, "writes elements that it also reads, in no fixed order");
  return tc_copy_memref(exec, step->op->operands.items[0]->type, source, target);
}

static const TcOpMeaning ops[] = {
    {TC_OP_MEMREF_ALLOC, .run = run_alloc},
    {TC_OP_MEMREF_ALLOCA, .run = run_alloca},
    {TC_OP_MEMREF_REALLOC, .run = run_realloc},
    {TC_OP_MEMREF_DEALLOC, .run = run_dealloc},
    {TC_OP_MEMREF_ALLOCA_SCOPE, .run = run_alloca_scope},
    {.id = TC_OP_MEMREF_ALLOCA_SCOPE_RETURN},
    {.id = TC_OP_MEMREF_GLOBAL},
    {TC_OP_MEMREF_GET_GLOBAL, run_get_global, .prepare = find_global},
    {TC_OP_MEMREF_LOAD, run_load, .prepare = prepare_access},
    {TC_OP_MEMREF_STORE, run_store, .prepare = prepare_access},
    {TC_OP_MEMREF_ATOMIC_RMW, run_atomic, .prepare = prepare_atomic},
    {TC_OP_MEMREF_GENERIC_ATOMIC_RMW, run_atomic, .prepare = prepare_access},
    {.id = TC_OP_MEMREF_ATOMIC_YIELD},
    {TC_OP_MEMREF_COPY, .run = run_copy},
    {TC_OP_MEMREF_PREFETCH, .run = tc_run_hint},
};

const TcOpTable tc_ops_memref = {ops, TC_COUNT(ops)};
