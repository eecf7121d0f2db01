// Types.
#include <ctype.h>
#include <stdlib.h>

#include "ir/quantization.h"
#include "ir/text/parser_state.h"

static bool parse_size(TcParser *parser, int64_t *size) {
  *size = TC_DYNAMIC;
  if (tc_accept(parser, "?")) return true;
  // Not tc_parse_int, which would read 0xf32 as hexadecimal.
  const char *start = parser->cursor;
  for (*size = 0; isdigit((unsigned char)*parser->cursor); parser->cursor++) {
    *size = *size * 10 + (*parser->cursor - '0');
    if (*size > TC_MAX_ELEMENTS) return tc_parse_fail_at(parser, start, "this size is over the limit of 2^40 elements");
  }
  return true;
}

static bool expect_times(TcParser *parser) {
  if (tc_peek(parser) != 'x') return tc_fail_expecting(parser, "'x'");
  parser->cursor++;
  return true;
}

// `4x?xf32`. `shape` has room for TC_MAX_RANK sizes.
static bool parse_shape_and_element(TcParser *parser, TcType *draft, int64_t *shape) {
  const char *start = parser->cursor;
  draft->shape = shape;
  if (tc_accept(parser, "*")) {
    draft->rank = TC_UNRANKED;
    if (!expect_times(parser)) return false;
  }
  int64_t known[TC_MAX_RANK];
  int known_count = 0;
  while (draft->rank >= 0 && (isdigit((unsigned char)tc_peek(parser)) || *parser->cursor == '?')) {
    if (draft->rank == TC_MAX_RANK)
      return tc_parse_fail_at(parser, start, "the rank is over the limit of %d", TC_MAX_RANK);
    int64_t *size = &shape[draft->rank++];
    if (!parse_size(parser, size) || !expect_times(parser)) return false;
    if (*size != TC_DYNAMIC) known[known_count++] = *size;
  }
  if (tc_shape_element_count(known_count, known) < 0) {
    return tc_parse_fail_at(parser, start, "this shape is over the limit of 2^40 elements");
  }
  if (tc_at(parser, "[")) return tc_parse_unsupported_at(parser, parser->cursor, "scalable vectors are not supported");
  draft->element = tc_parse_type(parser);
  return draft->element != NULL;
}

static bool parse_memref_attributes(TcParser *parser, TcType *draft) {
  while (tc_accept(parser, ",")) {
    const TcAttr *attr = tc_parse_attr(parser);
    if (!attr) return false;
    if (attr->kind != TC_ATTR_STRIDED && attr->kind != TC_ATTR_AFFINE_MAP) {
      draft->space = attr->kind == TC_ATTR_INTEGER && attr->integer == 0 ? NULL : attr;
      continue;
    }
    int rank = attr->kind == TC_ATTR_STRIDED ? attr->ints.count : attr->map.dimension_count;
    if (rank != draft->rank)
      return tc_parse_fail(parser, "the layout has rank %d, but the memref has rank %d", rank, draft->rank);
    draft->layout = attr->kind == TC_ATTR_AFFINE_MAP && tc_affine_is_identity(&attr->map) ? NULL : attr;
  }
  return true;
}

static bool parse_container(TcParser *parser, TcType *draft, int64_t *shape) {
  if (!tc_expect(parser, "<") || !parse_shape_and_element(parser, draft, shape)) return false;
  if (draft->kind == TC_TYPE_VECTOR && (!tc_type_is_static(draft) || tc_type_is_shaped(draft->element))) {
    return tc_parse_fail(parser, "a vector has a static shape and scalar elements");
  }
  if (draft->kind == TC_TYPE_VECTOR && tc_type_element_count(draft) == 0)
    return tc_parse_fail(parser, "a vector has at least one element");
  if (draft->kind == TC_TYPE_MEMREF && !parse_memref_attributes(parser, draft)) return false;
  if (draft->kind == TC_TYPE_TENSOR && tc_accept(parser, ",")) {
    draft->layout = tc_parse_attr(parser);
    if (!draft->layout) return false;
  }
  return tc_expect(parser, ">");
}

// Reads `<shape x element, parameters>`.
static bool parse_shaped_body(TcParser *parser, TcType *draft, int64_t *shape) {
  tc_peek(parser);
  const char *start = parser->cursor;
  if (!tc_expect(parser, "<") || !parse_shape_and_element(parser, draft, shape)) return false;
  if (!tc_accept(parser, ",")) return tc_expect(parser, ">");
  tc_peek(parser);
  const char *parameters = parser->cursor;
  parser->cursor = start;
  if (!tc_skip_bracketed(parser)) return false;
  draft->parameters = tc_expand_text(parser, parameters, parser->cursor - 1);
  return draft->parameters != NULL;
}

