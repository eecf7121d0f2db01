#include "ir/dialects/linalg/structured_text.h"

#define NAMED(op_name, description, ...)                                                                               \
  {op_name,                                                                                                            \
   TC_STRUCTURED_FIELDS,                                                                                               \
   .attributes = "cast? fun? kind? indexing_maps? strides? dilations?",                                                \
   .traits = TC_STRUCTURED,                                                                                            \
   .operands = TC_STRUCTURED_OPERANDS,                                                                                 \
   .parse = tc_parse_structured,                                                                                       \
   .print = tc_print_named,                                                                                            \
   .upgrade = tc_upgrade_named,                                                                                        \
   .details = &(const TcNamedOp){__VA_ARGS__},                                                                         \
   .summary = (description),                                                                                           \
   .undefined = "The sizes do not agree at run time."}

static const TcOpDef ops[] = {
#include "ir/dialects/linalg/named_op_table.h"
};

const TcDialect tc_dialect_linalg_named = {"linalg", .ops = ops, .op_count = TC_COUNT(ops)};
