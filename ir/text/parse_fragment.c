// Ops and attributes from text that is not their context's own.
#include <ctype.h>

#include "ir/fragment.h"
#include "ir/text/parser_state.h"

typedef struct Fragment {
  TcParser parser;
  TcParserState state;
  TcError failure;
  const char *own_text; // The context's, which the fragment stands in for while lines are counted.
} Fragment;

static void begin(Fragment *fragment, TcContext *context, const char *text) {
  *fragment = (Fragment){.state.error = &fragment->failure, .own_text = context->text};
  context->text = tc_arena_format(&context->arena, "%s\n", text);
  fragment->parser = (TcParser){context, &context->arena, context->text, &fragment->state};
}

static bool end(Fragment *fragment, bool ok, const char *text, TcError *error) {
  fragment->parser.context->text = fragment->own_text;
  return ok || tc_error(error, "%s, in `%s`", fragment->failure.message, text);
}

// $0 becomes %$0, which is a name like any other.
static const char *name_placeholders(TcArena *arena, const char *text) {
  TcText named = {0};
  bool is_in_string = false;
  for (const char *at = text; *at; at++) {
    if (*at == '"') is_in_string = !is_in_string;
    if (*at == '$' && isdigit((unsigned char)at[1]) && !is_in_string) tc_text_add_char(&named, '%');
    if (*at == '\\' && at[1]) tc_text_add_char(&named, *at++);
    tc_text_add_char(&named, *at);
  }
  return tc_text_finish(&named, arena);
}

static void define_placeholders(TcParser *parser, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const char *own_name = values.items[i]->name;
    tc_define_values(parser, tc_span(tc_arena_format(parser->arena, "%%$%d", i)), tc_values_slice(values, i, 1));
    values.items[i]->name = own_name;
  }
}

static TcOp *move_ops(TcBlock *block, TcOp *before) {
  TcArena arena = {0};
  TcOp *last = block->last;
  TC_EACH_OP_SAFELY (op, block) {
    TcOpList within = tc_op_collect(&arena, op);
    for (int i = 0; i < within.count; i++) within.items[i]->origin = before->origin;
    tc_op_move(op, before->block, before);
  }
  tc_arena_free(&arena);
  return last;
}

TcOp *tc_parse_ops_before(TcOp *before, const char *text, TcValueList values, TcError *error) {
  TcContext *context = before->context;
  Fragment fragment;
  begin(&fragment, context, name_placeholders(&context->arena, text));
  TcParser *parser = &fragment.parser;
  parser->state->op = tc_op_parent(before)->info;
  tc_enter_scope(parser, true);
  define_placeholders(parser, values);
  TcBlock *block = tc_region_add_block(context, tc_region_create(context), (TcTypeList){0});
  bool ok = true;
  do {
    ok = tc_parse_op(parser, block);
  } while (ok && tc_peek(parser) != '\0');
  return end(&fragment, tc_leave_scope(parser, ok), text, error) ? move_ops(block, before) : NULL;
}

const TcAttr *tc_parse_attr_text(TcContext *context, const char *text, TcError *error) {
  Fragment fragment;
  begin(&fragment, context, text);
  const TcAttr *attr = tc_parse_attr(&fragment.parser);
  bool ok = attr && (tc_peek(&fragment.parser) == '\0' || tc_fail_expecting(&fragment.parser, "nothing more"));
  return end(&fragment, ok, text, error) ? attr : NULL;
}
