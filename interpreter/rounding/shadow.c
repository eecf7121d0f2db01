// The arithmetic of error bounds.
#include "interpreter/rounding/shadow.h"

#include <float.h>
#include <math.h>

// What one operation in f64 may lose, twice over, since both programs' wide values carry it.
static const double wide_noise = DBL_EPSILON;

double tc_unit_roundoff(const TcFloatFormat *format) {
  return 0.5 / (double)(UINT64_C(1) << format->fraction_bits);
}

TcShadow tc_shadow_bounded(double wide, double error, double slack) {
  if (isnan(error)) error = INFINITY;
  if (isnan(slack)) slack = INFINITY;
  // An infinity or a NaN is either certain or not; it has no nearby values.
  if (!isfinite(wide) && isfinite(error)) error = slack = 0;
  double magnitude = isfinite(wide) ? fabs(wide) + error : 0;
  return (TcShadow){.wide = wide, .error = error, .slack = slack, .magnitude = magnitude, .flags = TC_SHADOW_KNOWN};
}

TcShadow tc_shadow_exact(double value) {
  return tc_shadow_bounded(value, 0, 0);
}

TcShadow tc_shadow_unbounded(double value) {
  TcShadow shadow = tc_shadow_bounded(value, INFINITY, INFINITY);
  shadow.flags |= TC_SHADOW_ANY_ZERO | TC_SHADOW_UNTRACKED;
  return shadow;
}

TcShadow tc_shadow_constant(const TcFloatFormat *format, double value) {
  // A constant with few significant bits, such as 0.5 or 384, was not rounded.
  int spare_bits = 52 - format->fraction_bits / 2;
  bool is_short = (tc_double_bits(value) & ((UINT64_C(1) << spare_bits) - 1)) == 0;
  return tc_shadow_bounded(value, 0, is_short ? 0 : 2 * tc_unit_roundoff(format) * fabs(value));
}

// An overflow is never certain: a fused or reordered sum, or a wider intermediate, may avoid it.
static TcShadow with_overflow(const TcFloatFormat *format, TcShadow value) {
  double limit = format->largest * (1 + tc_unit_roundoff(format) / 2);
  if (isfinite(value.wide) && fabs(value.wide) + value.error > limit) value.error = INFINITY;
  return value;
}

// Nothing avoids the overflow of a function's own result.
static TcShadow with_certain_overflow(const TcFloatFormat *format, TcShadow value) {
  bool is_certain = fabs(value.wide) - value.error > format->largest * (1 + 2 * tc_unit_roundoff(format));
  return is_certain ? tc_shadow_exact(tc_float_round(format, value.wide, TC_ROUND_NEAREST_EVEN))
                    : with_overflow(format, value);
}

TcShadow tc_shadow_round(const TcFloatFormat *format, TcShadow value) {
  if (!isfinite(value.wide)) return value;
  bool is_exact = value.error == 0 && tc_float_round(format, value.wide, TC_ROUND_NEAREST_EVEN) == value.wide;
  if (is_exact && (format != &tc_f64 || value.wide == 0)) return value;
  double size = fmax(fabs(value.wide) + value.error, tc_float_smallest_normal(format));
  double loss = fmax((tc_unit_roundoff(format) + wide_noise) * size, DBL_TRUE_MIN);
  TcShadow rounded = tc_shadow_bounded(value.wide, value.error + loss, value.slack + wide_noise * fabs(value.wide));
  rounded.flags |= value.flags;
  return with_overflow(format, rounded);
}

TcShadow tc_shadow_approximate(const TcFloatFormat *format, TcShadow value, TcBudget budget) {
  if (!isfinite(value.wide)) return value;
  double ulp = 2 * tc_unit_roundoff(format);
  // Approximate instructions flush subnormals to zero.
  double loss = (budget.ulps * fabs(value.wide) + budget.absolute) * ulp + tc_float_smallest_normal(format);
  double slack = budget.is_shared ? 4 * wide_noise * (fabs(value.wide) + budget.absolute) : loss;
  TcShadow approximate =
      tc_shadow_bounded(value.wide, value.error * (1 + budget.ulps * ulp) + loss, value.slack + slack);
  approximate.flags |= value.flags;
  return with_certain_overflow(format, approximate);
}

