// Reads an op's custom form by its compiled format.
#include "ir/builder.h"
#include "ir/text/parser_state.h"
#include "ir/text/syntax.h"

// All that an attempt changes, so that a failed optional group can be undone by assignment.
typedef struct Progress {
  TcOpDraft draft;
  TcTypeList results[TC_MAX_OPERAND_GROUPS];
} Progress;

typedef struct Reader {
  TcParser *parser;
  const TcOpInfo *info;
  Progress *progress;
} Reader;

static bool parse_elements(const Reader *reader, TcElementList elements, bool is_optional);

static const TcAttr *parse_enum(TcParser *parser, const TcField *field) {
  const char *start = parser->cursor;
  const char *word = tc_parse_name(parser);
  int value = word ? tc_enum_value(field->kind, tc_span(word)) : -1;
  if (value >= 0)
    return tc_attr_int(parser->context,
                       tc_type_integer(parser->context, tc_starts_with(field->kind, "enum32") ? 32 : 64), value);
  parser->cursor = start;
  tc_fail_expecting(parser, tc_arena_format(parser->arena, "one of %s", strchr(field->kind, '(')));
  return NULL;
}

// `<add>`, or `add` alone, for #vector.kind<add>.
static const TcAttr *parse_dialect_attr(TcParser *parser, const char *kind) {
  if (tc_at(parser, "#")) return tc_parse_attr(parser);
  const char *body = tc_at(parser, "<") ? tc_parse_bracketed(parser) : tc_parse_name(parser);
  if (!body) return NULL;
  const char *text = tc_arena_format(parser->arena, "%.*s<%s>", (int)strcspn(kind, "("), kind, body);
  return tc_attr_new(parser->context, (TcAttr){.kind = TC_ATTR_OPAQUE, .string = text});
}

static const TcAttr *parse_attribute(TcParser *parser, const TcField *field) {
  TcContext *context = parser->context;
  const char *kind = field->kind;
  tc_peek(parser);
  if (kind[0] == '#') return parse_dialect_attr(parser, kind);
  if (tc_starts_with(kind, "enum")) return parse_enum(parser, field);
  if (strcmp(kind, "unit") == 0) return tc_attr_unit(context);
  if (strcmp(kind, "ints") == 0) {
    TcIntList values = {0};
    return tc_parse_int_list(parser, &values) ? tc_attr_int_array(context, 64, values) : NULL;
  }
  if (strcmp(kind, "i32") == 0 || strcmp(kind, "i64") == 0 || strcmp(kind, "index") == 0) {
    const TcType *type = kind[1] == 'n' ? tc_type_index(context) : tc_type_integer(context, kind[1] == '3' ? 32 : 64);
    int64_t value = 0;
    return tc_parse_number_bits(parser, type, &value) ? tc_attr_int(context, type, value) : NULL;
  }
  if (strcmp(kind, "string") == 0 || strcmp(kind, "symbol") == 0) {
    bool is_string = kind[1] == 't';
    const char *text = is_string ? tc_parse_string(parser) : tc_parse_symbol(parser);
    return text ? tc_attr_text(context, is_string ? TC_ATTR_STRING : TC_ATTR_SYMBOL, text) : NULL;
  }
  return tc_parse_attr(parser);
}

static bool parse_operands(const Reader *reader, TcGroupRef group, bool must_have_one) {
  TcParser *parser = reader->parser;
  TcValueList *values = &reader->progress->draft.operands[group.index];
  TcArity arity = tc_group_field(reader->info, group)->arity;
  if (!tc_at_operand(parser))
    return (arity != TC_ARITY_ONE && !must_have_one) || tc_fail_expecting(parser, "a value such as %0");
  if (arity == TC_ARITY_MANY) return tc_parse_operands(parser, values);
  TcValue *value = tc_parse_operand(parser);
  if (value) TC_PUSH(parser->arena, values, value);
  return value != NULL;
}

static bool parse_operand_types(const Reader *reader, TcGroupRef group, const char *implied_name) {
  TcParser *parser = reader->parser;
  TcValueList values = reader->progress->draft.operands[group.index];
  for (int i = 0; i < values.count; i++) {
    if (i > 0 && !tc_expect(parser, ",")) return false;
    TcValue *value = values.items[i];
    const char *name = value->type && value->type->kind == TC_TYPE_POINTER ? "tt.ptr" : implied_name;
    const TcType *type = tc_parse_type_named(parser, value->type && value->type->name ? value->type->name : name);
    if (!type || !tc_bind_type(parser, value, type)) return false;
  }
  return true;
}

static bool parse_types(const Reader *reader, TcGroupRef group, bool must_have_one) {
  TcParser *parser = reader->parser;
  const TcField *field = tc_group_field(reader->info, group);
  const char *implied_name = field->kind[0] == '!'                 ? field->kind + 1
                             : strcmp(field->kind, "pointer") == 0 ? "tt.ptr"
                                                                   : NULL;
  if (!group.is_result) {
    bool is_empty = reader->progress->draft.operands[group.index].count == 0;
    return is_empty ? !must_have_one : parse_operand_types(reader, group, implied_name);
  }
  if (field->arity != TC_ARITY_ONE && !must_have_one && !tc_at_type(parser)) return true;
  TcTypeList *types = &reader->progress->results[group.index];
  if (field->arity == TC_ARITY_MANY)
    return tc_at(parser, "(") ? tc_parse_result_types(parser, types) : tc_parse_types(parser, types);
  const TcType *type = tc_parse_type_named(parser, implied_name);
  if (type) TC_PUSH(parser->arena, types, type);
  return type != NULL;
}