// The name with today's prefix of its dialect.
static const char *current_name(TcParser *parser, TcSpan name) {
  const char *dot = memchr(name.start, '.', name.length);
  TcSpan prefix = {name.start, dot ? (size_t)(dot - name.start) : 0};
  for (const TcDialect *const *dialect = tc_dialects; *dialect; dialect++) {
    if ((*dialect)->older_name && tc_span_is(prefix, (*dialect)->older_name))
      return tc_arena_format(parser->arena, "%s%.*s", (*dialect)->name, (int)(name.length - prefix.length), dot);
  }
  return tc_arena_string(parser->arena, name.start, name.length);
}

// `<f32, i32>`, which leaves the cursor where it was.
static bool peek_members(TcParser *parser, TcType *draft) {
  const char *start = parser->cursor;
  bool ok = tc_expect(parser, "<") && (tc_at(parser, ">") || tc_parse_types(parser, &draft->inputs));
  parser->cursor = start;
  return ok;
}

static bool parse_dialect_body(TcParser *parser, TcSpan name, TcType *draft, int64_t *shape) {
  if (tc_span_is(name, "tt.ptr")) {
    *draft = (TcType){.kind = TC_TYPE_POINTER, .width = 64};
    if (!parse_shaped_body(parser, draft, shape)) return false;
    // Triton 2 spells out the default address space.
    if (draft->parameters && strcmp(draft->parameters, "1") == 0) draft->parameters = NULL;
    return draft->rank == 0 || tc_parse_fail(parser, "a pointer has no shape");
  }
  draft->kind = TC_TYPE_DIALECT;
  const TcShapedTypeDef *shaped = tc_shaped_type_find(name);
  if (shaped) {
    draft->name = shaped->name;
    return parse_shaped_body(parser, draft, shape);
  }
  draft->name = current_name(parser, name);
  bool is_llvm_type = false;
  bool ok = tc_parse_llvm_type(parser, draft, &is_llvm_type);
  if (is_llvm_type) return ok;
  if (*parser->cursor != '<') return true;
  if (tc_span_is(name, "stablehlo.future") && !peek_members(parser, draft)) return false;
  if (tc_span_is(name, "quant.uniform") && !tc_peek_quantization(parser, draft)) return false;
  draft->parameters = tc_parse_bracketed(parser);
  return draft->parameters != NULL;
}

static bool parse_integer_type(TcSpan word, TcType *draft) {
  bool has_sign = word.start[0] == 's' || word.start[0] == 'u';
  const char *digits = word.start + has_sign + 1;
  size_t count = word.length - has_sign - 1;
  if (word.start[has_sign] != 'i' || count == 0 || count > 7 || strspn(digits, "0123456789") != count) return false;
  *draft = (TcType){.kind = TC_TYPE_INTEGER,
                    .width = (int)strtol(digits, NULL, 10),
                    .signedness = (char)(has_sign ? word.start[0] : 0)};
  return draft->width > 0;
}

// Fills in what the first word of a built-in type says. False if no type starts so.
static bool classify(TcSpan word, TcType *draft) {
  static const struct {
    const char *word;
    TcTypeKind kind;
  } kinds[] = {
      {"tensor", TC_TYPE_TENSOR}, {"vector", TC_TYPE_VECTOR},   {"memref", TC_TYPE_MEMREF},
      {"index", TC_TYPE_INDEX},   {"complex", TC_TYPE_COMPLEX}, {"tuple", TC_TYPE_OPAQUE},
      {"none", TC_TYPE_OPAQUE},   {"f80", TC_TYPE_OPAQUE},      {"f128", TC_TYPE_OPAQUE},
  };
  if (word.length < 2) return false;
  for (int i = 0; i < TC_COUNT(kinds); i++) {
    if (!tc_span_is(word, kinds[i].word)) continue;
    *draft = (TcType){.kind = kinds[i].kind, .width = kinds[i].kind == TC_TYPE_INDEX ? 64 : 0};
    return true;
  }
  if (parse_integer_type(word, draft)) return true;
  const TcFloatFormat *format = tc_float_format_named(word);
  if (format) *draft = (TcType){.kind = TC_TYPE_FLOAT, .width = format->width, .format = format};
  return format != NULL;
}

bool tc_at_type(TcParser *parser) {
  return tc_at(parser, "!") || tc_at(parser, "(") || classify(tc_peek_word(parser), &(TcType){0});
}

static bool parse_complex(TcParser *parser, TcType *draft) {
  if (!tc_expect(parser, "<")) return false;
  draft->part = tc_parse_type(parser);
  if (!draft->part) return false;
  if (!draft->part->format && draft->part->kind != TC_TYPE_INTEGER && draft->part->kind != TC_TYPE_OPAQUE)
    return tc_parse_fail(parser, "the parts of a complex number are floats or integers");
  draft->width = 2 * draft->part->width;
  return tc_expect(parser, ">");
}