// Whatever the order, a sum of n terms is within (n - 1) * u * (the total of their sizes) of the true one. The
// operands' errors hold that bound for their own terms, so only the cross terms are new.
TcShadow tc_shadow_add(const TcFloatFormat *format, TcShadow a, TcShadow b) {
  bool adds_zero = (a.wide == 0 && a.magnitude == 0) || (b.wide == 0 && b.magnitude == 0);
  double cross = adds_zero ? 0 : (b.additions + 1.0) * a.magnitude + (a.additions + 1.0) * b.magnitude;
  double roundoff = tc_unit_roundoff(format) + wide_noise;
  TcShadow sum =
      tc_shadow_bounded(a.wide + b.wide, a.error + b.error + roundoff * cross, a.slack + b.slack + wide_noise * cross);
  sum.magnitude = a.magnitude + b.magnitude;
  // Some order of the finite terms may overflow, even beside an infinite one.
  if (!adds_zero && !isnan(sum.wide) && sum.magnitude > format->largest * (1 + roundoff / 2)) sum.error = INFINITY;
  sum.additions = a.additions + b.additions + !adds_zero;
  sum.flags |= TC_SHADOW_ANY_ZERO;
  return with_overflow(format, sum);
}

// How far a product can move when its factors move by so much. An exact factor adds nothing, even beside infinity.
// A factor that may be infinite makes NaN of a zero.
static double product_spread(double a, double a_spread, double b, double b_spread) {
  if (isinf(a_spread) || isinf(b_spread)) return INFINITY;
  double spread = a_spread == 0 || b_spread == 0 ? 0 : a_spread * b_spread;
  if (b_spread != 0 && a != 0) spread += fabs(a) * b_spread;
  if (a_spread != 0 && b != 0) spread += fabs(b) * a_spread;
  return spread;
}

static bool has_certain_sign(TcShadow value) {
  return value.error == 0 || fabs(value.wide) > value.error;
}

static TcShadow finish_product(const TcFloatFormat *format, TcShadow product, TcShadow a, TcShadow b) {
  if (!isfinite(a.wide) || !isfinite(b.wide)) {
    bool is_nan_anyway = (isnan(a.wide) && a.error == 0) || (isnan(b.wide) && b.error == 0);
    bool is_certain = is_nan_anyway || (has_certain_sign(a) && has_certain_sign(b));
    product = is_certain ? tc_shadow_exact(product.wide) : tc_shadow_unbounded(product.wide);
  }
  // In f64 the wide value itself may overflow, where a fused sum would not.
  if (isfinite(a.wide) && isfinite(b.wide) && isinf(product.wide)) product = tc_shadow_unbounded(product.wide);
  if (a.wide == 0 || !has_certain_sign(a)) product.flags |= a.flags & TC_SHADOW_ANY_ZERO;
  if (b.wide == 0 || !has_certain_sign(b)) product.flags |= b.flags & TC_SHADOW_ANY_ZERO;
  return tc_shadow_round(format, product);
}

static TcShadow as_factor(TcShadow value) {
  if (value.gain > 0) return value;
  double size = value.wide == 0 || !isfinite(value.wide) ? 1 : fabs(value.wide);
  value.gain = (float)fmax(size, 1);
  value.loss = (float)fmax(1 / size, 1);
  return value;
}

// An exact product has no error, yet another order may round at each of its factors that is no power of two. Each of
// those at least triples the odd part of its significand.
static double roundings_avoided(TcShadow value) {
  if (value.gain == 0 || value.error != 0 || !isnormal(value.wide)) return 0;
  uint64_t significand = (uint64_t)ldexp(frexp(fabs(value.wide), &(int){0}), DBL_MANT_DIG);
  int factors = 0;
  for (uint64_t odd = significand >> __builtin_ctzll(significand); odd >= 3; odd /= 3) factors++;
  return factors > 1 ? factors - 1 : 0;
}

