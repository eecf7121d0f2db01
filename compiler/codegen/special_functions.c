#include "compiler/codegen/special_functions.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"

double Sleef_sinpi_u05(double), Sleef_cospi_u05(double), Sleef_lgamma_u10(double), Sleef_tgamma_u10(double);

enum { NEWTON_STEPS = 12, ASYMPTOTIC_TERMS = 10, SERIES_TERMS = 600 };

// exp(x^2) erfc(x). Far out, where each factor leaves the range, it is an asymptotic series.
static double scaled_erfc(double x) {
  if (x < 25) {
    double square = x * x;
    return isinf(square) ? square : exp(square) * erfc(x) * (1 + fma(x, x, -square) * (square < 1000));
  }
  double sum = 1;
  for (int k = ASYMPTOTIC_TERMS; k > 0; k--) sum = 1 - sum * (k - 0.5) / x / x;
  return sum * (M_2_SQRTPI / 2) / x;
}

// For |y| up to 1/2.
static double inverse_erf_near_zero(double y) {
  double x = y / M_2_SQRTPI;
  for (int i = 0; i < NEWTON_STEPS && y != 0; i++) x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
  return x;
}

// In the tail, Newton's method runs on the logarithm, which is concave, from a start that lies beyond the root.
static double inverse_erfc(double y) {
  if (y > 1.5) return -inverse_erfc(2 - y);
  if (y >= 0.5) return inverse_erf_near_zero(1 - y);
  double x = sqrt(-log(y));
  for (int i = 0; i < NEWTON_STEPS && y > 0; i++) {
    x += (log(scaled_erfc(x)) - x * x - log(y)) * scaled_erfc(x) / M_2_SQRTPI;
  }
  return x;
}

static double inverse_erf(double y) {
  return fabs(y) <= 0.5 ? inverse_erf_near_zero(y) : copysign(inverse_erfc(1 - fabs(y)), y);
}

static double modified_bessel(int order, double x) {
  long double term = order == 0 ? 1 : (long double)x / 2;
  long double sum = term;
  for (int k = 1; k < SERIES_TERMS && fabsl(term) > fabsl(sum) * 0x1p-70L; k++) {
    term *= (long double)x * x / 4 / k / (k + order);
    sum += term;
  }
  return (double)(isinf(x) ? (order == 0 ? INFINITY : x) : sum);
}

static double exponent_of(double x) {
  if (x == 0 || isnan(x)) return INT32_MIN;
  return isinf(x) ? INT32_MAX : logb(x);
}

static uint32_t word(double value) {
  return (uint32_t)(int32_t)value;
}

static int32_t permute_bytes(uint32_t low, uint32_t high, uint32_t selectors) {
  uint64_t bytes = (uint64_t)high << 32 | low;
  uint32_t result = 0;
  for (int i = 0; i < 4; i++) result |= (uint32_t)(bytes >> 8 * (selectors >> 4 * i & 7) & 0xFF) << 8 * i;
  return (int32_t)result;
}

// Each row is libdevice's name without the f of the f32 form, the number of operands, and the value.
#define FUNCTIONS(X)                                                                                                   \
  X(hypot, 2, hypot(x[0], x[1]))                                                                                       \
  X(rhypot, 2, 1 / hypot(x[0], x[1]))                                                                                  \
  X(norm3d, 3, hypot(hypot(x[0], x[1]), x[2]))                                                                         \
  X(rnorm3d, 3, 1 / tc_special_norm3d(x))                                                                              \
  X(norm4d, 4, hypot(tc_special_norm3d(x), x[3]))                                                                      \
  X(rnorm4d, 4, 1 / tc_special_norm4d(x))                                                                              \
  X(rcbrt, 1, 1 / cbrt(x[0]))                                                                                          \
  X(frsqrt_rn, 1, 1 / sqrt(x[0]))                                                                                      \
  X(sinpi, 1, Sleef_sinpi_u05(fmod(x[0], 2)))                                                                          \
  X(cospi, 1, Sleef_cospi_u05(fmod(x[0], 2)))                                                                          \
  X(lgamma, 1, Sleef_lgamma_u10(x[0]))                                                                                 \
  X(tgamma, 1, Sleef_tgamma_u10(x[0]))                                                                                 \
  X(erfcx, 1, scaled_erfc(x[0]))                                                                                       \
  X(erfinv, 1, inverse_erf(x[0]))                                                                                      \
  X(erfcinv, 1, inverse_erfc(x[0]))                                                                                    \
  X(normcdf, 1, erfc(-x[0] / M_SQRT2) / 2)                                                                             \
  X(normcdfinv, 1, 0 - M_SQRT2 * inverse_erfc(2 * x[0]))                                                               \
  X(cyl_bessel_i0, 1, modified_bessel(0, x[0]))                                                                        \
  X(cyl_bessel_i1, 1, modified_bessel(1, x[0]))                                                                        \
  X(j0, 1, j0(x[0]))                                                                                                   \
  X(j1, 1, j1(x[0]))                                                                                                   \
  X(jn, 2, x[0] < 0 ? NAN : jn((int)x[0], x[1]))                                                                       \
  X(y0, 1, y0(x[0]))                                                                                                   \
  X(y1, 1, y1(x[0]))                                                                                                   \
  X(yn, 2, x[0] < 0 ? NAN : yn((int)x[0], x[1]))                                                                       \
  X(remainder, 2, remainder(x[0], x[1]))                                                                               \
  X(ldexp, 2, ldexp(x[0], (int)x[1]))                                                                                  \
  X(scalbn, 2, tc_special_ldexp(x))                                                                                    \
  X(logb, 1, logb(x[0]))                                                                                               \
  X(ilogb, 1, exponent_of(x[0]))                                                                                       \
  X(nextafterf, 2, nextafterf((float)x[0], (float)x[1]))                                                               \
  X(nextafter, 2, nextafter(x[0], x[1]))                                                                               \
  X(brev, 1, (int32_t)__builtin_bitreverse32(word(x[0])))                                                              \
  X(byte_perm, 3, permute_bytes(word(x[0]), word(x[1]), word(x[2])))

#define DEFINE(name, count, value)                                                                                     \
  double tc_special_##name(const double *x) {                                                                          \
    return value;                                                                                                      \
  }
FUNCTIONS(DEFINE)

#define ROW(name, count, value) {"__nv_" #name, "tc_special_" #name, count},

const char *tc_special_function(const char *symbol, int operand_count) {
  static const struct {
    const char *symbol;
    const char *exported;
    int operand_count;
  } rows[] = {FUNCTIONS(ROW)};
  for (int i = 0; i < TC_COUNT(rows); i++) {
    if (rows[i].operand_count != operand_count || !tc_starts_with(symbol, rows[i].symbol)) continue;
    const char *suffix = symbol + strlen(rows[i].symbol);
    if (!*suffix || strcmp(suffix, "f") == 0) return rows[i].exported;
  }
  return NULL;
}
