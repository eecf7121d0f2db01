// The functions of chlo that libdevice lacks, as series in f64.
#include <math.h>

#include "compiler/passes/stablehlo/formulas.h"
#include "compiler/passes/stablehlo/matrices.h"

// The Bernoulli numbers B2, B4, and so on. Series in them hold for arguments from LARGE on.
static const double bernoulli[] = {1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6};
enum { LARGE = 20, MOST_TERMS = 1 << 16 };

static TcValue *as_float(const TcBuilder *builder, TcValue *index) {
  return tc_hlo_convert(builder, index, false, tc_type_float(builder->context, &tc_f64), false);
}

static TcValue *is_pole(const TcBuilder *builder, TcValue *x) {
  return tc_build_conjunction(builder, HOLDS("ole", x, F64(0)), HOLDS("oeq", x, APPLY(TC_OP_MATH_FLOOR, x)));
}

static TcValue *is_odd(const TcBuilder *builder, TcValue *x) {
  return HOLDS("oeq", TC_EMIT(builder, TC_OP_ARITH_REMF, x, F64(2)), F64(1));
}

static TcValue *power(const TcBuilder *builder, TcValue *base, TcValue *exponent) {
  return TC_EMIT(builder, TC_OP_MATH_POWF, base, exponent);
}

// Of start, start + 1, and so on.
static TcValue *sum_of_powers(const TcBuilder *builder, TcValue *start, TcValue *exponent, TcValue *count) {
  TcLoopNest nest = tc_nest_open(builder, TC_KEPT(builder, F64(0)));
  builder = &nest.inside;
  TcValue *k = tc_nest_add_loop(&nest, count, 1);
  TcValue *term = power(builder, ADD(start, as_float(builder, k)), exponent);
  return tc_nest_close(&nest, TC_VALUES(ADD(nest.carried.items[0], term))).items[0];
}

static TcValue *digamma(const TcBuilder *builder, TcValue *x) {
  TcValue *is_reflected = HOLDS("olt", x, F64(0));
  TcValue *positive = SELECT(is_reflected, SUBTRACT(F64(1), x), x);
  TcValue *far = ADD(positive, F64(LARGE));
  TcValue *series = F64(0);
  for (int k = TC_COUNT(bernoulli); k > 0; k--)
    series = DIVIDE(ADD(series, F64(bernoulli[k - 1] / (2 * k))), MULTIPLY(far, far));
  TcValue *value = SUBTRACT(APPLY(TC_OP_MATH_LOG, far), ADD(DIVIDE(F64(0.5), far), series));
  value = SUBTRACT(value, sum_of_powers(builder, positive, F64(-1), INDEX(LARGE)));
  TcValue *turn = TC_EMIT(builder, TC_OP_ARITH_REMF, x, F64(2));
  TcValue *cosine = tc_build_libdevice(builder, "cospi", TC_VALUES(turn));
  TcValue *cotangent = DIVIDE(cosine, tc_build_libdevice(builder, "sinpi", TC_VALUES(turn)));
  value = SELECT(is_reflected, SUBTRACT(value, MULTIPLY(F64(M_PI), cotangent)), value);
  return SELECT(is_pole(builder, x), F64(NAN), value);
}

// The terms from q on, by the formula of Euler and Maclaurin.
static TcValue *zeta_tail(const TcBuilder *builder, TcValue *s, TcValue *q) {
  TcValue *series = F64(0);
  for (int k = TC_COUNT(bernoulli); k > 0; k--) {
    TcValue *growth = MULTIPLY(ADD(s, F64(2 * k - 1)), ADD(s, F64(2 * k)));
    growth = DIVIDE(growth, MULTIPLY(F64((2 * k + 1) * (2 * k + 2)), MULTIPLY(q, q)));
    series = ADD(F64(bernoulli[k - 1]), MULTIPLY(growth, series));
  }
  series = ADD(ADD(DIVIDE(q, SUBTRACT(s, F64(1))), F64(0.5)), MULTIPLY(DIVIDE(s, ADD(q, q)), series));
  TcValue *first = power(builder, q, APPLY(TC_OP_ARITH_NEGF, s));
  return SELECT(HOLDS("oeq", first, F64(0)), F64(0), MULTIPLY(first, series));
}

