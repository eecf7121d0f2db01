// Affine maps and sets, and affine expressions over SSA values.
#include <ctype.h>

#include "ir/text/parser_state.h"

typedef TC_LIST(TcSpan) Names;

typedef struct Reader {
  TcParser *parser;
  bool has_operands;
  Names names[2]; // Dimensions, then symbols.
  TcValueList operands[2];
} Reader;

static const TcAffineExpr *parse_sum(Reader *reader);

static const TcAffineExpr *constant(Reader *reader, int64_t value) {
  return tc_affine_leaf(reader->parser->arena, TC_AFFINE_CONSTANT, value);
}

static const TcAffineExpr *variable(Reader *reader, bool is_symbol, int position) {
  return tc_affine_leaf(reader->parser->arena, is_symbol ? TC_AFFINE_SYMBOL : TC_AFFINE_DIMENSION, position);
}

static const TcAffineExpr *combine(Reader *reader, TcAffineKind kind, const TcAffineExpr *lhs,
                                   const TcAffineExpr *rhs) {
  if (!lhs || !rhs) return NULL;
  const TcAffineExpr *combined = tc_affine_binary(reader->parser->arena, kind, lhs, rhs);
  if (combined->depth <= TC_MAX_NESTING) return combined;
  tc_parse_fail_at(reader->parser, reader->parser->cursor, "nested deeper than the limit of %d levels", TC_MAX_NESTING);
  return NULL;
}

static const TcAffineExpr *negate(Reader *reader, const TcAffineExpr *operand) {
  if (operand && operand->kind == TC_AFFINE_CONSTANT) return constant(reader, (int64_t)(0 - (uint64_t)operand->value));
  return combine(reader, TC_AFFINE_MUL, operand, constant(reader, -1));
}

static const TcAffineExpr *parse_operand(Reader *reader) {
  TcParser *parser = reader->parser;
  bool is_symbol = tc_accept(parser, "symbol");
  if (is_symbol && !tc_expect(parser, "(")) return NULL;
  TcValue *value = tc_parse_operand(parser);
  if (!value || !tc_bind_type(parser, value, tc_type_index(parser->context))) return NULL;
  if (is_symbol && !tc_expect(parser, ")")) return NULL;

  TcValueList *operands = &reader->operands[is_symbol];
  int position = 0;
  while (position < operands->count && operands->items[position] != value) position++;
  if (position == operands->count) TC_PUSH(parser->arena, operands, value);
  return variable(reader, is_symbol, position);
}

static const TcAffineExpr *parse_name(Reader *reader) {
  TcSpan word;
  if (!tc_parse_word(reader->parser, &word)) return NULL;
  for (int is_symbol = 0; is_symbol < 2; is_symbol++) {
    for (int i = 0; i < reader->names[is_symbol].count; i++) {
      TcSpan name = reader->names[is_symbol].items[i];
      if (name.length == word.length && memcmp(name.start, word.start, word.length) == 0)
        return variable(reader, is_symbol, i);
    }
  }
  tc_parse_fail_at(reader->parser, word.start, "'%.*s' is neither a dimension nor a symbol", TC_SPAN_ARGS(word));
  return NULL;
}

static const TcAffineExpr *parse_factor(Reader *reader) {
  TcParser *parser = reader->parser;
  if (!tc_nest(parser)) return NULL;
  const TcAffineExpr *factor = NULL;
  char first = tc_peek(parser);
  int64_t value = 0;
  if (isdigit((unsigned char)parser->cursor[first == '-'])) {
    if (tc_parse_int(parser, &value)) factor = constant(reader, value);
  } else if (tc_accept(parser, "-")) {
    factor = negate(reader, parse_factor(reader));
  } else if (tc_accept(parser, "(")) {
    factor = parse_sum(reader);
    if (factor && !tc_expect(parser, ")")) factor = NULL;
  } else {
    factor = reader->has_operands ? parse_operand(reader) : parse_name(reader);
  }
  tc_unnest(parser);
  return factor;
}

static bool accept_product_operator(TcParser *parser, TcAffineKind *kind) {
  static const char *const tokens[] = {"*", "mod", "floordiv", "ceildiv"};
  static const TcAffineKind kinds[] = {TC_AFFINE_MUL, TC_AFFINE_MOD, TC_AFFINE_FLOORDIV, TC_AFFINE_CEILDIV};
  for (int i = 0; i < TC_COUNT(tokens); i++) {
    *kind = kinds[i];
    if (tc_accept(parser, tokens[i])) return true;
  }
  return false;
}

static const TcAffineExpr *parse_product(Reader *reader) {
  const TcAffineExpr *product = parse_factor(reader);
  TcAffineKind kind;
  while (product && accept_product_operator(reader->parser, &kind))
    product = combine(reader, kind, product, parse_factor(reader));
  return product;
}

