// `sparse<[[0, 1], [2, 3]], [1.5, 2.5]> : tensor<3x4xf32>`, which is read as the dense constant that it stands for.
#include "ir/text/parser_state.h"

enum { MOST_BYTES = 1 << 28 };

// Of the outer list that starts at the cursor; -1 if the text has a splat or a string there.
static int64_t count_items(TcParser reader) {
  if (!tc_accept(&reader, "[")) return -1;
  int64_t count = !tc_at(&reader, "]");
  for (int depth = 1; depth > 0 && *reader.cursor; reader.cursor++) {
    depth += (strchr("[(", *reader.cursor) != NULL) - (strchr("])", *reader.cursor) != NULL);
    count += depth == 1 && *reader.cursor == ',';
  }
  return count;
}

static bool parse_place(TcParser *parser, const TcType *type, bool is_splat, int64_t *place) {
  const char *start = parser->cursor;
  TcIntList index = {0};
  int64_t repeated = 0;
  bool is_list = !is_splat && tc_at(parser, "[");
  if (!(is_list ? tc_parse_int_list(parser, &index) : tc_parse_int(parser, &repeated))) return false;
  bool fits = is_list ? index.count == type->rank : is_splat || type->rank == 1;
  *place = 0;
  for (int axis = 0; fits && axis < type->rank; axis++) {
    int64_t position = is_list ? index.items[axis] : repeated;
    fits = position >= 0 && position < type->shape[axis];
    if (fits) *place = (*place * type->shape[axis]) + position;
  }
  return fits || tc_parse_fail_at(parser, start, "this index does not fit %s", type->spelling);
}

static bool parse_places(TcParser *parser, const TcType *type, TcIntList *places) {
  int64_t count = count_items(*parser);
  if (count >= 0) tc_expect(parser, "[");
  for (int64_t i = 0; i < (count < 0 ? 1 : count); i++) {
    int64_t place = 0;
    if ((i > 0 && !tc_expect(parser, ",")) || !parse_place(parser, type, count < 0, &place)) return false;
    TC_PUSH(parser->arena, places, place);
  }
  return count < 0 || tc_expect(parser, "]");
}

static bool parse_entries(TcParser *parser, const TcType *type, uint8_t *bytes) {
  if (tc_accept(parser, ">")) return true;
  TcIntList places = {0};
  if (!parse_places(parser, type, &places) || !tc_expect(parser, ",")) return false;
  if (tc_at(parser, "\""))
    return tc_parse_unsupported_at(parser, parser->cursor, "sparse constants in hexadecimal are not supported");
  bool is_list = tc_accept(parser, "[");
  size_t size = (size_t)tc_type_byte_size(type->element);
  TcIntList values = {0};
  for (int i = 0; i < (is_list ? places.count : 1); i++) {
    int64_t bits = 0;
    if ((i > 0 && !tc_expect(parser, ",")) || !tc_parse_number_bits(parser, type->element, &bits)) return false;
    TC_PUSH(parser->arena, &values, bits);
  }
  // Of two entries for one place, MLIR reads the first.
  for (int i = places.count - 1; i >= 0; i--)
    memcpy(bytes + ((size_t)places.items[i] * size), &values.items[is_list ? i : 0], size);
  return (!is_list || tc_expect(parser, "]")) && tc_expect(parser, ">");
}

const TcAttr *tc_parse_sparse(TcParser *parser) {
  if (!tc_expect(parser, "sparse") || !tc_expect(parser, "<")) return NULL;
  const char *body = parser->cursor--;
  const TcType *type = tc_skip_bracketed(parser) && tc_expect(parser, ":") ? tc_parse_type(parser) : NULL;
  if (!type) return NULL;
  if (!tc_type_is_shaped(type) || !tc_type_is_static(type)) {
    tc_parse_fail(parser, "a sparse constant needs a static shape, not %s", type->spelling);
    return NULL;
  }
  bool is_number = type->element->format || (tc_type_is_int(type->element) && type->element->width <= 64);
  int64_t size = is_number ? tc_type_element_count(type) * tc_type_byte_size(type->element) : 0;
  if (!is_number || size > MOST_BYTES) {
    tc_parse_unsupported_at(parser, body, "sparse constants of type %s are not supported", type->spelling);
    return NULL;
  }
  if (!tc_add_weight(parser, (size_t)size)) return NULL;
  uint8_t *bytes = tc_arena_allocate(parser->arena, (size_t)size + 1);
  const char *resume = parser->cursor;
  parser->cursor = body;
  if (!parse_entries(parser, type, bytes)) return NULL;
  parser->cursor = resume;
  return tc_attr_new(parser->context,
                     (TcAttr){.kind = TC_ATTR_DENSE, .type = type, .dense = {bytes, tc_type_element_count(type) == 1}});
}
