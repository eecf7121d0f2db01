#include "interpreter/step.h"

static const TcOpMeaning ops[] = {
    {TC_OP_FUNC_CALL, .run = tc_run_call},
    {.id = TC_OP_FUNC_RETURN},
};

const TcOpTable tc_ops_func = {ops, TC_COUNT(ops)};
