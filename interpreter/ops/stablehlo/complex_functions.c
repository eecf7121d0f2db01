// Division and the elementary functions of complex numbers, in f64. The branch cuts are those of C.
#include "interpreter/ops/device/device_ops.h"
#include "interpreter/ops/stablehlo/formula.h"
#include "interpreter/ops/stablehlo/scalar_math.h"
#include "interpreter/rounding/perturb.h"

static TcComplex times_i(TcComplex z) {
  return tc_pair(-cimag(z), creal(z));
}

static TcComplex over_i(TcComplex z) {
  return tc_pair(cimag(z), -creal(z));
}

static TcComplex polar(double size, double angle) {
  return tc_pair(size * SLEEF(cos, u10)(angle), angle == 0 ? angle : size * SLEEF(sin, u10)(angle));
}

static double angle_of(TcComplex z) {
  return SLEEF(atan2, u10)(cimag(z), creal(z));
}

static TcComplex exponential(TcComplex z) {
  return polar(SLEEF(exp, u10)(creal(z)), cimag(z));
}

static TcComplex exponential_minus_one(TcComplex z) {
  double half = SLEEF(sin, u10)(cimag(z) / 2);
  return tc_pair(SLEEF(expm1, u10)(creal(z)) * SLEEF(cos, u10)(cimag(z)) - 2 * half * half, cimag(exponential(z)));
}

static TcComplex logarithm(TcComplex z) {
  double size = tc_modulus(z);
  double larger = fmax(fabs(creal(z)), fabs(cimag(z)));
  double smaller = fmin(fabs(creal(z)), fabs(cimag(z)));
  if (!(size > 0.5 && size < 2)) return tc_pair(SLEEF(log, u10)(size), angle_of(z));
  return tc_pair(SLEEF(log1p, u10)(fma(smaller, smaller, (larger - 1) * (larger + 1))) / 2, angle_of(z));
}

static TcComplex logarithm_of_one_more(TcComplex z) {
  TcComplex plain = logarithm(tc_pair(1 + creal(z), cimag(z)));
  if (!(tc_modulus(z) < 0.5)) return plain;
  return tc_pair(SLEEF(log1p, u10)(fma(creal(z), creal(z), fma(cimag(z), cimag(z), 2 * creal(z)))) / 2, cimag(plain));
}

static TcComplex root(TcComplex z) {
  if (isinf(cimag(z))) return tc_pair(INFINITY, cimag(z));
  if (z == 0) return tc_pair(0, cimag(z));
  double larger = sqrt(tc_modulus(z) / 2 + fabs(creal(z)) / 2);
  double smaller = fabs(cimag(z)) / (2 * larger);
  return creal(z) >= 0 ? tc_pair(larger, copysign(smaller, cimag(z))) : tc_pair(smaller, copysign(larger, cimag(z)));
}

static TcComplex hyperbolic(TcComplex z, bool is_sine) {
  double odd = SLEEF(sinh, u10)(creal(z));
  double even = SLEEF(cosh, u10)(creal(z));
  return tc_pair(creal(polar(is_sine ? odd : even, cimag(z))), cimag(polar(is_sine ? even : odd, cimag(z))));
}

// This and the inverse functions are Kahan's.
static TcComplex hyperbolic_tangent(TcComplex z) {
  enum { SATURATED = 300 };
  double tangent = SLEEF(tan, u10)(cimag(z));
  if (fabs(creal(z)) > SATURATED) return tc_pair(copysign(1, creal(z)), copysign(0, tangent));
  double secant_squared = 1 + tangent * tangent;
  double sine = SLEEF(sinh, u10)(creal(z));
  double divisor = 1 + secant_squared * sine * sine;
  return tc_pair(secant_squared * SLEEF(cosh, u10)(creal(z)) * sine / divisor, tangent / divisor);
}

static TcComplex inverse_sine(TcComplex z) {
  TcComplex below = root(tc_pair(1 - creal(z), -cimag(z)));
  TcComplex above = root(tc_pair(1 + creal(z), cimag(z)));
  return tc_pair(SLEEF(atan2, u10)(creal(z), creal(below) * creal(above) - cimag(below) * cimag(above)),
                 SLEEF(asinh, u10)(creal(below) * cimag(above) - cimag(below) * creal(above)));
}

static TcComplex inverse_cosine(TcComplex z) {
  TcComplex below = root(tc_pair(1 - creal(z), -cimag(z)));
  TcComplex above = root(tc_pair(1 + creal(z), cimag(z)));
  return tc_pair(2 * SLEEF(atan2, u10)(creal(below), creal(above)), -cimag(inverse_sine(z)));
}

static TcComplex inverse_hyperbolic_cosine(TcComplex z) {
  TcComplex angle = inverse_cosine(z);
  return tc_pair(fabs(cimag(angle)), copysign(creal(angle), cimag(z)));
}

static TcComplex inverse_hyperbolic_tangent(TcComplex z) {
  double x = fabs(creal(z));
  double y = cimag(z);
  return tc_pair(copysign(SLEEF(log1p, u10)(4 * x / ((1 - x) * (1 - x) + y * y)) / 4, creal(z)),
                 SLEEF(atan2, u10)(2 * y, (1 - x) * (1 + x) - y * y) / 2);
}

static TcComplex power(TcComplex base, TcComplex exponent) {
  if (exponent == 0) return 1;
  if (base == 0 && creal(exponent) > 0) return 0;
  return exponential(tc_times(exponent, logarithm(base)));
}

