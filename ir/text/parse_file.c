// A whole file: aliases, top-level ops, resources, and `// -----` splits.
#include <stdio.h>

#include "base/file.h"
#include "base/packed.h"
#include "ir/parse.h"
#include "ir/splits.h"
#include "ir/text/parser_state.h"
#include "ir/verify.h"

static bool parse_alias(TcParser *parser) {
  TcSpan name;
  if (!tc_parse_sigil_name(parser, tc_peek(parser), &name) || !tc_expect(parser, "=")) return false;
  TcAlias *alias = TC_NEW(parser->arena, TcAlias);
  bool is_location = name.start[0] == '#' && tc_at(parser, "loc");
  alias->start = parser->cursor;
  size_t weight_before = parser->state->weight;
  if (is_location) {
    if (!tc_skip_location(parser)) return false;
  } else if (name.start[0] == '!') {
    alias->type = tc_parse_type(parser);
    if (!alias->type) return false;
  } else {
    alias->attr = tc_parse_attr_type(parser, tc_parse_attr(parser));
    if (!alias->attr) return false;
  }
  alias->weight = parser->state->weight - weight_before + (size_t)(parser->cursor - alias->start);
  tc_map_put(&parser->state->aliases, name, alias);
  return true;
}

static TcOp *create_module(TcContext *context) {
  const TcOpInfo *info = tc_op_info(context, TC_OP_BUILTIN_MODULE);
  TcOp *module = tc_op_create(context, info, &(TcOpDraft){.origin = {.line = context->first_line, .column = 1}});
  tc_region_add_block(context, module->regions.items[0], (TcTypeList){0});
  return module;
}

// The one module that `wrapper` holds, if that is all it holds; else the wrapper.
static TcOp *unwrap(TcOp *wrapper) {
  TcOp *only = tc_op_body(wrapper, 0)->first;
  if (!tc_op_is(only, TC_OP_BUILTIN_MODULE) || only->next) return wrapper;
  tc_op_detach(only);
  return only;
}

static TcOp *parse_part(TcParser *parser) {
  TcOp *module = create_module(parser->context);
  tc_enter_scope(parser, true);
  bool ok = true;
  for (char next; ok && (next = tc_peek(parser)) != '\0';) {
    if (next == '#' || next == '!') {
      ok = parse_alias(parser);
    } else if (tc_at(parser, "{-#")) {
      ok = tc_parse_file_metadata(parser);
    } else {
      ok = tc_parse_op(parser, tc_op_body(module, 0));
    }
  }
  ok = tc_leave_scope(parser, ok);
  if (ok) {
    tc_resolve_locations(parser);
  } else {
    tc_locate_parse_error(parser);
  }
  tc_map_free(&parser->state->aliases);
  parser->state->location_uses.count = 0;
  parser->state->resource_uses.count = 0;
  return ok ? unwrap(module) : NULL;
}

char *tc_find_split(const char *text, char *from) {
  static const char marker[] = "// -----";
  for (char *found = strstr(from, marker); found; found = strstr(found + 1, marker)) {
    const char *after = found + strlen(marker);
    after += strspn(after, " \t\r");
    const char *start = found;
    while (start > text && (start[-1] == ' ' || start[-1] == '\t')) start--;
    if ((start == text || start[-1] == '\n') && (*after == '\n' || *after == '\0')) return found;
  }
  return NULL;
}

static bool check_is_text(TcSource source, TcError *error) {
  static const char bytecode[] = "ML\xEFR";
  TcSpan text = source.text;
  if (text.length > TC_MAX_TEXT_SIZE)
    return tc_error_in_file(error, source.file, "larger than the limit of %zu MiB", TC_MAX_TEXT_SIZE >> 20);
  if (text.length >= strlen(bytecode) && memcmp(text.start, bytecode, strlen(bytecode)) == 0) {
    return tc_error_in_file(error, source.file,
                            "this is MLIR bytecode; convert it to text with: mlir-opt %s -o program.mlir", source.file);
  }
  if (!tc_refuse_packed(text, source.file, error)) return false;
  if (text.length > 0 && memchr(text.start, '\0', text.length)) {
    return tc_error_in_file(error, source.file,
                            "this is not MLIR text: it has NUL bytes. If it is UTF-16, save it as UTF-8");
  }
  return true;
}

void tc_hint_at_wrapping(const char *text, TcError *error) {
  const char *hint = "";
  if (strstr(text, "// IR Dump ")) hint = "; this looks like a log, which `tilecheck diff --log` takes";
  if (tc_starts_with(text, "```") || strstr(text, "\n```"))
    hint = "; this looks like Markdown, so keep only what is between the ``` lines";
  size_t length = strlen(error->message);
  snprintf(error->message + length, sizeof error->message - length, "%s", hint);
}

TcOp *tc_parse(TcContext *context, TcSource source, TcError *error) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  if (!check_is_text(source, error)) return NULL;
  char *text = tc_arena_string(&context->arena, source.text.start, source.text.length);
  if (tc_starts_with(text, byte_order_mark)) text += strlen(byte_order_mark);
  context->text = text;
  context->file = tc_arena_string(&context->arena, source.file, strlen(source.file));
  context->first_line = source.first_line > 0 ? source.first_line : 1;

  TcError failure = {0};
  TcParserState state = {.error = &failure};
  TcParser parser = {.context = context, .arena = &context->arena, .state = &state};
  TcOp *root = create_module(context);
  if (tc_is_ptx(text)) return tc_parse_ptx(root, error) ? root : NULL;
  for (char *part = text; part;) {
    char *split = tc_find_split(text, part);
    if (split) *split = '\0';
    parser.cursor = part;
    TcOp *module = parse_part(&parser);
    if (split) *split = '/';
    if (!module) {
      *error = failure;
      tc_hint_at_wrapping(text, error);
      return NULL;
    }
    tc_op_move(module, tc_op_body(root, 0), NULL);
    part = split ? split + strcspn(split, "\n") : NULL;
  }
  return unwrap(root);
}

TcOp *tc_load_module(TcContext *context, const char *path, TcError *error) {
  TcText text = {0};
  TcOp *module = NULL;
  if (tc_read_file(path, TC_MAX_TEXT_SIZE, &text, error)) {
    TcSource source = {.file = strcmp(path, "-") == 0 ? "<stdin>" : path, .text = {text.bytes, text.length}};
    module = tc_parse(context, source, error);
  }
  tc_text_free(&text);
  return module && tc_verify(module, error) ? module : NULL;
}
