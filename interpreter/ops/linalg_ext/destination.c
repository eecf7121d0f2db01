#include "interpreter/ops/linalg_ext/destination.h"

#include <stdlib.h>

#include "interpreter/memory/memrefs.h"

static TcData *contents_of(TcExec *exec, const TcStep *step, int operand, bool is_output) {
  const TcType *type = step->op->operands.items[operand]->type;
  if (type->kind != TC_TYPE_MEMREF)
    return is_output ? tc_data_clone(exec, tc_in(exec, step, operand)) : tc_data_retain(tc_in(exec, step, operand));
  const TcData *memref = tc_in_memref(exec, step, operand);
  return memref ? tc_read_memref(exec, type, memref) : NULL;
}

static bool is_unchanged(const TcData *before, const TcData *after, int64_t lane) {
  return before->lanes[lane].bits == after->lanes[lane].bits &&
         tc_lane_poison(before, lane) == tc_lane_poison(after, lane) && !after->shadows && !before->shadows;
}

// Workgroups may each scatter into one memref, so only what changed is stored.
static bool store_changes(TcExec *exec, const TcStep *step, int operand, const TcData *after) {
  const TcType *type = step->op->operands.items[operand]->type;
  const TcData *memref = tc_in(exec, step, operand);
  TcData *before = tc_read_memref(exec, type, memref);
  TcAccess access = {.element = tc_lane_type(type)};
  TcWalk walk = {.offset = memref->view->offset};
  memcpy(walk.strides, memref->view->strides, sizeof walk.strides);
  int64_t index[TC_MAX_RANK] = {0};
  bool ok = before != NULL;
  for (int64_t lane = 0; ok && lane < after->count; lane++, tc_next_index(after->rank, after->shape, index)) {
    int64_t offset = tc_byte_offset(tc_walk_at(&walk, after->rank, index), tc_scalar_size(access.element));
    ok = is_unchanged(before, after, lane) || tc_store(exec, access, memref->view->buffer, offset, after, lane, 1);
  }
  tc_data_release(before);
  return ok;
}

bool tc_run_destination_op(TcExec *exec, const TcStep *step) {
  const TcDestinationOp *meaning = step->meaning->details;
  int count = step->op->operands.count;
  int first_output = tc_op_group(step->op, "outputs").start;
  TcData **operands = (TcData **)tc_allocate((size_t)count * sizeof(TcData *));
  bool ok = true;
  for (int i = 0; ok && i < count; i++) {
    operands[i] = contents_of(exec, step, i, i >= first_output);
    ok = operands[i] != NULL;
  }
  ok = ok && meaning->update(exec, step, operands);
  for (int i = first_output; ok && i < count; i++) {
    if (step->op->results.count > 0) {
      tc_out_share(exec, step, i - first_output, operands[i]);
    } else {
      ok = store_changes(exec, step, i, operands[i]);
    }
  }
  for (int i = 0; i < count; i++) tc_data_release(operands[i]);
  free((void *)operands);
  return ok;
}
