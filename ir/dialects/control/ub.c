#include "ir/op.h"

static const TcOpDef ops[] = {
    {"ub.poison", .results = "result", .attributes = "value:any?", .syntax = "attr-dict : type($result)",
     .older_syntax = {"attr-dict <$value> : type($result)"}, .summary = "A value that may not be observed.",
     .undefined = "Always poison."},
    {"ub.unreachable", .syntax = "attr-dict", .traits = TC_TERMINATOR | TC_MAY_TRAP,
     .summary = "Ends a block that never runs.", .undefined = "It is reached."},
};

const TcDialect tc_dialect_ub = {"ub", .ops = ops, .op_count = TC_COUNT(ops)};