static TcComplex evaluate(TcOpId id, TcComplex z, TcComplex w) {
  switch (id) {
  case TC_OP_STABLEHLO_DIVIDE: return w == 0 ? tc_scaled(z, 1 / creal(w)) : tc_over(z, w);
  case TC_OP_STABLEHLO_POWER: return power(z, w);
  case TC_OP_STABLEHLO_ATAN2: return over_i(logarithm(tc_over(w + times_i(z), root(tc_times(z, z) + tc_times(w, w)))));
  case TC_OP_STABLEHLO_SIGN: return z == 0 ? z : tc_pair(creal(z) / tc_modulus(z), cimag(z) / tc_modulus(z));
  case TC_OP_STABLEHLO_SQRT: return root(z);
  case TC_OP_STABLEHLO_RSQRT: return tc_over(conj(root(z)), tc_modulus(z));
  case TC_OP_STABLEHLO_CBRT: return polar(SLEEF(cbrt, u10)(tc_modulus(z)), angle_of(z) / 3);
  case TC_OP_STABLEHLO_EXPONENTIAL: return exponential(z);
  case TC_OP_STABLEHLO_EXP2: return polar(SLEEF(pow, u10)(2, creal(z)), cimag(z) * M_LN2);
  case TC_OP_STABLEHLO_EXPONENTIAL_MINUS_ONE: return exponential_minus_one(z);
  case TC_OP_STABLEHLO_LOG: return logarithm(z);
  case TC_OP_STABLEHLO_LOG2: return tc_over(logarithm(z), M_LN2);
  case TC_OP_STABLEHLO_LOG_PLUS_ONE: return logarithm_of_one_more(z);
  case TC_OP_STABLEHLO_LOGISTIC: return tc_over(1, 1 + exponential(-z));
  case TC_OP_STABLEHLO_SINE: return over_i(hyperbolic(times_i(z), true));
  case TC_OP_STABLEHLO_COSINE: return hyperbolic(times_i(z), false);
  case TC_OP_STABLEHLO_TAN: return over_i(hyperbolic_tangent(times_i(z)));
  case TC_OP_STABLEHLO_TANH: return hyperbolic_tangent(z);
  case TC_OP_CHLO_SINH: return hyperbolic(z, true);
  case TC_OP_CHLO_COSH: return hyperbolic(z, false);
  case TC_OP_CHLO_ASIN: return inverse_sine(z);
  case TC_OP_CHLO_ACOS: return inverse_cosine(z);
  case TC_OP_CHLO_ATAN: return over_i(inverse_hyperbolic_tangent(times_i(z)));
  case TC_OP_CHLO_ASINH: return over_i(inverse_sine(times_i(z)));
  case TC_OP_CHLO_ACOSH: return inverse_hyperbolic_cosine(z);
  default: return inverse_hyperbolic_tangent(z);
  }
}

// The predicate is twice the op's id, and one more for the imaginary part.
static double part_of(const TcLaneTypes *types, const TcLane *in, int arity) {
  TcComplex value = evaluate((TcOpId)(types->predicate / 2), tc_pair(in[0].real, in[1].real),
                             tc_pair(in[arity - 2].real, in[arity - 1].real));
  return types->predicate % 2 == 0 ? creal(value) : cimag(value);
}

TC_DEVICE_OP(of_one, 2, real, part_of(types, in, 2), .rule = TC_RULE_APPROXIMATE, .budget = {.ulps = 8});
TC_DEVICE_OP(of_two, 4, real, part_of(types, in, 4), .rule = TC_RULE_APPROXIMATE, .budget = {.ulps = 8});

// Implementations are accurate beside the modulus, so the smaller part may lose more than its own ULPs.
static void allow_for_modulus(TcExec *exec, const TcFloatFormat *format, TcData *const parts[2]) {
  enum { ULPS = 4 };
  for (int64_t lane = 0; lane < parts[0]->count; lane++) {
    double size = tc_modulus(tc_pair(parts[0]->lanes[lane].real, parts[1]->lanes[lane].real));
    double loss = isfinite(size) ? ULPS * 2 * tc_unit_roundoff(format) * size : 0;
    for (int i = 0; i < 2 && loss > 0; i++) {
      if (tc_perturbs_lanes(exec)) {
        parts[i]->lanes[lane].real += loss / 2 * tc_noise_at(exec->options->perturbation, tc_draw_keys(exec, 1));
        tc_round_lanes(format, &parts[i]->lanes[lane], 1);
        continue;
      }
      TcShadow shadow = tc_lane_shadow(parts[i], lane);
      shadow.error += loss;
      shadow.magnitude += loss;
      shadow.flags |= TC_SHADOW_ANY_ZERO;
      tc_data_set_shadow(parts[i], lane, shadow);
    }
  }
}

TcTensor tc_complex_function(TcScope *scope, TcOpId id, TcTensor lhs, TcTensor rhs) {
  TcTensor in[TC_MAX_LANE_OPERANDS] = {tc_real(scope, lhs), tc_imaginary(scope, lhs)};
  if (rhs.data) {
    in[2] = tc_real(scope, rhs);
    in[3] = tc_imaginary(scope, rhs);
  }
  TcBorrowed kernel = {rhs.data ? &of_two_op : &of_one_op, {in[0].type, in[0].type, .predicate = 2 * (int)id}};
  if (id == TC_OP_STABLEHLO_REMAINDER) kernel.op = NULL;
  TcTensor real = tc_applied(scope, &kernel, in);
  kernel.types.predicate++;
  TcTensor imaginary = tc_applied(scope, &kernel, in);
  if (!scope->has_failed && (scope->exec->options->wide || tc_perturbs_lanes(scope->exec)))
    allow_for_modulus(scope->exec, real.type.format, (TcData *[]){(TcData *)real.data, (TcData *)imaginary.data});
  return tc_complex(scope, real, imaginary);
}
