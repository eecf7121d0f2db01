// Triton IR: the ops that make tensors and move their elements.
#include "interpreter/lanewise.h"
#include "interpreter/ops/support/shared_memory.h"
#include "interpreter/unsteady.h"

TC_VECTORISED static void count_from(TcLane *lanes, int64_t start, int64_t count) {
  for (int64_t i = 0; i < count; i++) lanes[i].integer = start + i;
}

static bool make_range(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (result) count_from(result->lanes, (int32_t)tc_op_int(step->op, "start", 0), result->count);
  return result != NULL;
}

static bool splat(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (result) tc_fill_lanes(result, tc_in(exec, step, 0), 0);
  return result != NULL;
}

static bool reshape(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcData *result = tc_out_copy(exec, step, 0, 0);
  if (!result) return false;
  result->rank = type->rank;
  for (int i = 0; i < type->rank; i++) result->shape[i] = type->shape[i];
  return true;
}

static bool copy_to_result(TcExec *exec, const TcStep *step, int index, const TcWalk *from) {
  TcData *result = tc_out(exec, step, index);
  if (!result) return false;
  TcWalk to = tc_row_major(result->rank, result->shape);
  tc_copy_box(result, &to, tc_in(exec, step, 0), from, result->rank, result->shape);
  return true;
}

static bool broadcast(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  TcWalk from = tc_row_major(source->rank, source->shape);
  for (int i = 0; i < source->rank; i++) {
    if (source->shape[i] == 1) from.strides[i] = 0;
  }
  return copy_to_result(exec, step, 0, &from);
}

static bool transpose(TcExec *exec, const TcStep *step) {
  if (tc_op_result(step->op)->type->kind != TC_TYPE_TENSOR) return tc_shared_transpose(exec, step);
  const TcData *source = tc_in(exec, step, 0);
  TcWalk plain = tc_row_major(source->rank, source->shape);
  TcWalk from = {0};
  TcIntList order = tc_op_ints(step->op, "order");
  for (int i = 0; i < order.count; i++) from.strides[i] = plain.strides[order.items[i]];
  return copy_to_result(exec, step, 0, &from);
}

static bool cat(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  int64_t half = result->count / 2;
  for (int i = 0; i < 2; i++) tc_copy_lanes(result, i * half, tc_in(exec, step, i), 0, half);
  return true;
}

static bool join(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  int64_t half = result->count / 2;
  for (int i = 0; i < 2; i++) tc_copy_box(result, &(TcWalk){i, {2}}, tc_in(exec, step, i), &(TcWalk){0, {1}}, 1, &half);
  return true;
}

static bool split(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  TcWalk from = tc_row_major(source->rank, source->shape);
  if (!copy_to_result(exec, step, 0, &from)) return false;
  from.offset = 1;
  return copy_to_result(exec, step, 1, &from);
}

static bool gather(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *indices = tc_in(exec, step, 1);
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  int64_t axis = tc_op_int(step->op, "axis", 0);
  int64_t length = source->shape[axis];
  int64_t inner = tc_row_major(source->rank, source->shape).strides[axis];

  for (int64_t lane = 0; lane < result->count; lane++) {
    int64_t index = indices->lanes[lane].integer;
    TcPoison poison = tc_lane_poison(indices, lane);
    if (!poison && (index < 0 || index >= length)) poison = tc_poison(step->op, TC_POISON_OUT_OF_RANGE);
    int64_t outer = lane / inner / result->shape[axis];
    tc_copy_lane(result, lane, source, poison ? 0 : (outer * length + index) * inner + lane % inner);
    if (poison) tc_data_set_poison(result, lane, poison);
    if (tc_lane_is_unsteady(indices, lane)) tc_data_set_shadow(result, lane, tc_shadow_unbounded(0));
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {"tt.make_range", .run = make_range}, {"tt.splat", .run = splat},     {"tt.unsplat", .run = reshape},
    {"tt.expand_dims", .run = reshape},   {"tt.reshape", .run = reshape}, {"tt.broadcast", .run = broadcast},
    {"tt.trans", .run = transpose},       {"tt.cat", .run = cat},         {"tt.join", .run = join},
    {"tt.split", .run = split},           {"tt.gather", .run = gather},
};

const TcOpTable tc_ops_tt_shape = {ops, TC_COUNT(ops)};
