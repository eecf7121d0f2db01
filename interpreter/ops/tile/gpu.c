// The gpu dialect: launches, thread ids, barriers and shuffles.
#include "interpreter/ops/tile/warp_ops.h"
#include "interpreter/schedule/threads.h"

// Outside a kernel, each op acts for all the threads at once, so there is nothing to wait for.
static bool barrier(TcExec *exec, const TcStep *step) {
  (void)step;
  return tc_thread_id(exec) < 0 || tc_meet_block(exec);
}

static bool position_or_size(TcExec *exec, const TcStep *step) {
  if (!tc_require_thread(exec)) return false;
  int axis = (int)tc_op_int(step->op, "dimension", 0);
  int64_t value = tc_thread_index(exec, axis);
  bool is_size = false;
  switch (tc_op_id(step->op)) {
  case TC_OP_GPU_BLOCK_ID: value = exec->program[axis]; break;
  case TC_OP_GPU_GLOBAL_ID: value += exec->program[axis] * tc_threads_of_block(exec, axis); break;
  case TC_OP_GPU_LANE_ID: value = tc_thread_id(exec) % TC_WARP_SIZE; break;
  case TC_OP_GPU_BLOCK_DIM:
  case TC_OP_GPU_GRID_DIM:
    value = tc_op_is(step->op, TC_OP_GPU_GRID_DIM) ? exec->grid[axis] : tc_threads_of_block(exec, axis);
    is_size = true;
    break;
  default: break;
  }
  if (value - is_size >= tc_op_int(step->op, "upper_bound", INT64_MAX))
    return tc_undefined(exec, TC_FINDING_PROMISE, -1, "is not below its upper bound");
  return tc_out_int(exec, step, 0, value);
}

static bool shuffle_warp(TcExec *lanes, const TcStep *step) {
  enum { VALUE, OFFSET, WIDTH };
  TcShuffleMode mode = (TcShuffleMode)tc_op_int(step->op, "mode", 0);
  for (int lane = 0; lane < TC_WARP_SIZE; lane++) {
    TcExec *exec = &lanes[lane];
    int64_t offset = 0;
    int64_t width = 0;
    if (!tc_in_int(exec, step, OFFSET, "offset", &offset) || !tc_in_int(exec, step, WIDTH, "width", &width))
      return false;
    if (width != TC_WARP_SIZE) return tc_unchecked(exec, "has a width other than %d", TC_WARP_SIZE);
    int64_t source = tc_shuffle_source(mode, lane, offset);
    bool is_valid = source >= 0 && source < TC_WARP_SIZE;
    TcData *result = tc_out(exec, step, 0);
    if (!result || !tc_out_int(exec, step, 1, is_valid)) return false;
    if (is_valid)
      tc_copy_lanes(result, 0, tc_in(&lanes[source], step, VALUE), 0, result->count);
    else
      tc_data_poison_all(result, tc_poison(step->op, TC_POISON_UNSPECIFIED));
  }
  return true;
}

static bool shuffle(TcExec *exec, const TcStep *step) {
  (void)step;
  return tc_meet_warp(exec, shuffle_warp);
}

static const TcOpMeaning ops[] = {
    {TC_OP_GPU_BARRIER, .run = barrier},
    {TC_OP_GPU_THREAD_ID, .run = position_or_size},
    {TC_OP_GPU_BLOCK_ID, .run = position_or_size},
    {TC_OP_GPU_BLOCK_DIM, .run = position_or_size},
    {TC_OP_GPU_GRID_DIM, .run = position_or_size},
    {TC_OP_GPU_GLOBAL_ID, .run = position_or_size},
    {TC_OP_GPU_LANE_ID, .run = position_or_size},
    {TC_OP_GPU_LAUNCH, .run = tc_run_gpu_launch},
    {TC_OP_GPU_LAUNCH_FUNC, .run = tc_run_gpu_launch},
    {.id = TC_OP_GPU_TERMINATOR},
    {.id = TC_OP_GPU_RETURN},
    {TC_OP_GPU_SHUFFLE, .run = shuffle},
};

const TcOpTable tc_ops_gpu = {ops, TC_COUNT(ops)};
