#include "interpreter/step.h"

static const TcOpMeaning ops[] = {
    {"func.call", .run = tc_run_call},
    {.name = "func.return"},
};

const TcOpTable tc_ops_func = {ops, TC_COUNT(ops)};