// With three factors or more, another order may round, overflow or underflow on the way where this one did not.
static TcShadow in_any_order(const TcFloatFormat *format, TcShadow product, TcShadow a, TcShadow b) {
  bool has_one_order = a.gain == 0 && b.gain == 0;
  if (!has_one_order && product.error > 0 && isfinite(product.wide)) {
    product.error += (roundings_avoided(a) + roundings_avoided(b)) * tc_unit_roundoff(format) * fabs(product.wide);
    product.magnitude = fabs(product.wide) + product.error;
  }
  a = as_factor(a);
  b = as_factor(b);
  product.gain = a.gain * b.gain;
  product.loss = a.loss * b.loss;
  if (has_one_order || isnan(product.wide)) return product;
  double normal = tc_float_smallest_normal(format);
  bool may_underflow = product.loss * normal > 1;
  if (isinf(product.wide) ? may_underflow : product.gain > format->largest) {
    product.error = INFINITY;
  } else if (may_underflow && product.wide != 0) {
    product.error += 2 * tc_unit_roundoff(format) * normal * product.gain;
    product.magnitude = fabs(product.wide) + product.error;
  }
  return product;
}

TcShadow tc_shadow_multiply(const TcFloatFormat *format, TcShadow a, TcShadow b) {
  double error = product_spread(a.wide, a.error, b.wide, b.error);
  TcShadow product = tc_shadow_bounded(a.wide * b.wide, error, product_spread(a.wide, a.slack, b.wide, b.slack));
  return in_any_order(format, finish_product(format, product, a, b), a, b);
}

static double quotient_spread(double quotient, double a_spread, double b, double b_spread) {
  if (a_spread == 0 && b_spread == 0) return 0;
  return b_spread >= fabs(b) ? INFINITY : (a_spread + fabs(quotient) * b_spread) / (fabs(b) - b_spread);
}

TcShadow tc_shadow_divide(const TcFloatFormat *format, TcShadow a, TcShadow b, TcBudget budget) {
  double wide = a.wide / b.wide;
  if (b.wide == 0 && b.error == 0 && has_certain_sign(a)) return tc_shadow_exact(wide);
  TcShadow quotient = tc_shadow_bounded(wide, quotient_spread(wide, a.error, b.wide, b.error),
                                        quotient_spread(wide, a.slack, b.wide, b.slack));
  quotient = finish_product(format, quotient, a, b);
  return wide == 0 && quotient.error == 0 ? quotient : tc_shadow_approximate(format, quotient, budget);
}

bool tc_shadow_sum_of_products(const TcFloatFormat *format, const TcFloatFormat *sum_format, double ulps,
                               const TcShadow *a, const TcShadow *b, int64_t count, TcShadow *sum) {
  double wide = 0;
  double wide_size = 0;
  double size = 0;
  double error = 0;
  double slack = 0;
  uint32_t terms = 0;
  for (int64_t i = 0; i < count; i++) {
    double a_size = fabs(a[i].wide);
    double b_size = fabs(b[i].wide);
    double spread = a_size * b[i].error + (b_size + b[i].error) * a[i].error;
    wide += a[i].wide * b[i].wide;
    wide_size += a_size * b_size;
    size += a_size * b_size + spread;
    error += spread;
    slack += a_size * b[i].slack + (b_size + b[i].slack) * a[i].slack;
    terms += a_size * b_size + spread != 0;
  }
  // Deep in a model the factors are ordinary, and only their bounds have overflowed.
  if (wide_size < format->largest / 2 && !(size < 4 * sum_format->largest)) {
    *sum = tc_shadow_bounded(wide, INFINITY, slack + terms * wide_noise * size);
    sum->additions = terms - 1;
    return true;
  }
  if (!(size < format->largest / 2) || !isfinite(slack)) return false;

  double smallest = terms * tc_float_smallest_normal(format);
  double approximation = ulps > 0 ? ulps * 2 * tc_unit_roundoff(&tc_f32) * size + smallest : 0;
  error += approximation + (tc_unit_roundoff(format) + wide_noise) * (size + smallest);
  size += error;
  uint32_t additions = terms > 0 ? terms - 1 : 0;
  error += additions * (tc_unit_roundoff(sum_format) + wide_noise) * size;
  *sum = tc_shadow_bounded(wide, error, slack + approximation + terms * wide_noise * size);
  sum->magnitude = size;
  sum->additions = additions;
  return true;
}
