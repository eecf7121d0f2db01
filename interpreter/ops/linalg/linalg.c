// The structured ops of linalg, which all run as nests of loops.
#include "interpreter/kernels/loop_nest.h"

#define STRUCTURED(name) {"linalg." name, tc_run_loop_nest, .prepare = tc_prepare_loop_nest}
#define NAMED(name, ...) STRUCTURED(name)

static const TcOpMeaning ops[] = {
    STRUCTURED("generic"),    STRUCTURED("map"),
    STRUCTURED("reduce"),     STRUCTURED("transpose"),
    STRUCTURED("broadcast"),
#include "ir/dialects/linalg/named_op_table.h"
    {.name = "linalg.yield"}, {"linalg.index", tc_run_loop_index, .is_lanewise = true},
};

const TcOpTable tc_ops_linalg = {ops, TC_COUNT(ops)};
