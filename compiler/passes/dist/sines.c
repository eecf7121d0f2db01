#include "compiler/passes/dist/sines.h"

#include <math.h>

#include "compiler/build/fold.h"

// 2/pi, 24 bits at a time. The product of a piece and an f32 is exact in f64, and so is its remainder modulo 4.
static const double two_over_pi[] = {0xA2F983p-24,  0x6E4E44p-48,  0x1529FCp-72,  0x2757D1p-96,
                                     0xF534DDp-120, 0xC0DB62p-144, 0x95993Cp-168, 0x439041p-192};

// Terms of the Taylor series. The first that is left out is below 2^-36 of the result.
enum { SERIES_TERMS = 7 };

typedef struct Formula {
  const TcBuilder *builder;
  const TcType *type;
} Formula;

static TcValue *number(const Formula *formula, double value) {
  return tc_build_float(formula->builder, formula->type, value);
}

static TcValue *unary(const Formula *formula, TcOpId id, TcValue *x) {
  return tc_build_value(formula->builder, id, NULL, TC_VALUES(x));
}

static TcValue *binary(const Formula *formula, TcOpId id, TcValue *a, TcValue *b) {
  return tc_build_value(formula->builder, id, NULL, TC_VALUES(a, b));
}

static TcValue *times(const Formula *formula, TcValue *x, double factor) {
  return binary(formula, TC_OP_ARITH_MULF, x, number(formula, factor));
}

static TcValue *choose_if(const Formula *formula, TcValue *x, const char *predicate, double bound, TcValue *chosen,
                          TcValue *other) {
  TcValue *holds = tc_build_comparison(formula->builder, TC_OP_ARITH_CMPF, predicate, x, number(formula, bound));
  return tc_build_value(formula->builder, TC_OP_ARITH_SELECT, NULL, TC_VALUES(holds, chosen, other));
}

// x less a multiple of 4, which `rounding` picks.
static TcValue *modulo_four(const Formula *formula, TcValue *x, TcOpId rounding) {
  return binary(formula, TC_OP_ARITH_SUBF, x, times(formula, unary(formula, rounding, times(formula, x, 0.25)), 4));
}

// Whole quadrants leave the sum after each piece, so that what cancels does so before the small pieces are added.
static TcValue *reduce_range(const Formula *formula, TcValue *x, TcValue **quadrant) {
  TcValue *rest = number(formula, 0);
  for (int i = 0; i < TC_COUNT(two_over_pi); i++) {
    TcValue *piece = modulo_four(formula, times(formula, x, two_over_pi[i]), TC_OP_MATH_ROUNDEVEN);
    rest = binary(formula, TC_OP_ARITH_ADDF, rest, piece);
    TcValue *whole = unary(formula, TC_OP_MATH_ROUNDEVEN, rest);
    rest = binary(formula, TC_OP_ARITH_SUBF, rest, whole);
    *quadrant = binary(formula, TC_OP_ARITH_ADDF, *quadrant, whole);
  }
  *quadrant = modulo_four(formula, *quadrant, TC_OP_MATH_FLOOR);
  return times(formula, rest, M_PI_2);
}

// The sum of (-square)^k / (2k + first)!
static TcValue *series(const Formula *formula, TcValue *square, int first) {
  double coefficients[SERIES_TERMS] = {1};
  for (int k = 1; k < SERIES_TERMS; k++)
    coefficients[k] = -coefficients[k - 1] / ((2 * k + first) * (2 * k + first - 1));
  TcValue *sum = number(formula, coefficients[SERIES_TERMS - 1]);
  for (int k = SERIES_TERMS - 2; k >= 0; k--)
    sum = binary(formula, TC_OP_ARITH_ADDF, binary(formula, TC_OP_ARITH_MULF, sum, square),
                 number(formula, coefficients[k]));
  return sum;
}

static TcValue *sine(const Formula *formula, TcValue *x, int quadrants_ahead) {
  TcValue *quadrant = number(formula, quadrants_ahead);
  TcValue *angle = reduce_range(formula, x, &quadrant);
  TcValue *square = binary(formula, TC_OP_ARITH_MULF, angle, angle);
  TcValue *odd = binary(formula, TC_OP_ARITH_MULF, angle, series(formula, square, 1));
  TcValue *even = series(formula, square, 0);
  TcValue *distance_from_two =
      unary(formula, TC_OP_MATH_ABSF, binary(formula, TC_OP_ARITH_SUBF, quadrant, number(formula, 2)));
  TcValue *value = choose_if(formula, distance_from_two, "oeq", 1, even, odd);
  return choose_if(formula, quadrant, "oge", 2, unary(formula, TC_OP_ARITH_NEGF, value), value);
}

TcValue *tc_build_sine_or_cosine(const TcBuilder *builder, const TcOp *op) {
  bool is_sine = tc_op_is(op, TC_OP_TILE_SIN);
  TcValue *x = op->operands.items[0];
  const TcType *type = x->type;
  Formula formula = {builder, tc_type_with_element(op->context, type, tc_type_float(op->context, &tc_f64))};
  if (type == formula.type || !tc_element_type(type)->format)
    return unary(&formula, is_sine ? TC_OP_MATH_SIN : TC_OP_MATH_COS, x);
  x = tc_build_value(builder, TC_OP_ARITH_EXTF, formula.type, TC_VALUES(x));
  // The sums of the range reduction lose the sign of a zero.
  TcValue *value = is_sine ? choose_if(&formula, x, "oeq", 0, x, sine(&formula, x, 0)) : sine(&formula, x, 1);
  return tc_build_value(builder, TC_OP_ARITH_TRUNCF, type, TC_VALUES(value));
}
