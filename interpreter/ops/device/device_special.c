// The special functions of libdevice, in f64, from SLEEF's functions and plain arithmetic.
#include <math.h>

#include "interpreter/ops/device/device_ops.h"

// These variants give the same bits on every machine.
#define SLEEF(name, accuracy) Sleef_cinz_##name##d1_##accuracy##purec
double SLEEF(exp, u10)(double), SLEEF(exp10, u10)(double), SLEEF(log, u10)(double), SLEEF(cbrt, u10)(double);
double SLEEF(sin, u10)(double), SLEEF(cos, u10)(double), SLEEF(sinpi, u05)(double), SLEEF(cospi, u05)(double);
double SLEEF(erf, u10)(double), SLEEF(erfc, u15)(double), SLEEF(lgamma, u10)(double), SLEEF(tgamma, u10)(double);
double SLEEF(hypot, u05)(double, double);

static const double pi = 3.14159265358979323846;
static const double root_of_two = 1.41421356237309504880;
static const double euler_gamma = 0.57721566490153286061;

static double norm(const TcLane *in, int count) {
  double length = in[0].real;
  for (int i = 1; i < count; i++) length = SLEEF(hypot, u05)(length, in[i].real);
  return length;
}

// The least x from 0 to 30 at which `sign * function` reaches `sign * target`. Positive doubles order as their bits.
static double invert(double (*function)(double), double sign, double target) {
  uint64_t low = 0;
  uint64_t high = tc_double_bits(30);
  while (low < high) {
    uint64_t middle = low + (high - low) / 2;
    if (sign * function(tc_double_from_bits(middle)) >= sign * target) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return tc_double_from_bits(low);
}

static double inverse_erfc(double y) {
  if (!(y >= 0 && y <= 2)) return NAN;
  if (y > 1) return -inverse_erfc(2 - y);
  if (y == 0) return INFINITY;
  return y > 0.5 ? invert(SLEEF(erf, u10), 1, 1 - y) : invert(SLEEF(erfc, u15), -1, y);
}

static double inverse_erf(double y) {
  if (!(fabs(y) <= 1)) return NAN;
  return copysign(fabs(y) < 0.5 ? invert(SLEEF(erf, u10), 1, fabs(y)) : inverse_erfc(1 - fabs(y)), y);
}

static double scaled_erfc(double x) {
  if (x < -27) return INFINITY;
  if (x < 25) return SLEEF(exp, u10)(x * x) * (1 + fma(x, x, -(x * x))) * SLEEF(erfc, u15)(x);
  double sum = 1;
  for (int k = 10; k > 0; k--) sum = 1 - sum * (2 * k - 1) / (2 * x * x);
  return sum / x / sqrt(pi);
}

// Of order 0 or 1, by its power series, whose terms all have one sign.
static double modified_bessel(int order, double x) {
  double term = order == 0 ? 1 : x / 2;
  double sum = term;
  for (int k = 1; fabs(term) > fabs(sum) * 0x1p-60; k++) {
    term *= x / (2 * k) * (x / (2 * (k + order)));
    sum += term;
  }
  return isnan(x) ? x : sum;
}

typedef struct Bessel {
  double j[2]; // Of orders 0 and 1.
  double y[2];
  double j_of_order;
} Bessel;

// Hankel's expansion, for x above 25.
static Bessel bessel_far(double x) {
  Bessel result = {0};
  double sine = SLEEF(sin, u10)(x);
  double cosine = SLEEF(cos, u10)(x);
  double phases[] = {cosine + sine, sine - cosine, -cosine - sine};
  for (int order = 0; order < 2; order++) {
    double sums[2] = {1, 0};
    double term = 1;
    for (int k = 1; k < 30; k++) {
      term *= (4.0 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k) / x;
      sums[k % 2] += k % 4 < 2 ? term : -term;
    }
    double size = 1 / sqrt(pi) / sqrt(x);
    result.j[order] = size * (sums[0] * phases[order] - sums[1] * phases[order + 1]);
    result.y[order] = size * (sums[0] * phases[order + 1] + sums[1] * phases[order]);
  }
  return result;
}

// Miller's downward recurrence for J, and Neumann's series over the same terms for Y.
static Bessel bessel_near(int64_t order, double x) {
  enum { CURRENT, ABOVE, WANTED, NORM, EVEN_SUM, ODD_SUM, COUNT };
  double reach = fmax((double)order, x);
  double state[COUNT] = {1};
  for (int64_t k = (int64_t)(reach + 20 + sqrt(60 * reach)); k > 0; k--) {
    int64_t pairs = k / 2;
    double half = (double)pairs;
    double signed_term = pairs % 2 ? -state[CURRENT] : state[CURRENT];
    if (k == order) state[WANTED] = state[CURRENT];
    if (k % 2 == 0) state[NORM] += 2 * state[CURRENT];
    if (k % 2 == 0) state[EVEN_SUM] += signed_term / half;
    if (k % 2 == 1 && k > 1) state[ODD_SUM] += signed_term * (double)k / (half * (half + 1));
    double below = 2 * (double)k / x * state[CURRENT] - state[ABOVE];
    state[ABOVE] = state[CURRENT];
    state[CURRENT] = below;
    for (int i = 0; fabs(below) > 0x1p500 && i < COUNT; i++) state[i] *= 0x1p-500;
  }
  double total = state[NORM] + state[CURRENT];
  for (int i = 0; i < COUNT; i++) state[i] /= total;
  double logarithm = SLEEF(log, u10)(x / 2) + euler_gamma;
  return (Bessel){.j = {state[CURRENT], state[ABOVE]},
                  .y = {2 / pi * (logarithm * state[CURRENT] - 2 * state[EVEN_SUM]),
                        2 / pi * ((logarithm - 1) * state[ABOVE] - state[CURRENT] / x - state[ODD_SUM])},
                  .j_of_order = order == 0 ? state[CURRENT] : state[WANTED]};
}

// The first terms, for x so small that no others count.
static Bessel bessel_tiny(int64_t order, double x) {
  double logarithm = SLEEF(log, u10)(x) - SLEEF(log, u10)(2) + euler_gamma;
  Bessel result = {.j = {1, x / 2}, .y = {2 / pi * logarithm, -2 / pi / x}, .j_of_order = 1};
  for (int64_t k = 1; k <= order && result.j_of_order != 0; k++) result.j_of_order *= x / (2 * (double)k);
  return result;
}

static double recur_upwards(const double *first, int64_t order, double x) {
  double below = first[0];
  double current = first[order > 0];
  for (int64_t k = 1; k < order && isfinite(current); k++) {
    double above = 2 * (double)k / x * current - below;
    below = current;
    current = above;
  }
  return current;
}

static const double tiny_argument = 0x1p-40;
static const double far_argument = 25;

static double bessel_j(int64_t order, double x) {
  if (order < 0 || isnan(x)) return NAN;
  if (signbit(x)) return order % 2 ? -bessel_j(order, -x) : bessel_j(order, -x);
  if (isinf(x) || (double)order > 2 * x + 2000) return 0;
  if (x < tiny_argument) return bessel_tiny(order, x).j_of_order;
  if (x <= far_argument || (double)order >= x) return bessel_near(order, x).j_of_order;
  Bessel far = bessel_far(x);
  return recur_upwards(far.j, order, x);
}

static double bessel_y(int64_t order, double x) {
  if (order < 0 || !(x >= 0)) return NAN;
  if (isinf(x)) return 0;
  Bessel first = x < tiny_argument ? bessel_tiny(0, fabs(x)) : x <= far_argument ? bessel_near(0, x) : bessel_far(x);
  return recur_upwards(first.y, order, x);
}

// The budget is in ULPs of the result and of 1, as in math_elementary.c.
#define SPECIAL(name, operand_count, expression, ulps, absolute)                                                       \
  TC_DEVICE_OP(name, operand_count, real, expression, .rule = TC_RULE_APPROXIMATE, .budget = {ulps, absolute, false})

SPECIAL(exp10, 1, SLEEF(exp10, u10)(in[0].real), 8, 0);
SPECIAL(sinpi, 1, SLEEF(sinpi, u05)(fmod(in[0].real, 2)), 8, 0);
SPECIAL(cospi, 1, SLEEF(cospi, u05)(fmod(in[0].real, 2)), 8, 0);
SPECIAL(rcbrt, 1, 1 / SLEEF(cbrt, u10)(in[0].real), 8, 0);
SPECIAL(rcp_approx, 1, 1 / in[0].real, 2, 0);
SPECIAL(div_approx, 2, in[0].real / in[1].real, 4, 0);
SPECIAL(hypot, 2, norm(in, 2), 8, 0);
SPECIAL(rhypot, 2, 1 / norm(in, 2), 8, 0);
SPECIAL(norm3d, 3, norm(in, 3), 8, 0);
SPECIAL(rnorm3d, 3, 1 / norm(in, 3), 8, 0);
SPECIAL(norm4d, 4, norm(in, 4), 8, 0);
SPECIAL(rnorm4d, 4, 1 / norm(in, 4), 8, 0);
SPECIAL(lgamma, 1, SLEEF(lgamma, u10)(in[0].real), 16, 16);
SPECIAL(tgamma, 1, SLEEF(tgamma, u10)(in[0].real), 16, 0);
SPECIAL(erfinv, 1, inverse_erf(in[0].real), 16, 0);
SPECIAL(erfcinv, 1, inverse_erfc(in[0].real), 16, 0);
SPECIAL(erfcx, 1, scaled_erfc(in[0].real), 16, 0);
SPECIAL(normcdf, 1, SLEEF(erfc, u15)(-in[0].real / root_of_two) / 2, 16, 0);
SPECIAL(normcdfinv, 1, 0 - root_of_two * inverse_erfc(2 * in[0].real), 16, 0);
SPECIAL(i0, 1, modified_bessel(0, in[0].real), 16, 0);
SPECIAL(i1, 1, modified_bessel(1, in[0].real), 16, 0);
SPECIAL(j0, 1, bessel_j(0, in[0].real), 16, 32);
SPECIAL(j1, 1, bessel_j(1, in[0].real), 16, 32);
SPECIAL(y0, 1, bessel_y(0, in[0].real), 16, 32);
SPECIAL(y1, 1, bessel_y(1, in[0].real), 16, 32);
TC_DEVICE_OP(jn, 2, real, bessel_j(in[0].integer, in[1].real), .rule = TC_RULE_APPROXIMATE, .budget = {64, 32, false},
             .integer_operands = 1 << 0);
TC_DEVICE_OP(yn, 2, real, bessel_y(in[0].integer, in[1].real), .rule = TC_RULE_APPROXIMATE, .budget = {64, 32, false},
             .integer_operands = 1 << 0);

const TcDeviceOp tc_device_special_ops[] = {
    {"exp10", &exp10_op},
    {"sinpi", &sinpi_op},
    {"cospi", &cospi_op},
    {"rcbrt", &rcbrt_op},
    {"rcp.approx", &rcp_approx_op},
    {"div.approx", &div_approx_op},
    {"hypot", &hypot_op},
    {"rhypot", &rhypot_op},
    {"norm3d", &norm3d_op},
    {"rnorm3d", &rnorm3d_op},
    {"norm4d", &norm4d_op},
    {"rnorm4d", &rnorm4d_op},
    {"lgamma", &lgamma_op},
    {"tgamma", &tgamma_op},
    {"erfinv", &erfinv_op},
    {"erfcinv", &erfcinv_op},
    {"erfcx", &erfcx_op},
    {"normcdf", &normcdf_op},
    {"normcdfinv", &normcdfinv_op},
    {"cyl_bessel_i0", &i0_op},
    {"cyl_bessel_i1", &i1_op},
    {"j0", &j0_op},
    {"j1", &j1_op},
    {"jn", &jn_op},
    {"y0", &y0_op},
    {"y1", &y1_op},
    {"yn", &yn_op},
    {NULL, NULL},
};
