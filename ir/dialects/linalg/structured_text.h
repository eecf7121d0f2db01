// The text of structured linalg ops. They all share these hooks, which go by the row's TcNamedOp.
#pragma once

#include "ir/dialects/linalg/named_op.h"

#define TC_STRUCTURED_OPERANDS "inputs:scalar|float|tensor|memref|vector* outputs:tensor|memref*"
#define TC_STRUCTURED_FIELDS                                                                                           \
  .results = "results*", .regions = 1, .terminator = TC_OP_LINALG_YIELD, .syntax = "custom",                           \
  .verify = tc_verify_structured

// [kind=...] [indexing_maps = [...]] {attributes} ins(...) outs(...) [attrs = {...}] [{region}] [-> types]
bool tc_parse_structured(TcParser *parser, TcOpDraft *draft);
void tc_print_generic(TcPrinter *printer, const TcOp *op);
void tc_print_named(TcPrinter *printer, const TcOp *op);

// [{ payload op }] ins(...) outs(...) [dimensions = [...]] {attributes} [(arguments) {region}]
bool tc_parse_short_form(TcParser *parser, TcOpDraft *draft);
void tc_print_short_form(TcPrinter *printer, const TcOp *op);

bool tc_upgrade_generic(TcParser *parser, TcOpDraft *draft);
bool tc_upgrade_map(TcParser *parser, TcOpDraft *draft);
// Builds the body.
bool tc_upgrade_named(TcParser *parser, TcOpDraft *draft);
