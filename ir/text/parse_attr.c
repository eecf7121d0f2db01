// Attributes, but for dense elements and affine maps.
#include <ctype.h>

#include "ir/text/parser_state.h"

static const TcAttr *parse_number(TcParser *parser) {
  // The type follows the digits, and decides how they are read.
  const char *start = parser->cursor;
  const char *end = start + 1;
  bool is_hex = tc_starts_with(start + (*start == '-'), "0x");
  while (isalnum((unsigned char)*end) || *end == '.' ||
         (!is_hex && (*end == '+' || *end == '-') && (end[-1] | ' ') == 'e'))
    end++;
  parser->cursor = end;

  const TcType *type;
  if (tc_accept(parser, ":")) {
    type = tc_parse_type(parser);
  } else if (memchr(start, '.', (size_t)(end - start))) {
    type = tc_type_float(parser->context, &tc_f64);
  } else {
    type = tc_type_integer(parser->context, 64);
  }
  if (!type) return NULL;

  const char *resume = parser->cursor;
  parser->cursor = start;
  TcAttr number = {.kind = type->format ? TC_ATTR_FLOAT : TC_ATTR_INTEGER, .type = type};
  if (!tc_parse_number_bits(parser, type, &number.integer)) return NULL;
  if (parser->cursor != end) {
    tc_parse_fail_at(parser, start, "this is not a number of type %s", type->spelling);
    return NULL;
  }
  parser->cursor = resume;
  return tc_attr_new(parser->context, number);
}

static const TcAttr *parse_array(TcParser *parser) {
  TcAttrList elements = {0};
  if (!tc_at(parser, "]")) {
    do {
      const TcAttr *element = tc_parse_attr_type(parser, tc_parse_attr(parser));
      if (!element) return NULL;
      TC_PUSH(parser->arena, &elements, element);
    } while (tc_accept(parser, ","));
  }
  return tc_expect(parser, "]") ? tc_attr_array(parser->context, elements) : NULL;
}

static const TcAttr *parse_opaque(TcParser *parser, const char *start) {
  if (*parser->cursor == '[' && !tc_skip_bracketed(parser)) return NULL;
  if ((*parser->cursor == '<' || *parser->cursor == '(') && !tc_skip_bracketed(parser)) return NULL;
  const char *text = tc_expand_text(parser, start, parser->cursor);
  return text ? tc_attr_new(parser->context, (TcAttr){.kind = TC_ATTR_OPAQUE, .string = text}) : NULL;
}

static const TcAttr *parse_int_array(TcParser *parser, const char *start) {
  TcAttr array = {.kind = TC_ATTR_INT_ARRAY};
  array.type = tc_expect(parser, "<") ? tc_parse_type(parser) : NULL;
  if (!array.type) return NULL;
  if (!tc_type_is_int(array.type)) {
    parser->cursor = start + strlen("array");
    return parse_opaque(parser, start);
  }
  for (const char *separator = ":"; tc_accept(parser, separator); separator = ",") {
    int64_t value = 0;
    if (!tc_parse_number_bits(parser, array.type, &value)) return NULL;
    TC_PUSH(parser->arena, &array.ints, value);
  }
  array.ints.capacity = 0;
  return tc_expect(parser, ">") ? tc_attr_new(parser->context, array) : NULL;
}

static bool parse_extent(TcParser *parser, int64_t *extent) {
  *extent = TC_DYNAMIC;
  return tc_accept(parser, "?") || tc_parse_int(parser, extent);
}

static const TcAttr *parse_strided(TcParser *parser) {
  TcAttr layout = {.kind = TC_ATTR_STRIDED};
  if (!tc_expect(parser, "<") || !tc_expect(parser, "[")) return NULL;
  while (!tc_accept(parser, "]")) {
    int64_t stride = 0;
    if ((layout.ints.count > 0 && !tc_expect(parser, ",")) || !parse_extent(parser, &stride)) return NULL;
    TC_PUSH(parser->arena, &layout.ints, stride);
  }
  if (tc_accept(parser, ",")) {
    if (!tc_expect(parser, "offset") || !tc_expect(parser, ":") || !parse_extent(parser, &layout.integer)) return NULL;
  }
  layout.ints.capacity = 0;
  return tc_expect(parser, ">") ? tc_attr_new(parser->context, layout) : NULL;
}

static const TcAttr *parse_affine(TcParser *parser, TcAttrKind kind) {
  TcAttr attr = {.kind = kind, .map = {0}};
  bool ok = tc_expect(parser, "<") && tc_parse_affine_map(parser, kind == TC_ATTR_INTEGER_SET, &attr.map) &&
            tc_expect(parser, ">");
  return ok ? tc_attr_new(parser->context, attr) : NULL;
}

const TcAttr *tc_parse_attr_type(TcParser *parser, const TcAttr *attr) {
  if (!attr || attr->kind != TC_ATTR_OPAQUE || attr->type || !tc_accept(parser, ":")) return attr;
  TcAttr typed = *attr;
  typed.type = tc_parse_type(parser);
  if (!typed.type) return NULL;
  typed.string = tc_arena_format(parser->arena, "%s : %s", attr->string, typed.type->spelling);
  return tc_attr_new(parser->context, typed);
}

static const TcAttr *parse_alias_or_dialect_attr(TcParser *parser) {
  TcSpan name;
  if (!tc_parse_sigil_name(parser, '#', &name)) return NULL;
  if (*parser->cursor == '<' || memchr(name.start, '.', name.length)) return parse_opaque(parser, name.start);
  const TcAlias *alias = tc_map_get(&parser->state->aliases, name);
  if (alias && alias->attr) return tc_add_weight(parser, alias->weight) ? alias->attr : NULL;
  if (tc_starts_with(name.start, "#loc")) return tc_attr_text(parser->context, TC_ATTR_OPAQUE, "loc(unknown)");
  tc_parse_fail_at(parser, name.start, "the alias %.*s is not defined", TC_SPAN_ARGS(name));
  return NULL;
}

