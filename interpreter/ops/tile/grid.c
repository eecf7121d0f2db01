// The place of a program in its grid, as Triton IR and the tile dialect ask for it.
#include "interpreter/step.h"

static bool program_id(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, exec->program[tc_op_int(step->op, "axis", 0)]);
}

static bool num_programs(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, exec->grid[tc_op_int(step->op, "axis", 0)]);
}

static const TcOpMeaning ops[] = {
    {TC_OP_TT_GET_PROGRAM_ID, .run = program_id},
    {TC_OP_TT_GET_NUM_PROGRAMS, .run = num_programs},
    {TC_OP_TILE_PROGRAM_ID, .run = program_id},
    {TC_OP_TILE_NUM_PROGRAMS, .run = num_programs},
};

const TcOpTable tc_ops_grid = {ops, TC_COUNT(ops)};
