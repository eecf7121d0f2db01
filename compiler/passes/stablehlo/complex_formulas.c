#include "compiler/passes/stablehlo/complex_formulas.h"

#include "compiler/passes/stablehlo/formulas.h"

static TcValue *number(const TcBuilder *builder, TcParts like, double value) {
  return tc_build_float(builder, like.real->type, value);
}

static TcParts chosen(const TcBuilder *builder, TcValue *condition, TcParts a, TcParts b) {
  return (TcParts){SELECT(condition, a.real, b.real), SELECT(condition, a.imaginary, b.imaginary)};
}

static TcValue *is_zero(const TcBuilder *builder, TcParts z) {
  TcValue *zero = number(builder, z, 0);
  return tc_build_conjunction(builder, HOLDS("oeq", z.real, zero), HOLDS("oeq", z.imaginary, zero));
}

static TcParts product(const TcBuilder *builder, TcParts z, TcParts w) {
  return (TcParts){SUBTRACT(MULTIPLY(z.real, w.real), MULTIPLY(z.imaginary, w.imaginary)),
                   ADD(MULTIPLY(z.real, w.imaginary), MULTIPLY(z.imaginary, w.real))};
}

static TcParts over_i(const TcBuilder *builder, TcParts z) {
  return (TcParts){z.imaginary, APPLY(TC_OP_ARITH_NEGF, z.real)};
}

static TcParts times_i(const TcBuilder *builder, TcParts z) {
  return (TcParts){APPLY(TC_OP_ARITH_NEGF, z.imaginary), z.real};
}

static TcParts over_real(const TcBuilder *builder, TcParts z, TcValue *divisor) {
  return (TcParts){DIVIDE(z.real, divisor), DIVIDE(z.imaginary, divisor)};
}

// By the ratio of the divisor's smaller part to its larger one.
static TcParts quotient(const TcBuilder *builder, TcParts z, TcParts w) {
  TcValue *turns = HOLDS("olt", APPLY(TC_OP_MATH_ABSF, w.real), APPLY(TC_OP_MATH_ABSF, w.imaginary));
  TcParts a = chosen(builder, turns, over_i(builder, z), z);
  TcParts b = chosen(builder, turns, over_i(builder, w), w);
  TcValue *ratio = DIVIDE(b.imaginary, b.real);
  TcParts scaled = {ADD(a.real, MULTIPLY(a.imaginary, ratio)), SUBTRACT(a.imaginary, MULTIPLY(a.real, ratio))};
  TcParts general = over_real(builder, scaled, ADD(b.real, MULTIPLY(b.imaginary, ratio)));
  return chosen(builder, HOLDS("oeq", w.imaginary, number(builder, w, 0)), over_real(builder, z, w.real), general);
}

static TcValue *modulus(const TcBuilder *builder, TcParts z) {
  return tc_build_libdevice(builder, "hypot", TC_VALUES(z.real, z.imaginary));
}

static TcValue *angle(const TcBuilder *builder, TcParts z) {
  return TC_EMIT(builder, TC_OP_MATH_ATAN2, z.imaginary, z.real);
}

// (a cos y, b sin y), whose second part is zero when y is, even if b is infinite.
static TcParts turned(const TcBuilder *builder, TcValue *a, TcValue *b, TcValue *y) {
  TcValue *is_real = HOLDS("oeq", y, tc_build_float(builder, y->type, 0));
  return (TcParts){MULTIPLY(a, APPLY(TC_OP_MATH_COS, y)), SELECT(is_real, y, MULTIPLY(b, APPLY(TC_OP_MATH_SIN, y)))};
}

static TcParts exponential(const TcBuilder *builder, TcParts z) {
  TcValue *size = APPLY(TC_OP_MATH_EXP, z.real);
  return turned(builder, size, size, z.imaginary);
}

static TcParts logarithm(const TcBuilder *builder, TcParts z) {
  return (TcParts){APPLY(TC_OP_MATH_LOG, modulus(builder, z)), angle(builder, z)};
}

static TcParts exponential_minus_one(const TcBuilder *builder, TcParts z) {
  TcValue *sine = APPLY(TC_OP_MATH_SIN, MULTIPLY(z.imaginary, number(builder, z, 0.5)));
  TcValue *scaled = MULTIPLY(APPLY(TC_OP_MATH_EXPM1, z.real), APPLY(TC_OP_MATH_COS, z.imaginary));
  return (TcParts){SUBTRACT(scaled, MULTIPLY(ADD(sine, sine), sine)), exponential(builder, z).imaginary};
}

static TcParts logarithm_of_one_more(const TcBuilder *builder, TcParts z) {
  TcValue *half = number(builder, z, 0.5);
  TcParts plain = logarithm(builder, (TcParts){ADD(number(builder, z, 1), z.real), z.imaginary});
  TcValue *excess = ADD(ADD(z.real, z.real), ADD(MULTIPLY(z.real, z.real), MULTIPLY(z.imaginary, z.imaginary)));
  TcValue *near_zero = MULTIPLY(APPLY(TC_OP_MATH_LOG1P, excess), half);
  return (TcParts){SELECT(HOLDS("olt", modulus(builder, z), half), near_zero, plain.real), plain.imaginary};
}

static TcParts root(const TcBuilder *builder, TcParts z) {
  TcValue *half = number(builder, z, 0.5);
  TcValue *larger =
      APPLY(TC_OP_MATH_SQRT, ADD(MULTIPLY(modulus(builder, z), half), MULTIPLY(APPLY(TC_OP_MATH_ABSF, z.real), half)));
  TcValue *smaller = DIVIDE(APPLY(TC_OP_MATH_ABSF, z.imaginary), ADD(larger, larger));
  smaller = SELECT(is_zero(builder, z), larger, smaller);
  TcParts sizes = chosen(builder, HOLDS("oge", z.real, number(builder, z, 0)), (TcParts){larger, smaller},
                         (TcParts){smaller, larger});
  return (TcParts){sizes.real, TC_EMIT(builder, TC_OP_MATH_COPYSIGN, sizes.imaginary, z.imaginary)};
}

