#include "ir/dialects/control/function.h"

static const TcOpDef ops[] = {
    {"func.func", TC_FUNCTION_FIELDS},
    {"func.call", .older_names = "call", TC_CALL_FIELDS},
    {"func.return", .older_names = "return", TC_RETURN_FIELDS},
};

const TcDialect tc_dialect_func = {"func", .ops = ops, .op_count = TC_COUNT(ops)};
