// The constants of generated programs. They stand at the top of their function, each once.
#include <inttypes.h>
#include <math.h>

#include "checker/generate/values.h"
#include "checker/inputs/fill.h"

static TcGenValue *constant_of(TcGen *gen, TcGenType type, const char *literal) {
  TcGenPool *constants = &gen->function->constants;
  for (int i = 0; i < constants->count; i++) {
    TcGenValue *constant = constants->items[i];
    if (tc_gen_same_type(constant->type, type) && strcmp(constant->literal, literal) == 0) return constant;
  }
  TcGenValue *constant = tc_gen_name(gen, type);
  constant->name = tc_gen_text(gen, "%k$d", constants->count);
  constant->literal = literal;
  constant->role = TC_GEN_SYMBOL;
  TC_PUSH(&gen->arena, constants, constant);
  return constant;
}

TcGenValue *tc_gen_splat(TcGen *gen, TcGenType type, const char *literal) {
  return constant_of(gen, type, type.kind == TC_GEN_SCALAR ? literal : tc_gen_text(gen, "dense<$s>", literal));
}

static const char *integer_literal(TcGen *gen, TcGenElement element, int64_t number) {
  if (element == TC_GEN_I1) return number ? "true" : "false";
  return tc_arena_format(&gen->arena, "%" PRId64, number);
}

static int64_t wrap(TcGenElement element, int64_t number) {
  int unused_bits = 64 - tc_gen_scalar_type(element).width;
  return (int64_t)((uint64_t)number << unused_bits) >> unused_bits;
}

TcGenValue *tc_gen_integer(TcGen *gen, TcGenType type, int64_t number) {
  number = wrap(type.element, number);
  TcGenValue *constant = tc_gen_splat(gen, type, integer_literal(gen, type.element, number));
  constant->range = (TcGenRange){number, number};
  return constant;
}

TcGenValue *tc_gen_index(TcGen *gen, int number) {
  return tc_gen_integer(gen, tc_gen_scalar(TC_GEN_INDEX), number);
}

static int64_t some_integer(TcGen *gen, TcGenElement element) {
  if (!tc_gen_habit(gen, TC_GEN_EDGE_CONSTANTS, 55)) return wrap(element, tc_gen_draw(gen, -3, 8));
  int width = tc_gen_scalar_type(element).width;
  if (tc_gen_chance(gen, 70)) return wrap(element, tc_fill_integer(TC_INTEGERS_EDGES, width, tc_gen_bits(gen), 0));
  uint64_t power = UINT64_C(1) << tc_gen_draw(gen, 0, width - 1);
  return wrap(element, (int64_t)(power - (uint64_t)tc_gen_draw(gen, 0, 1)));
}

static const char *float_literal(TcGen *gen, TcGenElement element) {
  if (!tc_gen_habit(gen, TC_GEN_EDGE_CONSTANTS, 45)) {
    return tc_gen_word(gen, "0.0 1.0 1.0 -1.0 2.0 -2.0 0.5 -0.5 3.0 0.75 0.1 1.5 -2.5 4.0");
  }
  const TcFloatFormat *format = tc_gen_scalar_type(element).format;
  double normal = tc_float_smallest_normal(format);
  double all_whole = ldexp(1, format->fraction_bits);
  double edges[] = {0, -0.0, -0.0, INFINITY, -INFINITY, NAN, normal, -normal / 2, all_whole + 1, 0.5 - all_whole};
  uint64_t bits = (uint64_t)tc_nearest_float_bits(format, TC_GEN_ONE_OF(gen, edges));
  return tc_arena_format(&gen->arena, "0x%0*" PRIX64, format->width / 4, bits & UINT64_MAX >> (64 - format->width));
}

static void print_elements(TcGen *gen, TcText *out, TcGenType type, int dimension) {
  if (dimension == type.shape.count) {
    TcGenElement element = type.element;
    tc_text_add(out, tc_gen_is_float(element) ? float_literal(gen, element)
                                              : integer_literal(gen, element, some_integer(gen, element)));
    return;
  }
  tc_text_add(out, "[");
  for (int i = 0; i < type.shape.at[dimension]; i++) {
    if (i > 0) tc_text_add(out, ", ");
    print_elements(gen, out, type, dimension + 1);
  }
  tc_text_add(out, "]");
}

const char *tc_gen_dense(TcGen *gen, TcGenType type) {
  TcText text = {0};
  print_elements(gen, &text, type, 0);
  return tc_gen_text(gen, "dense<$s>", tc_text_finish(&text, &gen->arena));
}

TcGenValue *tc_gen_constant(TcGen *gen, TcGenType type) {
  // Triton lowers only splats.
  bool may_vary = type.kind != TC_GEN_SCALAR && tc_gen_product(type.shape) <= 24 && !tc_gen_is_kernel(gen);
  if (may_vary && tc_gen_chance(gen, 55)) return constant_of(gen, type, tc_gen_dense(gen, type));
  if (tc_gen_is_float(type.element)) return tc_gen_splat(gen, type, float_literal(gen, type.element));
  return tc_gen_integer(gen, type, some_integer(gen, type.element));
}
