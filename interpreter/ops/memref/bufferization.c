// A tensor is a value here too: to_tensor and to_buffer copy.
#include "interpreter/kernels/moves.h"
#include "interpreter/memory/memrefs.h"

static const TcType *operand_type(const TcStep *step, int operand) {
  return step->op->operands.items[operand]->type;
}

static bool run_alloc_tensor(TcExec *exec, const TcStep *step) {
  const TcData *copied = tc_in_named(exec, step, "copy");
  if (!copied) return tc_run_empty(exec, step);
  tc_out_share(exec, step, 0, copied);
  return true;
}

static bool run_to_tensor(TcExec *exec, const TcStep *step) {
  const TcData *memref = tc_in_memref(exec, step, 0);
  if (!memref || !tc_require_result_shape(exec, step, tc_shape_of(memref))) return false;
  return tc_out_given(exec, step, 0, tc_read_memref(exec, operand_type(step, 0), memref));
}

static bool run_to_buffer(TcExec *exec, const TcStep *step) {
  const TcData *tensor = tc_in(exec, step, 0);
  const TcData *memref = tc_out_allocated(exec, step, TC_STORAGE_HEAP, tc_shape_of(tensor));
  if (!memref || !tc_write_memref(exec, tc_op_result(step->op)->type, memref, tensor)) return false;
  memref->view->buffer->is_read_only = tc_op_flag(step->op, "read_only");
  return true;
}

static bool run_materialize(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  bool is_tensor = step->op->results.count > 0;
  const TcData *dest = is_tensor ? tc_in(exec, step, 1) : tc_in_memref(exec, step, 1);
  if (!dest || !tc_require_shape(exec, "a destination", tc_shape_of(dest), tc_shape_of(source))) return false;
  if (!is_tensor) return tc_write_memref(exec, operand_type(step, 1), dest, source);
  tc_out_share(exec, step, 0, source);
  return true;
}

static bool run_clone(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in_memref(exec, step, 0);
  const TcData *copy = source ? tc_out_allocated(exec, step, TC_STORAGE_HEAP, tc_shape_of(source)) : NULL;
  return copy && tc_copy_memref(exec, operand_type(step, 0), source, copy);
}

static const TcBuffer *buffer_of(const TcExec *exec, const TcStep *step, int operand) {
  const TcData *memref = tc_in(exec, step, operand);
  return memref->view ? memref->view->buffer : NULL;
}

// Whether one of the first `limit` memrefs has the buffer, and a true condition.
static bool is_owned(const TcExec *exec, const TcStep *step, const TcBuffer *buffer, int limit) {
  TcRange conditions = tc_op_group(step->op, "conditions");
  for (int i = 0; i < limit; i++) {
    if (tc_in(exec, step, conditions.start + i)->lanes[0].integer && buffer_of(exec, step, i) == buffer) return true;
  }
  return false;
}

static bool is_retained(const TcExec *exec, const TcStep *step, const TcBuffer *buffer) {
  TcRange retained = tc_op_group(step->op, "retained");
  for (int i = 0; i < retained.count; i++) {
    if (buffer_of(exec, step, retained.start + i) == buffer) return true;
  }
  return false;
}

static bool run_dealloc(TcExec *exec, const TcStep *step) {
  int count = tc_op_group(step->op, "memrefs").count;
  for (int i = 0; i < count; i++) {
    int64_t condition;
    if (!tc_in_int(exec, step, count + i, "condition", &condition)) return false;
    if (!condition) continue;
    const TcData *memref = tc_in_memref(exec, step, i);
    if (!memref) return false;
    TcBuffer *buffer = memref->view->buffer;
    if (!is_retained(exec, step, buffer) && !is_owned(exec, step, buffer, i) && !tc_buffer_free(exec, buffer))
      return false;
  }
  for (int i = 0; i < step->op->results.count; i++) {
    if (!tc_out_int(exec, step, i, is_owned(exec, step, buffer_of(exec, step, (2 * count) + i), count))) return false;
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_BUFFERIZATION_ALLOC_TENSOR, .run = run_alloc_tensor},
    {TC_OP_BUFFERIZATION_DEALLOC_TENSOR, .run = tc_run_hint},
    {TC_OP_BUFFERIZATION_TO_TENSOR, .run = run_to_tensor},
    {TC_OP_BUFFERIZATION_TO_BUFFER, .run = run_to_buffer},
    {TC_OP_BUFFERIZATION_MATERIALIZE_IN_DESTINATION, .run = run_materialize},
    {TC_OP_MEMREF_TENSOR_STORE, .run = run_materialize},
    {TC_OP_BUFFERIZATION_CLONE, .run = run_clone},
    {TC_OP_BUFFERIZATION_DEALLOC, .run = run_dealloc},
};

const TcOpTable tc_ops_bufferization = {ops, TC_COUNT(ops)};
