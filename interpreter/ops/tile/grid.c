// The place of a program in its grid, as Triton IR and the tile dialect ask for it.
#include "interpreter/step.h"

static const void *prepare_axis(const TcOp *op, TcArena *arena) {
  int64_t axis = tc_op_int(op, "axis", 0);
  return tc_arena_copy(arena, &axis, sizeof axis);
}

static bool program_id(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, exec->program[*(const int64_t *)step->plan]);
}

static bool num_programs(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, exec->grid[*(const int64_t *)step->plan]);
}

static const TcOpMeaning ops[] = {
    {TC_OP_TT_GET_PROGRAM_ID, program_id, .prepare = prepare_axis},
    {TC_OP_TT_GET_NUM_PROGRAMS, num_programs, .prepare = prepare_axis},
    {TC_OP_TILE_PROGRAM_ID, program_id, .prepare = prepare_axis},
    {TC_OP_TILE_NUM_PROGRAMS, num_programs, .prepare = prepare_axis},
};

const TcOpTable tc_ops_grid = {ops, TC_COUNT(ops)};