static const TcAttr *parse_symbol_reference(TcParser *parser) {
  const char *start = parser->cursor;
  const char *name = tc_parse_symbol(parser);
  bool is_nested = false;
  while (name && tc_accept(parser, "::")) {
    is_nested = true;
    name = tc_parse_symbol(parser);
  }
  if (!name) return NULL;
  return is_nested ? parse_opaque(parser, start)
                   : tc_attr_new(parser->context, (TcAttr){.kind = TC_ATTR_SYMBOL, .string = name});
}

static const TcAttr *parse_keyword_attr(TcParser *parser) {
  TcContext *context = parser->context;
  const char *start = parser->cursor;
  if (tc_accept(parser, "true")) return tc_attr_bool(context, true);
  if (tc_accept(parser, "false")) return tc_attr_bool(context, false);
  if (tc_accept(parser, "unit")) return tc_attr_unit(context);
  if (tc_at(parser, "dense") || tc_at(parser, "dense_resource")) return tc_parse_elements(parser, NULL);
  if (tc_accept(parser, "array")) return parse_int_array(parser, start);
  if (tc_accept(parser, "strided")) return parse_strided(parser);
  if (tc_accept(parser, "affine_map")) return parse_affine(parser, TC_ATTR_AFFINE_MAP);
  if (tc_accept(parser, "affine_set")) return parse_affine(parser, TC_ATTR_INTEGER_SET);
  if (tc_accept(parser, "distinct")) return parse_opaque(parser, start);
  if (tc_at(parser, "loc"))
    return tc_skip_location(parser) ? tc_attr_text(context, TC_ATTR_OPAQUE, "loc(unknown)") : NULL;
  if (tc_at(parser, "sparse")) return tc_parse_sparse(parser);
  if (!tc_at_type(parser)) {
    tc_fail_expecting(parser, "an attribute");
  } else {
    const TcType *type = tc_parse_type(parser);
    if (type) return tc_attr_type(context, type);
  }
  return NULL;
}

static const TcAttr *parse_attr(TcParser *parser) {
  char first = tc_peek(parser);
  if (first == '-' || isdigit((unsigned char)first)) return parse_number(parser);
  if (first == '#') return parse_alias_or_dialect_attr(parser);
  if (first == '@') return parse_symbol_reference(parser);
  if (tc_accept(parser, "[")) return parse_array(parser);
  if (first == '"') {
    const char *string = tc_parse_string(parser);
    return string ? tc_attr_new(parser->context, (TcAttr){.kind = TC_ATTR_STRING, .string = string}) : NULL;
  }
  if (first == '{') {
    TcAttr dictionary = {.kind = TC_ATTR_DICTIONARY, .entries = {0}};
    return tc_parse_attr_dict(parser, &dictionary.entries) ? tc_attr_new(parser->context, dictionary) : NULL;
  }
  return parse_keyword_attr(parser);
}

const TcAttr *tc_parse_attr(TcParser *parser) {
  if (!tc_nest(parser)) return NULL;
  const TcAttr *attr = parse_attr(parser);
  tc_unnest(parser);
  return attr;
}

static bool parse_entries(TcParser *parser, TcAttrDict *dict) {
  if (tc_accept(parser, "}")) return true;
  do {
    if (dict->count == TC_MAX_ATTRIBUTES) {
      return tc_parse_fail_at(parser, parser->cursor, "more attributes than the limit of %d", TC_MAX_ATTRIBUTES);
    }
    const char *name = tc_parse_name(parser);
    if (!name) return false;
    const TcAttr *value =
        tc_accept(parser, "=") ? tc_parse_attr_type(parser, tc_parse_attr(parser)) : tc_attr_unit(parser->context);
    if (!value) return false;
    tc_attr_dict_set(parser->arena, dict, name, value);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, "}");
}

bool tc_parse_attr_dict(TcParser *parser, TcAttrDict *dict) {
  if (tc_accept(parser, "<{") && !(parse_entries(parser, dict) && tc_expect(parser, ">"))) return false;
  if (tc_at(parser, "{-#")) return true;
  return !tc_accept(parser, "{") || parse_entries(parser, dict);
}

bool tc_parse_keyword_attr_dict(TcParser *parser, TcAttrDict *dict) {
  return !tc_accept(parser, "attributes") || (tc_expect(parser, "{") && parse_entries(parser, dict));
}

bool tc_at_attr_dict(TcParser *parser) {
  if (tc_at(parser, "<{")) return true;
  TcParser ahead = *parser;
  if (!tc_accept(&ahead, "{")) return false;
  TcSpan name = tc_peek_word(&ahead);
  ahead.cursor += name.length;
  if (name.length == 0 && !(tc_at(&ahead, "\"") && tc_parse_raw_string(&ahead, &name))) return false;
  if (tc_at(&ahead, "=") || tc_at(&ahead, ",")) return true;
  return tc_at(&ahead, "}") && !tc_span_is(name, "return") && !tc_op_info_find(parser->context, name);
}

void tc_draft_set_attr(TcParser *parser, TcOpDraft *draft, const char *name, const TcAttr *value) {
  tc_attr_dict_set(parser->arena, &draft->attributes, name, value);
}

void tc_draft_rename_attr(TcParser *parser, TcOpDraft *draft, const char *older, const char *name) {
  const TcAttr *value = tc_attr_dict_get(draft->attributes, older);
  if (!value) return;
  tc_draft_set_attr(parser, draft, older, NULL);
  tc_draft_set_attr(parser, draft, name, value);
}
