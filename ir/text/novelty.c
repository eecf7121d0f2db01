// Tells what a newer release has added to an op from a mistake in its text. The former is unsupported, not an error.
#include "ir/text/parser_state.h"
#include "ir/verify_row.h"

// MLIR's passes mark ops with names that start with two underscores, Triton's with their warp group, and IREE's with
// how to tile them.
static bool is_marker(const char *name) {
  static const char *const markers[] = {"async_task_id", "lowering_config", "compilation_info", "root_op"};
  for (int i = 0; i < TC_COUNT(markers); i++) {
    if (strcmp(name, markers[i]) == 0) return true;
  }
  return strchr(name, '.') || tc_starts_with(name, "__");
}

// NULL if the row lists every case that the attribute has.
static const char *unknown_case(TcParser *parser, const TcField *field, const TcAttr *attr) {
  if (!strchr(field->kind, '(')) return NULL;
  if (attr->kind == TC_ATTR_INTEGER && field->kind[0] != '#') {
    bool is_known = tc_enum_word(field->kind, attr->integer).length > 0;
    return is_known ? NULL : tc_arena_format(parser->arena, "%lld", (long long)attr->integer);
  }
  for (int i = 0; field->kind[0] == '#' && attr->term && i < attr->term->parts.count; i++) {
    const char *word = attr->term->parts.items[i]->word;
    if (tc_enum_value(field->kind, tc_span(word)) < 0) return word;
  }
  return NULL;
}

bool tc_require_known_attributes(TcParser *parser, const TcOpInfo *info, TcAttrDict attributes, const char *start) {
  for (int i = 0; info->dialect && i < attributes.count; i++) {
    TcNamedAttr attr = attributes.items[i];
    int field = tc_field_index(info->attributes, tc_span(attr.name));
    const char *unknown = field >= 0 ? unknown_case(parser, &info->attributes.items[field], attr.value) : NULL;
    if (unknown) {
      return tc_parse_unsupported_at(parser, start, "the case %s of '%s' in '%s' is not supported", unknown, attr.name,
                                     info->name);
    }
    // A function's attributes say how to compile it, never what it computes.
    bool is_label = is_marker(attr.name) || (info->def->traits & TC_FUNCTION);
    if (field < 0 && !is_label && tc_field_index(info->hints, tc_span(attr.name)) < 0)
      return tc_parse_unsupported_at(parser, start, "the attribute '%s' of '%s' is not supported", attr.name,
                                     info->name);
  }
  return true;
}

static const TcType *unknown_type(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    while (type->element) type = type->element;
    if (type->kind == TC_TYPE_COMPLEX || type->kind == TC_TYPE_OPAQUE || type->kind == TC_TYPE_DIALECT) return type;
  }
  return NULL;
}

bool tc_require_known_types(TcParser *parser, const TcOp *op, const char *start) {
  for (int i = 0; i < op->operands.count; i++) {
    if (!op->operands.items[i]->type) return true;
  }
  const TcType *type = unknown_type(op->operands);
  if (!type) type = unknown_type(op->results);
  if (!type || tc_type_is_named(type, "ttg.async.token") || tc_verify_groups(op, &(TcError){0})) return true;
  return tc_parse_unsupported_at(parser, start, "the type %s in '%s' is not supported", type->spelling, tc_op_name(op));
}

bool tc_starts_line(const TcParser *parser) {
  const char *before = parser->cursor;
  while (before > parser->context->text && (before[-1] == ' ' || before[-1] == '\t')) before--;
  return before == parser->context->text || before[-1] == '\n';
}

// Empty unless the word is one that can start neither a type, a location nor the next op.
static TcSpan unknown_word_at(TcParser reader) {
  static const TcSpan none = {"", 0};
  tc_accept(&reader, ",");
  TcSpan word = tc_peek_word(&reader);
  if (word.length == 0 || word.start[word.length] == '\0' || tc_starts_line(&reader)) return none;
  if (tc_at_type(&reader) || tc_span_is(word, "loc") || memchr(word.start, '.', word.length)) return none;
  return tc_op_info_find(reader.context, word) ? none : word;
}

bool tc_require_no_unknown_word(TcParser *parser, const TcOpInfo *info, const char *at) {
  TcParser reader = *parser;
  reader.cursor = at;
  TcSpan word = unknown_word_at(reader);
  if (word.length == 0) return true;
  const char *expected =
      at == parser->state->error_at ? tc_arena_format(parser->arena, "; %s", parser->state->error->message) : "";
  return tc_parse_unsupported_at(parser, word.start, "'%.*s' in '%s' is not supported%s", TC_SPAN_ARGS(word),
                                 info->name, expected);
}