static TcParts hyperbolic(const TcBuilder *builder, TcParts z, bool is_sine) {
  TcValue *odd = APPLY(TC_OP_MATH_SINH, z.real);
  TcValue *even = APPLY(TC_OP_MATH_COSH, z.real);
  return turned(builder, is_sine ? odd : even, is_sine ? even : odd, z.imaginary);
}

// Further out the result is 1 or -1 all the same, and the parts of the quotient would overflow.
static TcParts hyperbolic_tangent(const TcBuilder *builder, TcParts z) {
  enum { FAR_OUT = 400 };
  z.real = TC_EMIT(builder, TC_OP_ARITH_MINIMUMF,
                   TC_EMIT(builder, TC_OP_ARITH_MAXIMUMF, z.real, number(builder, z, -FAR_OUT)),
                   number(builder, z, FAR_OUT));
  return quotient(builder, hyperbolic(builder, z, true), hyperbolic(builder, z, false));
}

static TcParts power(const TcBuilder *builder, TcParts z, TcParts w) {
  TcValue *zero = number(builder, z, 0);
  TcParts general = exponential(builder, product(builder, w, logarithm(builder, z)));
  general = chosen(builder, tc_build_conjunction(builder, is_zero(builder, z), HOLDS("ogt", w.real, zero)),
                   (TcParts){zero, zero}, general);
  return chosen(builder, is_zero(builder, w), (TcParts){number(builder, z, 1), zero}, general);
}

static TcParts function_of(const TcBuilder *builder, TcOpId id, TcParts z, TcParts w) {
  switch (id) {
  case TC_OP_COMPLEX_DIV: return quotient(builder, z, w);
  case TC_OP_COMPLEX_POW: return power(builder, z, w);
  case TC_OP_COMPLEX_SIGN: return chosen(builder, is_zero(builder, z), z, over_real(builder, z, modulus(builder, z)));
  case TC_OP_COMPLEX_SQRT: return root(builder, z);
  case TC_OP_COMPLEX_RSQRT:
    return over_real(builder, tc_build_complex_formula(builder, TC_OP_COMPLEX_CONJ, root(builder, z), w),
                     modulus(builder, z));
  case TC_OP_COMPLEX_EXP: return exponential(builder, z);
  case TC_OP_COMPLEX_LOG: return logarithm(builder, z);
  case TC_OP_COMPLEX_EXPM1: return exponential_minus_one(builder, z);
  case TC_OP_COMPLEX_LOG1P: return logarithm_of_one_more(builder, z);
  case TC_OP_COMPLEX_SIN: return over_i(builder, hyperbolic(builder, times_i(builder, z), true));
  case TC_OP_COMPLEX_COS: return hyperbolic(builder, times_i(builder, z), false);
  case TC_OP_COMPLEX_TAN: return over_i(builder, hyperbolic_tangent(builder, times_i(builder, z)));
  case TC_OP_COMPLEX_TANH: return hyperbolic_tangent(builder, z);
  default: return (TcParts){0};
  }
}

static TcParts converted(const TcBuilder *builder, TcParts z, const TcType *type) {
  return z.real ? (TcParts){tc_hlo_convert(builder, z.real, false, type, false),
                            tc_hlo_convert(builder, z.imaginary, false, type, false)}
                : z;
}

TcParts tc_build_complex_formula(const TcBuilder *builder, TcOpId id, TcParts z, TcParts w) {
  const TcType *wide = tc_type_float(builder->context, &tc_f64);
  switch (id) {
  case TC_OP_COMPLEX_CREATE: return (TcParts){z.real, w.real};
  case TC_OP_COMPLEX_RE: return (TcParts){z.real, NULL};
  case TC_OP_COMPLEX_IM: return (TcParts){z.imaginary, NULL};
  case TC_OP_COMPLEX_ABS: return (TcParts){modulus(builder, z), NULL};
  case TC_OP_COMPLEX_ANGLE: return (TcParts){angle(builder, z), NULL};
  case TC_OP_COMPLEX_EQ:
    return (TcParts){
        tc_build_conjunction(builder, HOLDS("oeq", z.real, w.real), HOLDS("oeq", z.imaginary, w.imaginary)), NULL};
  case TC_OP_COMPLEX_NEQ:
    return (TcParts){
        TC_EMIT(builder, TC_OP_ARITH_ORI, HOLDS("une", z.real, w.real), HOLDS("une", z.imaginary, w.imaginary)), NULL};
  case TC_OP_COMPLEX_ADD: return (TcParts){ADD(z.real, w.real), ADD(z.imaginary, w.imaginary)};
  case TC_OP_COMPLEX_SUB: return (TcParts){SUBTRACT(z.real, w.real), SUBTRACT(z.imaginary, w.imaginary)};
  case TC_OP_COMPLEX_MUL: return product(builder, z, w);
  case TC_OP_COMPLEX_NEG: return (TcParts){APPLY(TC_OP_ARITH_NEGF, z.real), APPLY(TC_OP_ARITH_NEGF, z.imaginary)};
  case TC_OP_COMPLEX_CONJ: return (TcParts){z.real, APPLY(TC_OP_ARITH_NEGF, z.imaginary)};
  default:
    return converted(builder, function_of(builder, id, converted(builder, z, wide), converted(builder, w, wide)),
                     z.real->type);
  }
}
