// The few ops of the LLVM dialect that occur at tile level.
#include "ir/op.h"

#define NO_VALUE .results = "res", .syntax = "attr-dict : type($res)"

static const TcOpDef ops[] = {
    {"llvm.intr.assume", .operands = "cond:i1", .syntax = "$cond : type($cond) attr-dict", .traits = TC_MAY_TRAP,
     .effects = TC_WRITES, .summary = "Promises that a condition holds.",
     .undefined = "The condition is false or poison."},
    {"llvm.mlir.undef", NO_VALUE, .summary = "An unspecified value.", .undefined = "Always unspecified."},
    {"llvm.mlir.poison", NO_VALUE, .summary = "A value that may not be observed.", .undefined = "Always poison."},
};

const TcDialect tc_dialect_llvm = {"llvm", .ops = ops, .op_count = TC_COUNT(ops)};
