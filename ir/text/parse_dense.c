// Numbers of a known type, dense constants, and the resource section that may hold their bytes.
#include <ctype.h>
#include <stdlib.h>

#include "ir/text/parser_state.h"

static bool parse_float_bits(TcParser *parser, const TcFloatFormat *format, int64_t *bits) {
  const char *start = parser->cursor;
  if (tc_starts_with(start, "0x")) {
    uint64_t pattern = 0;
    if (!tc_parse_magnitude(parser, &pattern)) return false;
    *bits = (int64_t)pattern;
    return format->width == 64 || pattern >> format->width == 0 ||
           tc_parse_fail_at(parser, start, "too many bits for %s", format->name);
  }
  if (!isdigit((unsigned char)start[*start == '-'])) return tc_fail_expecting(parser, "a number");
  char *end;
  double value = strtod(start, &end);
  parser->cursor = end;
  *bits = (int64_t)tc_float_encode(format, tc_float_round(format, value, TC_ROUND_NEAREST_EVEN));
  return true;
}

static bool parse_integer_bits(TcParser *parser, const TcType *type, int64_t *bits) {
  const char *start = parser->cursor;
  if (tc_type_is_bool(type) && (tc_accept(parser, "true") || tc_accept(parser, "false"))) {
    *bits = *start == 't';
    return true;
  }
  bool is_negative = tc_accept(parser, "-");
  uint64_t magnitude = 0;
  if (!tc_parse_magnitude(parser, &magnitude)) return false;
  uint64_t largest = is_negative ? UINT64_C(1) << (type->width - 1) : UINT64_MAX >> (64 - type->width);
  if (magnitude > largest) return tc_parse_fail_at(parser, start, "this number does not fit in %s", type->spelling);
  *bits = tc_int_canonical(type->width, is_negative ? 0 - magnitude : magnitude);
  return true;
}

static bool check_number_type(TcParser *parser, const TcType *type) {
  if (type->format || (tc_type_is_int(type) && type->width <= 64)) return true;
  if (type->kind == TC_TYPE_INTEGER || type->kind == TC_TYPE_COMPLEX || type->kind == TC_TYPE_OPAQUE ||
      type->kind == TC_TYPE_DIALECT) {
    return tc_parse_unsupported_at(parser, parser->cursor, "constants of type %s are not supported", type->spelling);
  }
  return tc_parse_fail_at(parser, parser->cursor, "a number cannot have type %s", type->spelling);
}

bool tc_parse_number_bits(TcParser *parser, const TcType *type, int64_t *bits) {
  tc_peek(parser);
  if (!check_number_type(parser, type)) return false;
  return type->format ? parse_float_bits(parser, type->format, bits) : parse_integer_bits(parser, type, bits);
}

static bool parse_element(TcParser *parser, const TcType *type, TcText *bytes) {
  if (type->kind == TC_TYPE_COMPLEX) {
    return tc_expect(parser, "(") && parse_element(parser, type->part, bytes) && tc_expect(parser, ",") &&
           parse_element(parser, type->part, bytes) && tc_expect(parser, ")");
  }
  int64_t bits = 0;
  if (!tc_parse_number_bits(parser, type, &bits)) return false;
  tc_text_add_bytes(bytes, &bits, (size_t)tc_type_byte_size(type));
  return true;
}

static bool parse_elements(TcParser *parser, const TcType *type, int dimension, TcText *bytes) {
  if (dimension == type->rank) return parse_element(parser, type->element, bytes);
  if (!tc_expect(parser, "[")) return false;
  const char *start = parser->cursor - 1;
  int64_t count = 0;
  for (; !tc_accept(parser, "]"); count++) {
    if ((count > 0 && !tc_expect(parser, ",")) || !parse_elements(parser, type, dimension + 1, bytes)) return false;
  }
  if (count == type->shape[dimension]) return true;
  return tc_parse_fail_at(parser, start, "this list has %lld elements, which does not fit %s", (long long)count,
                          type->spelling);
}

static bool parse_hex(TcParser *parser, TcText *bytes) {
  TcSpan text = {0};
  if (!tc_parse_raw_string(parser, &text)) return false;
  bool ok = text.length % 2 == 0 && tc_starts_with(text.start, "0x");
  char chunk[4096];
  for (size_t next = 2; ok && next < text.length; next += 2 * sizeof chunk) {
    size_t count = (text.length - next) / 2 < sizeof chunk ? (text.length - next) / 2 : sizeof chunk;
    int all_digits = 0;
    for (size_t i = 0; i < count; i++) {
      int high = tc_hex_digit(text.start[next + 2 * i]);
      int low = tc_hex_digit(text.start[next + 2 * i + 1]);
      all_digits |= high | low;
      chunk[i] = (char)(high * 16 + low);
    }
    ok = all_digits >= 0;
    tc_text_add_bytes(bytes, chunk, count);
  }
  return ok || tc_parse_fail_at(parser, text.start, "expected 0x and pairs of hexadecimal digits");
}

// MLIR packs the bits of a hexadecimal i1 constant; a byte that is all of one bit is a splat.
static void unpack_bools(TcText *bytes, size_t count) {
  bool is_splat = bytes->length == 1 && (bytes->bytes[0] == 0 || bytes->bytes[0] == (char)0xFF);
  if (is_splat || bytes->length != (count + 7) / 8) return;
  TcText unpacked = {0};
  for (size_t i = 0; i < count; i++)
    tc_text_add_char(&unpacked, (char)((unsigned char)bytes->bytes[i / 8] >> i % 8 & 1));
  tc_text_free(bytes);
  *bytes = unpacked;
}

