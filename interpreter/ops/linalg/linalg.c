// The structured ops of linalg, which all run as nests of loops.
#include "interpreter/kernels/loop_nest.h"

static const TcOpMeaning ops[] = {
    {.trait = TC_STRUCTURED, .run = tc_run_loop_nest, .prepare = tc_prepare_loop_nest},
    {.id = TC_OP_LINALG_YIELD},
    {TC_OP_LINALG_INDEX, tc_run_loop_index, .is_lanewise = true},
};

const TcOpTable tc_ops_linalg = {ops, TC_COUNT(ops)};
