#include "ir/dialects/control/control.h"

#include "ir/verify.h"

bool tc_parse_arrow_results(TcParser *parser, TcOpDraft *draft) {
  return tc_parse_optional_results(parser, &draft->results);
}

void tc_print_arrow_results(TcPrinter *printer, const TcOp *op) {
  if (op->results.count == 0) return;
  tc_emit(printer, " -> (");
  tc_emit_types(printer, op->results);
  tc_emit(printer, ")");
}

bool tc_parse_induction_variables(TcParser *parser, TcArgumentList *arguments) {
  if (!tc_expect(parser, "(")) return false;
  while (!tc_accept(parser, ")")) {
    TcArgument argument = {.type = tc_type_index(parser->context)};
    if (arguments->count > 0 && !tc_expect(parser, ",")) return false;
    if (!tc_parse_argument_name(parser, &argument.name) || !tc_skip_location(parser)) return false;
    TC_PUSH(parser->arena, arguments, argument);
  }
  return true;
}

void tc_print_induction_variables(TcPrinter *printer, const TcOp *op, int count) {
  tc_emit(printer, " (");
  tc_emit_values(printer, tc_values_slice(tc_op_body(op, 0)->arguments, 0, count));
  tc_emit(printer, ")");
}

bool tc_parse_carried_values(TcParser *parser, const char *keyword, TcOpDraft *draft, TcValueList *initial,
                             TcArgumentList *arguments) {
  if (!tc_accept(parser, keyword)) return true;
  int first = arguments->count;
  if (!tc_parse_assignments(parser, arguments, initial) || !tc_parse_arrow_results(parser, draft)) return false;
  if (!tc_bind_types(parser, *initial, draft->results)) return false;
  for (int i = 0; i < initial->count; i++) arguments->items[first + i].type = draft->results.items[i];
  return true;
}

void tc_print_carried_values(TcPrinter *printer, const char *keyword, const TcOp *op, TcValueList initial) {
  if (initial.count == 0) return;
  TcValueList arguments = tc_op_body(op, 0)->arguments;
  tc_emit(printer, " %s", keyword);
  tc_emit_assignments(printer, tc_values_from(arguments, arguments.count - initial.count), initial);
  tc_print_arrow_results(printer, op);
}

void tc_print_loop_body(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " ");
  tc_emit_region(printer, op->regions.items[0], false);
}

void tc_print_loop_attributes(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, "indexing_maps = ");
  tc_attr_print(printer->out, tc_op_attr(op, "indexing_maps"));
  tc_emit(printer, ", iterator_types = [");
  TcAttrList iterators = tc_op_attr(op, "iterator_types")->elements;
  for (int i = 0; i < iterators.count; i++) {
    const char *kind = tc_attr_has_word(iterators.items[i], "reduction") ? "reduction" : "parallel";
    tc_emit(printer, "%s\"%s\"", i > 0 ? ", " : "", kind);
  }
  tc_emit(printer, "]");
}

bool tc_verify_loop_arguments(const TcOp *op, int count, const TcType *type, TcValueList carried, TcError *error) {
  TcArena *arena = &op->context->arena;
  TcTypeList expected = {0};
  for (int i = 0; i < count; i++) TC_PUSH(arena, &expected, type);
  for (int i = 0; i < carried.count; i++) TC_PUSH(arena, &expected, carried.items[i]->type);
  return tc_verify_arguments(op, 0, expected, error);
}

bool tc_verify_yields_results(const TcOp *op, int region, TcError *error) {
  return tc_verify_yield(op, region, tc_types_of(&op->context->arena, op->results), error);
}

bool tc_verify_if(const TcOp *op, TcError *error) {
  for (int region = 0; region < op->regions.count; region++) {
    if (region == 1 && op->results.count == 0 && !tc_op_body(op, region)) continue;
    if (!tc_verify_arguments(op, region, (TcTypeList){0}, error) || !tc_verify_yields_results(op, region, error))
      return false;
  }
  return true;
}