// Gives the attribute its elements, which the text stores `stored_size` bytes apart.
static bool fill(TcParser *parser, TcAttr *attr, TcSpan bytes, size_t stored_size, const char *at) {
  size_t count = (size_t)tc_type_element_count(attr->type);
  attr->dense.is_splat = bytes.length == stored_size && count > 0;
  if (attr->dense.is_splat) count = 1;
  if (bytes.length != count * stored_size) {
    return tc_parse_fail_at(parser, at, "%zu bytes of data do not fit %s", bytes.length, attr->type->spelling);
  }
  size_t size = (size_t)tc_type_byte_size(attr->type->element);
  uint8_t *elements = tc_arena_allocate(parser->arena, count * size);
  for (size_t i = 0; i < count; i++) memcpy(elements + i * size, bytes.start + i * stored_size, stored_size);
  attr->dense.bytes = elements;
  return true;
}

static size_t hex_element_size(const TcType *type) {
  return (size_t)(type->element->width + 7) / 8;
}

static bool parse_body(TcParser *parser, TcAttr *attr, TcText *bytes) {
  const TcType *type = attr->type;
  char first = tc_peek(parser);
  const char *start = parser->cursor;
  size_t stored_size = (size_t)tc_type_byte_size(type->element);
  bool ok = true;
  if (first == '"') {
    ok = parse_hex(parser, bytes);
    stored_size = hex_element_size(type);
    if (tc_type_is_bool(type->element)) unpack_bools(bytes, (size_t)tc_type_element_count(type));
  } else if (first == '[') {
    ok = parse_elements(parser, type, 0, bytes);
  } else if (first != '>') {
    ok = parse_element(parser, type->element, bytes);
    if (tc_type_element_count(type) == 0) tc_text_truncate(bytes, 0);
  }
  return ok && tc_expect(parser, ">") && fill(parser, attr, (TcSpan){bytes->bytes, bytes->length}, stored_size, start);
}

static TcAttr *parse_dense_type(TcParser *parser, const TcType *type) {
  if (!type && tc_expect(parser, ":")) type = tc_parse_type(parser);
  if (!type) return NULL;
  if (!tc_type_is_shaped(type) || !tc_type_is_static(type)) {
    tc_parse_fail(parser, "a dense constant needs a static shape, not %s", type->spelling);
    return NULL;
  }
  if (!tc_type_is_complex(type->element) && !check_number_type(parser, type->element)) return NULL;
  return tc_arena_copy(parser->arena, &(TcAttr){.kind = TC_ATTR_DENSE, .type = type, .dense = {0}}, sizeof(TcAttr));
}

static const TcAttr *parse_dense(TcParser *parser, const TcType *type) {
  // The type follows the elements, and decides how they are read.
  if (!tc_expect(parser, "<")) return NULL;
  const char *body = parser->cursor--;
  TcAttr *attr = tc_skip_bracketed(parser) ? parse_dense_type(parser, type) : NULL;
  if (!attr) return NULL;

  const char *resume = parser->cursor;
  parser->cursor = body;
  TcText bytes = {0};
  bool ok = parse_body(parser, attr, &bytes);
  tc_text_free(&bytes);
  parser->cursor = resume;
  return ok ? attr : NULL;
}

static const TcAttr *parse_dense_resource(TcParser *parser, const TcType *type) {
  const char *name = tc_expect(parser, "<") ? tc_parse_name(parser) : NULL;
  TcAttr *attr = name && tc_expect(parser, ">") ? parse_dense_type(parser, type) : NULL;
  if (!attr) return NULL;
  attr->string = name;
  TC_PUSH(parser->arena, &parser->state->resource_uses, attr);
  return attr;
}

const TcAttr *tc_parse_elements(TcParser *parser, const TcType *type) {
  if (tc_accept(parser, "dense_resource")) return parse_dense_resource(parser, type);
  return tc_expect(parser, "dense") ? parse_dense(parser, type) : NULL;
}

static bool parse_blob(TcParser *parser, const char *name) {
  enum { ALIGNMENT_PREFIX = 4 };
  const char *start = parser->cursor;
  TcText bytes = {0};
  bool ok = parse_hex(parser, &bytes);
  if (ok && bytes.length < ALIGNMENT_PREFIX)
    ok = tc_parse_fail_at(parser, start, "a resource starts with its alignment");
  for (int i = 0; ok && i < parser->state->resource_uses.count; i++) {
    TcAttr *attr = parser->state->resource_uses.items[i];
    if (strcmp(attr->string, name) != 0) continue;
    TcSpan data = {bytes.bytes + ALIGNMENT_PREFIX, bytes.length - ALIGNMENT_PREFIX};
    ok = fill(parser, attr, data, hex_element_size(attr->type), start);
  }
  tc_text_free(&bytes);
  return ok;
}

// `key: value, ...`, where a value is a string, a word, or more of the same in braces.
static bool parse_metadata_entries(TcParser *parser, const char *closer, bool holds_blobs) {
  while (!tc_accept(parser, closer)) {
    const char *key = tc_parse_name(parser);
    if (!key || !tc_expect(parser, ":")) return false;
    bool ok;
    if (tc_accept(parser, "{")) {
      if (!tc_nest(parser)) return false;
      ok = parse_metadata_entries(parser, "}", strcmp(key, "builtin") == 0);
      tc_unnest(parser);
    } else {
      ok = holds_blobs ? parse_blob(parser, key) : tc_parse_name(parser) != NULL;
    }
    if (!ok) return false;
    tc_accept(parser, ",");
  }
  return true;
}

bool tc_parse_file_metadata(TcParser *parser) {
  return tc_expect(parser, "{-#") && parse_metadata_entries(parser, "#-}", false);
}
