#include "ir/dialects/affine/affine_text.h"

bool tc_parse_applied_map(TcParser *parser, TcOpDraft *draft, const char *attribute, TcValueList *operands) {
  const TcAttr *map = tc_parse_attr(parser);
  if (!map) return false;
  if (map->kind != TC_ATTR_AFFINE_MAP && map->kind != TC_ATTR_INTEGER_SET)
    return tc_parse_fail(parser, "expected an affine map or set");
  tc_draft_set_attr(parser, draft, attribute, map);
  if (!tc_expect(parser, "(") || !tc_parse_operands(parser, operands) || !tc_expect(parser, ")")) return false;
  if (operands->count != map->map.dimension_count)
    return tc_parse_fail(parser, "expected %d dimensions, not %d", map->map.dimension_count, operands->count);
  return !tc_accept(parser, "[") || (tc_parse_operands(parser, operands) && tc_expect(parser, "]"));
}

void tc_print_applied_map(TcPrinter *printer, const TcAttr *map, TcValueList operands) {
  tc_emit(printer, " ");
  tc_attr_print(printer->out, map);
  tc_emit(printer, "(");
  tc_emit_values(printer, tc_values_slice(operands, 0, map->map.dimension_count));
  tc_emit(printer, ")");
  if (map->map.symbol_count == 0) return;
  tc_emit(printer, "[");
  tc_emit_values(printer, tc_values_from(operands, map->map.dimension_count));
  tc_emit(printer, "]");
}

bool tc_verify_map_operands(const TcOp *op, const char *attribute, const char *group, TcError *error) {
  int needed = tc_affine_input_count(&tc_op_attr(op, attribute)->map);
  int given = tc_op_group(op, group).count;
  return given == needed || tc_op_error(op, error, "has %d operands for '%s', not %d", given, attribute, needed);
}