static bool parse_builtin(TcParser *parser, TcType *draft, int64_t *shape) {
  TcSpan word = tc_peek_word(parser);
  if (!classify(word, draft)) return tc_fail_expecting(parser, "a type");
  parser->cursor += word.length;
  if (draft->kind == TC_TYPE_OPAQUE) {
    if (tc_span_is(word, "tuple") && !peek_members(parser, draft)) return false;
    if (*parser->cursor == '<' && !tc_skip_bracketed(parser)) return false;
    draft->spelling = tc_expand_text(parser, word.start, parser->cursor);
    return draft->spelling != NULL;
  }
  if (draft->kind == TC_TYPE_COMPLEX) return parse_complex(parser, draft);
  bool is_scalar = tc_type_is_int(draft) || draft->format;
  return is_scalar || parse_container(parser, draft, shape);
}

static bool parse_parenthesised_types(TcParser *parser, TcTypeList *types) {
  if (!tc_expect(parser, "(")) return false;
  return tc_accept(parser, ")") || (tc_parse_types(parser, types) && tc_expect(parser, ")"));
}

// Most types of a file are repeats, spelled as we spell them, so the text itself can be looked up.
static const TcType *accept_known_type(TcParser *parser) {
  enum { LONGEST_TRIED = 4096 };
  TcSpan text = tc_peek_word(parser);
  if (tc_starts_with(parser->cursor, "!llvm."))
    text = (TcSpan){parser->cursor, 1 + strspn(parser->cursor + 1, "abcdefghijklmnopqrstuvwxyz._0123456789")};
  if (text.start[text.length] == '<') {
    int open = 0;
    do {
      char next = text.start[text.length++];
      if (next == '\0' || next == '#' || text.length > LONGEST_TRIED) return NULL;
      open += (next == '<') - (next == '>');
    } while (open > 0);
  }
  const TcType *type = text.length > 0 ? tc_map_get(&parser->context->types, text) : NULL;
  if (type) parser->cursor += text.length;
  return type;
}

static const TcType *parse_type(TcParser *parser, const char *implied_name) {
  TcType draft = {0};
  int64_t shape[TC_MAX_RANK];
  TcSpan name;
  bool ok;
  if (implied_name && tc_at(parser, "<")) {
    ok = parse_dialect_body(parser, tc_span(implied_name), &draft, shape);
  } else if (tc_at(parser, "(")) {
    draft.kind = TC_TYPE_FUNCTION;
    ok = parse_parenthesised_types(parser, &draft.inputs) && tc_expect(parser, "->") &&
         tc_parse_result_types(parser, &draft.results);
  } else if (!tc_at(parser, "!")) {
    ok = parse_builtin(parser, &draft, shape);
  } else if (!tc_parse_sigil_name(parser, '!', &name)) {
    return NULL;
  } else if (memchr(name.start, '.', name.length) || *parser->cursor == '<') {
    ok = parse_dialect_body(parser, (TcSpan){name.start + 1, name.length - 1}, &draft, shape);
  } else {
    const TcAlias *alias = tc_map_get(&parser->state->aliases, name);
    if (!alias) tc_parse_fail_at(parser, name.start, "the alias %.*s is not defined", TC_SPAN_ARGS(name));
    return alias && tc_add_weight(parser, alias->weight) ? alias->type : NULL;
  }
  return ok ? tc_type_get(parser->context, &draft) : NULL;
}

const TcType *tc_parse_type_named(TcParser *parser, const char *name) {
  const TcType *type = accept_known_type(parser);
  if (type || !tc_nest(parser)) return type;
  const char *start = parser->cursor;
  type = parse_type(parser, name);
  tc_unnest(parser);
  if (type && strnlen(type->spelling, TC_MAX_SPELLING) == TC_MAX_SPELLING) {
    tc_parse_fail_at(parser, start, "this type is longer than the limit of %d bytes", TC_MAX_SPELLING);
    return NULL;
  }
  return type;
}

const TcType *tc_parse_type(TcParser *parser) {
  return tc_parse_type_named(parser, NULL);
}

static bool append_type(TcParser *parser, TcTypeList *types) {
  const TcType *type = tc_parse_type(parser);
  if (type) TC_PUSH(parser->arena, types, type);
  return type != NULL;
}

bool tc_parse_types(TcParser *parser, TcTypeList *types) {
  do {
    if (!append_type(parser, types)) return false;
  } while (tc_accept(parser, ","));
  return true;
}

bool tc_parse_result_types(TcParser *parser, TcTypeList *types) {
  return tc_at(parser, "(") ? parse_parenthesised_types(parser, types) : append_type(parser, types);
}

bool tc_parse_optional_results(TcParser *parser, TcTypeList *types) {
  return !tc_accept(parser, "->") || tc_parse_result_types(parser, types);
}