static const TcAffineExpr *parse_sum(Reader *reader) {
  const TcAffineExpr *sum = parse_product(reader);
  while (sum) {
    if (tc_accept(reader->parser, "+")) {
      sum = combine(reader, TC_AFFINE_ADD, sum, parse_product(reader));
    } else if (tc_accept(reader->parser, "-")) {
      sum = combine(reader, TC_AFFINE_ADD, sum, negate(reader, parse_product(reader)));
    } else {
      break;
    }
  }
  return sum;
}

// Reads the rest of `lhs >= rhs`, and gives the side that is compared with zero.
static const TcAffineExpr *parse_constraint(Reader *reader, const TcAffineExpr *lhs, TcAffineMap *map) {
  TcParser *parser = reader->parser;
  bool is_equality = tc_accept(parser, "==");
  bool is_reversed = !is_equality && tc_accept(parser, "<=");
  if (!is_equality && !is_reversed && !tc_expect(parser, ">=")) return NULL;
  const TcAffineExpr *rhs = parse_sum(reader);
  if (!rhs) return NULL;
  TC_PUSH(parser->arena, &map->is_equality, is_equality);
  if (is_reversed) return combine(reader, TC_AFFINE_ADD, rhs, negate(reader, lhs));
  if (rhs->kind == TC_AFFINE_CONSTANT && rhs->value == 0) return lhs;
  return combine(reader, TC_AFFINE_ADD, lhs, negate(reader, rhs));
}

static bool parse_results(Reader *reader, const char *closer, bool is_set, TcAffineMap *map) {
  TcParser *parser = reader->parser;
  if (tc_accept(parser, closer)) return true;
  do {
    const TcAffineExpr *result = parse_sum(reader);
    if (result && is_set) result = parse_constraint(reader, result, map);
    if (!result) return false;
    TC_PUSH(parser->arena, &map->results, result);
  } while (tc_accept(parser, ","));
  return tc_expect(parser, closer);
}

static bool parse_names(TcParser *parser, const char *closer, Names *names) {
  while (!tc_accept(parser, closer)) {
    TcSpan name;
    if ((names->count > 0 && !tc_expect(parser, ",")) || !tc_parse_word(parser, &name)) return false;
    TC_PUSH(parser->arena, names, name);
  }
  return true;
}

bool tc_parse_affine_map(TcParser *parser, bool is_set, TcAffineMap *map) {
  Reader reader = {.parser = parser};
  if (!tc_expect(parser, "(") || !parse_names(parser, ")", &reader.names[0])) return false;
  if (tc_accept(parser, "[") && !parse_names(parser, "]", &reader.names[1])) return false;
  *map = (TcAffineMap){.dimension_count = reader.names[0].count, .symbol_count = reader.names[1].count};
  return tc_expect(parser, is_set ? ":" : "->") && tc_expect(parser, "(") && parse_results(&reader, ")", is_set, map);
}

static void take_operands(const Reader *reader, TcAffineMap *map, TcValueList *operands) {
  map->dimension_count = reader->operands[0].count;
  map->symbol_count = reader->operands[1].count;
  for (int is_symbol = 0; is_symbol < 2; is_symbol++) {
    for (int i = 0; i < reader->operands[is_symbol].count; i++)
      TC_PUSH(reader->parser->arena, operands, reader->operands[is_symbol].items[i]);
  }
}

bool tc_parse_affine_operands(TcParser *parser, const char *closer, TcAffineMap *map, TcValueList *operands) {
  Reader reader = {.parser = parser, .has_operands = true};
  *map = (TcAffineMap){0};
  if (!parse_results(&reader, closer, false, map)) return false;
  take_operands(&reader, map, operands);
  return true;
}

static bool parse_group(Reader *reader, const char *keyword, TcAffineMap *map) {
  TcParser *parser = reader->parser;
  if (tc_accept(parser, keyword)) return tc_expect(parser, "(") && parse_results(reader, ")", false, map);
  const TcAffineExpr *result = parse_sum(reader);
  if (result) TC_PUSH(parser->arena, &map->results, result);
  return result != NULL;
}

bool tc_parse_affine_groups(TcParser *parser, const char *keyword, TcAffineMap *map, TcValueList *operands,
                            TcIntList *groups) {
  Reader reader = {.parser = parser, .has_operands = true};
  *map = (TcAffineMap){0};
  while (!tc_accept(parser, ")")) {
    int before = map->results.count;
    if ((groups->count > 0 && !tc_expect(parser, ",")) || !parse_group(&reader, keyword, map)) return false;
    TC_PUSH(parser->arena, groups, map->results.count - before);
  }
  take_operands(&reader, map, operands);
  return true;
}
