// The one op of the gpu dialect that occurs at tile level.
#include "ir/op.h"

static const TcOpDef ops[] = {
    {"gpu.barrier", .syntax = "attr-dict", .effects = TC_WRITES, .summary = "Waits for all the threads of a program."},
};

const TcDialect tc_dialect_gpu = {"gpu", .ops = ops, .op_count = TC_COUNT(ops)};
