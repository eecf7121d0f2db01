// What the rows of the affine dialect share.
#pragma once

#include "ir/text/parser.h"
#include "ir/text/printer.h"

static inline int tc_affine_input_count(const TcAffineMap *map) {
  return map->dimension_count + map->symbol_count;
}

// `#map(%i)[%n]`, or the same with a set. Sets the attribute, and appends the operands.
bool tc_parse_applied_map(TcParser *parser, TcOpDraft *draft, const char *attribute, TcValueList *operands);
void tc_print_applied_map(TcPrinter *printer, const TcAttr *map, TcValueList operands);
// The group has one operand for each dimension and symbol of the attribute.
bool tc_verify_map_operands(const TcOp *op, const char *attribute, const char *group, TcError *error);
