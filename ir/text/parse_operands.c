// Lists of operands, in the forms that many ops share.
#include "ir/text/parser_state.h"

bool tc_at_operand(TcParser *parser) {
  if (tc_peek(parser) != '%') return false;
  // The results of an op are names, commas and counts, up to an equals sign.
  return !tc_starts_line(parser) || parser->cursor[strcspn(parser->cursor, "=\n()[]{}<")] != '=';
}

bool tc_parse_operands(TcParser *parser, TcValueList *values) {
  if (!tc_at_operand(parser)) return true;
  for (;;) {
    TcValue *value = tc_parse_operand(parser);
    if (!value) return false;
    TC_PUSH(parser->arena, values, value);
    TcParser ahead = *parser;
    if (!tc_accept(&ahead, ",") || !tc_at(&ahead, "%")) return true;
    parser->cursor = ahead.cursor;
  }
}

bool tc_bind_type(TcParser *parser, TcValue *value, const TcType *type) {
  if (!value->type) value->type = type;
  if (value->type == type) return true;
  return tc_parse_fail(parser, "%%%s has type %s, not %s", value->name, value->type->spelling, type->spelling);
}

bool tc_bind_types(TcParser *parser, TcValueList values, TcTypeList types) {
  if (values.count != types.count)
    return tc_parse_fail(parser, "%d types are given for %d values", types.count, values.count);
  for (int i = 0; i < values.count; i++) {
    if (!tc_bind_type(parser, values.items[i], types.items[i])) return false;
  }
  return true;
}

bool tc_parse_typed_operands(TcParser *parser, TcValueList *values) {
  int first = values->count;
  if (!tc_parse_operands(parser, values)) return false;
  if (values->count == first) return true;
  TcTypeList types = {0};
  return tc_expect(parser, ":") && tc_parse_types(parser, &types) &&
         tc_bind_types(parser, tc_values_from(*values, first), types);
}

bool tc_parse_mixed(TcParser *parser, const char *brackets, TcValueList *operands, TcIntList *constants) {
  const char *closer = brackets + 1;
  if (!tc_expect(parser, (char[]){brackets[0], '\0'})) return false;
  if (tc_accept(parser, closer)) return true;
  do {
    int64_t constant = TC_DYNAMIC;
    if (tc_at(parser, "%")) {
      TcValue *value = tc_parse_operand(parser);
      if (!value) return false;
      TC_PUSH(parser->arena, operands, value);
    } else if (!tc_parse_int(parser, &constant)) {
      return false;
    }
    TC_PUSH(parser->arena, constants, constant);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, closer);
}

bool tc_parse_argument_name(TcParser *parser, TcSpan *name) {
  return tc_parse_sigil_name(parser, '%', name);
}

bool tc_parse_typed_arguments(TcParser *parser, TcArgumentList *arguments) {
  while (!tc_accept(parser, ")")) {
    TcArgument argument;
    if (arguments->count > 0 && !tc_expect(parser, ",")) return false;
    if (!tc_parse_argument_name(parser, &argument.name) || !tc_expect(parser, ":")) return false;
    argument.type = tc_parse_type(parser);
    if (!argument.type || !tc_skip_location(parser)) return false;
    TC_PUSH(parser->arena, arguments, argument);
  }
  return true;
}

bool tc_parse_assignments(TcParser *parser, TcArgumentList *arguments, TcValueList *values) {
  if (!tc_expect(parser, "(")) return false;
  if (tc_accept(parser, ")")) return true;
  do {
    TcSpan name;
    if (!tc_parse_argument_name(parser, &name) || !tc_skip_location(parser) || !tc_expect(parser, "=")) return false;
    TcValue *value = tc_parse_operand(parser);
    if (!value) return false;
    TC_PUSH(parser->arena, arguments, (TcArgument){name, value->type});
    TC_PUSH(parser->arena, values, value);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, ")");
}

bool tc_parse_successor(TcParser *parser, TcOpDraft *draft) {
  TcSpan name;
  if (!tc_parse_sigil_name(parser, '^', &name)) return false;
  TC_PUSH(parser->arena, &draft->successors, tc_block_named(parser, name));
  return true;
}

bool tc_parse_branch(TcParser *parser, TcOpDraft *draft, TcValueList *operands) {
  if (!tc_parse_successor(parser, draft)) return false;
  return !tc_accept(parser, "(") || (tc_parse_typed_operands(parser, operands) && tc_expect(parser, ")"));
}