static bool parse_function_type(const Reader *reader) {
  TcParser *parser = reader->parser;
  TcOpDraft *draft = &reader->progress->draft;
  if (!tc_at(parser, "(")) return tc_fail_expecting(parser, "a type such as (f32) -> f32");
  const TcType *type = tc_parse_type(parser);
  if (!type) return false;
  TcValueList all = {0};
  for (int group = 0; group < reader->info->operands.count; group++) {
    for (int i = 0; i < draft->operands[group].count; i++)
      TC_PUSH(parser->arena, &all, draft->operands[group].items[i]);
  }
  draft->results = type->results;
  return tc_bind_types(parser, all, type->inputs);
}

static bool parse_optional(const Reader *reader, const TcElement *element) {
  TcParser *parser = reader->parser;
  const TcElement *first = element->children.items;
  if (first->kind == TC_ELEMENT_LITERAL && !tc_at(parser, first->literal)) return true;
  const char *start = parser->cursor;
  int regions_read = parser->state->regions_read;
  Progress before = *reader->progress;
  if (parse_elements(reader, element->children, true)) return true;
  if (parser->state->is_final || parser->state->regions_read != regions_read) return false;
  parser->cursor = start;
  *reader->progress = before;
  return true;
}

static bool parse_element(const Reader *reader, const TcElement *element, bool is_optional) {
  TcParser *parser = reader->parser;
  TcOpDraft *draft = &reader->progress->draft;
  TcIntList constants = {0};
  const TcAttr *attr;
  switch (element->kind) {
  case TC_ELEMENT_LITERAL: return tc_expect(parser, element->literal);
  case TC_ELEMENT_OPERANDS: return parse_operands(reader, element->group, is_optional);
  case TC_ELEMENT_TYPE: return parse_types(reader, element->group, is_optional);
  case TC_ELEMENT_FUNCTION_TYPE: return parse_function_type(reader);
  case TC_ELEMENT_BRANCH: return tc_parse_branch(parser, draft, &draft->operands[element->group.index]);
  case TC_ELEMENT_ATTR_DICT: return !tc_at_attr_dict(parser) || tc_parse_attr_dict(parser, &draft->attributes);
  case TC_ELEMENT_KEYWORD_DICT: return tc_parse_keyword_attr_dict(parser, &draft->attributes);
  case TC_ELEMENT_REGION: return tc_parse_region(parser, draft, (TcArgumentList){0});
  case TC_ELEMENT_CUSTOM: return reader->info->def->parse(parser, draft);
  case TC_ELEMENT_OPTIONAL: return parse_optional(reader, element);
  case TC_ELEMENT_ATTRIBUTE:
    attr = parse_attribute(parser, element->attribute);
    if (attr) tc_draft_set_attr(parser, draft, element->attribute->name, attr);
    return attr != NULL;
  case TC_ELEMENT_MIXED:
    if (!tc_parse_mixed(parser, "[]", &draft->operands[element->group.index], &constants)) return false;
    tc_draft_set_attr(parser, draft, element->attribute->name, tc_attr_int_array(parser->context, 64, constants));
    return true;
  }
  return false;
}

// Within an optional group, what is spelled must be there, or the group is not.
static bool parse_elements(const Reader *reader, TcElementList elements, bool is_optional) {
  for (int i = 0; i < elements.count; i++) {
    if (!parse_element(reader, &elements.items[i], is_optional)) return false;
  }
  return true;
}

static bool finish(const Reader *reader) {
  TcParser *parser = reader->parser;
  Progress *progress = reader->progress;
  char next = tc_peek(parser);
  if (next != '\0' && strchr(",:-*=<>[(", next))
    return tc_parse_fail(parser, "unexpected '%c' after '%s'", next, reader->info->name);

  bool has_results = progress->draft.results.count > 0;
  if (has_results && reader->info->results.count == 1) progress->results[0] = progress->draft.results;
  tc_infer_types(parser->context, reader->info, progress->draft.operands, progress->results);
  for (int group = 0; !has_results && group < reader->info->results.count; group++) {
    TcTypeList types = progress->results[group];
    if (types.count == 0 && reader->info->results.items[group].arity == TC_ARITY_ONE) {
      return tc_parse_fail(parser, "the result type of '%s' does not follow from its operands", reader->info->name);
    }
    for (int i = 0; i < types.count; i++) TC_PUSH(parser->arena, &progress->draft.results, types.items[i]);
  }
  return true;
}

bool tc_syntax_parse(TcParser *parser, const TcOpInfo *info, TcOpDraft *draft) {
  const char *start = parser->cursor;
  int regions_read = parser->state->regions_read;
  for (int i = 0; i < info->syntaxes.count; i++) {
    Progress progress = {.draft.origin = draft->origin};
    Reader reader = {parser, info, &progress};
    parser->cursor = start;
    if (parse_elements(&reader, info->syntaxes.items[i]->elements, false) && finish(&reader)) {
      *draft = progress.draft;
      return true;
    }
    if (parser->state->is_final || parser->state->regions_read != regions_read) break;
  }
  return false;
}
