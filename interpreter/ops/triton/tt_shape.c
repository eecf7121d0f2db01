// Triton IR: the ops that make tensors and move their elements.
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/triton/shared_memory.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/regular.h"
#include "ir/dialects/triton/triton.h"

static bool make_range(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcRegular range = {.first = (int32_t)tc_op_int(step->op, "start", 0), .strides = {1}};
  if (!tc_bound_regular(&range, type->rank, type->shape)) return tc_out(exec, step, 0) != NULL; // It is empty.
  return tc_out_regular(exec, step, &range, type->rank, type->shape);
}

static bool transpose(TcExec *exec, const TcStep *step) {
  if (tc_op_result(step->op)->type->kind != TC_TYPE_TENSOR) return tc_shared_transpose(exec, step);
  return tc_out_transposed(exec, step, tc_op_ints(step->op, "order"));
}

static bool reshape(TcExec *exec, const TcStep *step) {
  if (tc_launch_of(exec)->choices.order == 0 || !tc_triton_may_reorder(step->op)) return tc_run_reshape(exec, step);
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  tc_copy_box(result, &(TcWalk){0, {1}}, tc_in(exec, step, 0), &(TcWalk){result->count - 1, {-1}}, 1, &result->count);
  return true;
}

static bool cat(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  int64_t half = result->count / 2;
  bool is_swapped = tc_launch_of(exec)->choices.order != 0;
  for (int i = 0; i < 2; i++) tc_copy_lanes(result, (i ^ is_swapped) * half, tc_in(exec, step, i), 0, half);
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
  if (!tc_out_walked(exec, step, 0, &from)) return false;
  from.offset = 1;
  return tc_out_walked(exec, step, 1, &from);
}

static bool gather(TcExec *exec, const TcStep *step) {
  const TcData *indices = tc_in(exec, step, 1);
  TcData *result = tc_out_taken(exec, step);
  for (int64_t lane = 0; result && indices->shadows && lane < result->count; lane++) {
    if (tc_lane_is_unstable(indices, lane)) tc_data_set_shadow(result, lane, tc_shadow_unbounded(0));
  }
  return result != NULL;
}

static const TcOpMeaning ops[] = {
    {TC_OP_TT_MAKE_RANGE, .run = make_range},
    {TC_OP_TT_SPLAT, .run = tc_run_broadcast},
    {TC_OP_TT_UNSPLAT, .run = tc_run_reshape},
    {TC_OP_TT_EXPAND_DIMS, .run = tc_run_reshape},
    {TC_OP_TT_RESHAPE, .run = reshape},
    {TC_OP_TT_BROADCAST, .run = tc_run_broadcast},
    {TC_OP_TT_TRANS, .run = transpose},
    {TC_OP_TT_CAT, .run = cat},
    {TC_OP_TT_JOIN, .run = join},
    {TC_OP_TT_SPLIT, .run = split},
    {TC_OP_TT_GATHER, .run = gather},
};

const TcOpTable tc_ops_tt_shape = {ops, TC_COUNT(ops)};
