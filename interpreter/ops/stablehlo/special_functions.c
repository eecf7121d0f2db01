// The special functions of StableHLO and chlo that no other dialect has, in f64.
#include "interpreter/ops/device/device_ops.h"
#include "interpreter/ops/stablehlo/formula.h"
#include "interpreter/ops/stablehlo/scalar_math.h"

// B2, B4, and so on.
static const double bernoulli[] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                                   5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};

// The asymptotic series below hold from here on.
enum { LARGE = 16, MOST_TERMS = 1 << 16 };

static double logistic(double x) {
  double power = SLEEF(exp, u10)(-fabs(x));
  return (x < 0 ? power : 1) / (1 + power);
}

static double digamma(double x) {
  if (x <= 0 && x == floor(x)) return NAN;
  if (x < 0) return digamma(1 - x) - M_PI * SLEEF(cospi, u05)(fmod(x, 2)) / SLEEF(sinpi, u05)(fmod(x, 2));
  double sum = 0;
  while (x < LARGE) sum -= 1 / x++;
  double series = 0;
  for (int k = TC_COUNT(bernoulli); k > 0; k--) series = (series + bernoulli[k - 1] / (2 * k)) / (x * x);
  return sum + SLEEF(log, u10)(x) - 0.5 / x - series;
}

// By the formula of Euler and Maclaurin.
static double zeta(double s, double q) {
  if (s == 1) return INFINITY;
  if (!(s > 1) || !(q > -MOST_TERMS) || (q <= 0 && s != floor(s))) return NAN;
  if (q <= 0 && q == floor(q)) return fmod(s, 2) == 0 ? INFINITY : NAN;
  double sum = 0;
  for (int k = 0; q < LARGE + s && k < 2 * MOST_TERMS; k++) sum += SLEEF(pow, u10)(q++, -s);
  double power = SLEEF(pow, u10)(q, -s);
  if (power == 0) return sum;
  sum += power * (q / (s - 1) + 0.5);
  double factor = power * s / (2 * q);
  for (int k = 1; k <= TC_COUNT(bernoulli); k++) {
    sum += bernoulli[k - 1] * factor;
    factor *= (s + 2 * k - 1) * (s + 2 * k) / ((2 * k + 1) * (2 * k + 2) * q * q);
  }
  return sum;
}

static double polygamma(double n, double x) {
  if (n == 0) return digamma(x);
  if (n < 0 || n != floor(n)) return NAN;
  return (fmod(n, 2) == 1 ? 1 : -1) * SLEEF(tgamma, u10)(n + 1) * zeta(n + 1, x);
}

static double scaled_bessel(double x) {
  enum { LARGE_ARGUMENT = 30, SERIES_TERMS = 64, EXPANSION_TERMS = 24 };
  double size = fabs(x);
  double sum = 1;
  if (size < LARGE_ARGUMENT) {
    for (int k = SERIES_TERMS; k > 0; k--) sum = 1 + sum * (x * x / (4 * k * (k + 1)));
    return x / 2 * sum * SLEEF(exp, u10)(-size);
  }
  for (int k = EXPANSION_TERMS; k > 0; k--) sum = 1 + sum * ((2 * k - 1) * (2 * k - 1) - 4) / (8 * k * size);
  return copysign(sum / sqrt(2 * M_PI * size), x);
}

#define SPECIAL(name, arity, expression, relative, fixed)                                                              \
  TC_DEVICE_OP(name, arity, real, expression, .rule = TC_RULE_APPROXIMATE,                                             \
               .budget = {.ulps = (relative), .absolute = (fixed)})

SPECIAL(logistic, 1, logistic(in[0].real), 12, 1);
SPECIAL(digamma, 1, digamma(in[0].real), 16, 16);
SPECIAL(zeta, 2, zeta(in[0].real, in[1].real), 32, 0);
SPECIAL(polygamma, 2, polygamma(in[0].real, in[1].real), 64, 0);
SPECIAL(scaled_bessel, 1, scaled_bessel(in[0].real), 16, 0);

const TcLaneOp *tc_special_function(TcOpId id) {
  switch (id) {
  case TC_OP_STABLEHLO_LOGISTIC: return &logistic_op;
  case TC_OP_CHLO_DIGAMMA: return &digamma_op;
  case TC_OP_CHLO_ZETA: return &zeta_op;
  case TC_OP_CHLO_POLYGAMMA: return &polygamma_op;
  case TC_OP_CHLO_BESSEL_I1E: return &scaled_bessel_op;
  case TC_OP_CHLO_LGAMMA: return tc_device_op("lgamma", TC_ROUND_NEAREST_EVEN);
  case TC_OP_CHLO_ERF_INV: return tc_device_op("erfinv", TC_ROUND_NEAREST_EVEN);
  default: return NULL;
  }
}
