// Goes on after an op that cannot be read.
//
// The op's result types are unknown, so it becomes one opaque op together with the rest of its block, which can only
// run after it. The function around it is kept twice: as text, for the printer and the passes, and with the opaque
// op, for the interpreter.
#include <stdio.h>

#include "ir/text/parser_state.h"

static TcError *take_reason(TcParser *parser) {
  tc_locate_parse_error(parser);
  TcError *reason = tc_arena_copy(parser->arena, parser->state->error, sizeof *reason);
  tc_forget_parse_error(parser);
  return reason;
}

static TcOp *add_unread_op(TcParser *parser, TcBlock *block, const char *name, const char *start,
                           const TcError *reason) {
  const char *text = tc_expand_text(parser, start, parser->cursor);
  if (!text) return NULL;
  const TcOpInfo *info = tc_op_info_get(parser->context, tc_span(name));
  TcOp *op = tc_op_create(parser->context, info, &(TcOpDraft){.origin = tc_origin_at(parser, start)});
  op->unread_text = text;
  op->unread_reason = reason;
  tc_op_move(op, block, NULL);
  return op;
}

static bool skip_op_and_results(TcParser *parser) {
  TcParser names = *parser;
  TcSpan name;
  while (tc_at(&names, "%") && tc_parse_argument_name(&names, &name)) {
    tc_lose_value(parser, name);
    if (tc_accept(&names, ":")) tc_parse_int(&names, &(int64_t){0});
    if (!tc_accept(&names, ",")) break;
  }
  tc_forget_parse_error(parser);
  return tc_skip_op(parser);
}

TcSpan tc_op_name_on_line(const char *line) {
  line += strspn(line, " \t");
  if (*line == '%') line += strcspn(line, "=\n");
  line += strspn(line, "= \"");
  return (TcSpan){line, strspn(line, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.")};
}

bool tc_recover_in_block(TcParser *parser, TcBlock *block, const char *start) {
  TcError *reason = take_reason(parser);
  snprintf(reason->op, sizeof reason->op, "%.*s", TC_SPAN_ARGS(tc_op_name_on_line(start)));
  if (!parser->state->first_unread) parser->state->first_unread = reason;
  parser->cursor = start;
  do {
    if (!skip_op_and_results(parser)) return false;
  } while (tc_peek(parser) != '\0' && !tc_at(parser, "}") && !tc_at(parser, "^"));
  return add_unread_op(parser, block, "tilecheck.opaque", start, reason) != NULL;
}

// The first symbol on the op's first line, or its sym_name in generic form.
static const char *guess_symbol(TcParser *parser, const char *start, const char *end) {
  TcParser reader = *parser;
  if (*start != '"') {
    reader.cursor = start + strcspn(start, "@({\n");
    return *reader.cursor == '@' ? tc_parse_symbol(&reader) : NULL;
  }
  static const char key[] = "sym_name = ";
  reader.cursor = strstr(start, key);
  if (!reader.cursor || reader.cursor >= end) return NULL;
  reader.cursor += strlen(key);
  return tc_parse_string(&reader);
}

bool tc_keep_as_text(TcParser *parser, TcBlock *block, const char *start, TcOp *partly_read) {
  TcError *reason = partly_read ? parser->state->first_unread : take_reason(parser);
  parser->state->first_unread = NULL;
  if (partly_read) {
    // It is none of the module's ops, but looks up its symbols there.
    tc_op_detach(partly_read);
    partly_read->block = block;
  } else {
    parser->cursor = start;
    if (!tc_skip_op(parser)) return false;
  }
  TcOp *op = add_unread_op(parser, block, "tilecheck.unread", start, reason);
  if (!op) return false;
  op->partly_read = partly_read;
  const char *symbol = guess_symbol(parser, start, parser->cursor);
  if (symbol) tc_op_set_attr(op, "sym_name", tc_attr_text(parser->context, TC_ATTR_STRING, symbol));
  tc_forget_parse_error(parser);
  return true;
}