static TcValue *zeta(const TcBuilder *builder, TcValue *s, TcValue *q) {
  TcValue *is_defined = tc_build_conjunction(builder, HOLDS("ogt", s, F64(1)), HOLDS("ogt", q, F64(-MOST_TERMS)));
  TcValue *is_real =
      TC_EMIT(builder, TC_OP_ARITH_ORI, HOLDS("ogt", q, F64(0)), HOLDS("oeq", s, APPLY(TC_OP_MATH_FLOOR, s)));
  is_defined = tc_build_conjunction(builder, is_defined, is_real);
  // Beyond so many terms, those of a large power are negligible.
  TcValue *end = ADD(TC_EMIT(builder, TC_OP_ARITH_MINIMUMF, s, F64(MOST_TERMS)), F64(LARGE));
  TcValue *count = SELECT(tc_build_conjunction(builder, is_defined, HOLDS("olt", q, end)), SUBTRACT(end, q), F64(0));
  count = tc_hlo_convert(builder, count, false, tc_type_integer(builder->context, 32), false);
  count = tc_build_int_resize(builder, count, tc_type_index(builder->context), true);
  TcValue *head = sum_of_powers(builder, q, APPLY(TC_OP_ARITH_NEGF, s), count);
  TcValue *value = ADD(head, zeta_tail(builder, s, ADD(q, as_float(builder, count))));
  TcValue *is_even = HOLDS("oeq", TC_EMIT(builder, TC_OP_ARITH_REMF, s, F64(2)), F64(0));
  value = SELECT(is_pole(builder, q), SELECT(is_even, F64(INFINITY), F64(NAN)), value);
  return SELECT(HOLDS("oeq", s, F64(1)), F64(INFINITY), SELECT(is_defined, value, F64(NAN)));
}

static TcValue *polygamma(const TcBuilder *builder, TcValue *n, TcValue *x) {
  TcValue *order = ADD(n, F64(1));
  TcValue *factorial = tc_build_libdevice(builder, "tgamma", TC_VALUES(order));
  TcValue *value = MULTIPLY(factorial, zeta(builder, order, x));
  value = SELECT(is_odd(builder, n), value, APPLY(TC_OP_ARITH_NEGF, value));
  TcValue *is_whole = HOLDS("oeq", APPLY(TC_OP_MATH_ABSF, n), APPLY(TC_OP_MATH_FLOOR, n));
  return SELECT(HOLDS("oeq", n, F64(0)), digamma(builder, x), SELECT(is_whole, value, F64(NAN)));
}

// The power series and the asymptotic one go through one loop, from their last terms.
static TcValue *scaled_bessel(const TcBuilder *outside, TcValue *x) {
  enum { LARGE_ARGUMENT = 30, TERMS = 60 };
  const TcBuilder *builder = outside;
  TcValue *size = APPLY(TC_OP_MATH_ABSF, x);
  TcValue *is_small = HOLDS("olt", size, F64(LARGE_ARGUMENT));
  TcLoopNest nest = tc_nest_open(builder, TC_KEPT(builder, F64(1)));
  builder = &nest.inside;
  TcValue *step = tc_nest_add_loop(&nest, INDEX(TERMS), 1);
  TcValue *k = SUBTRACT(F64(TERMS), as_float(builder, step));
  TcValue *twice = ADD(k, k);
  TcValue *near = DIVIDE(MULTIPLY(x, x), MULTIPLY(twice, ADD(twice, F64(2))));
  TcValue *far = DIVIDE(MULTIPLY(SUBTRACT(twice, F64(3)), ADD(twice, F64(1))), MULTIPLY(MULTIPLY(F64(8), k), size));
  TcValue *sum = ADD(F64(1), MULTIPLY(nest.carried.items[0], SELECT(is_small, near, far)));
  sum = tc_nest_close(&nest, TC_VALUES(sum)).items[0];
  builder = outside;
  near = MULTIPLY(MULTIPLY(size, F64(0.5)), APPLY(TC_OP_MATH_EXP, APPLY(TC_OP_ARITH_NEGF, size)));
  far = DIVIDE(F64(1), APPLY(TC_OP_MATH_SQRT, MULTIPLY(F64(2 * M_PI), size)));
  return TC_EMIT(builder, TC_OP_MATH_COPYSIGN, MULTIPLY(sum, SELECT(is_small, near, far)), x);
}

TcValue *tc_hlo_special_function(const TcBuilder *builder, TcOpId id, TcValue *x, TcValue *y) {
  const TcType *wide = tc_type_float(builder->context, &tc_f64);
  TcValue *first = tc_hlo_convert(builder, x, false, wide, false);
  TcValue *second = tc_hlo_convert(builder, y, false, wide, false);
  TcValue *value = id == TC_OP_CHLO_DIGAMMA     ? digamma(builder, first)
                   : id == TC_OP_CHLO_ZETA      ? zeta(builder, first, second)
                   : id == TC_OP_CHLO_POLYGAMMA ? polygamma(builder, first, second)
                                                : scaled_bessel(builder, first);
  return tc_hlo_convert(builder, value, false, x->type, false);
}
