// Rounding results to their format.
#include <math.h>

#include "interpreter/values/lanewise.h"

// Adding a large power of two pushes the unwanted bits off the end of a double, rounding as the format does.
static inline void round_to_ieee(const TcFloatFormat *format, TcLane *lanes, int64_t count) {
  const uint64_t exponent_bits = tc_double_bits(INFINITY);
  const uint64_t raise = (uint64_t)(52 - format->fraction_bits) << 52;
  const double smallest = tc_float_smallest_normal(format);
  const double largest = format->largest;
  for (int64_t i = 0; i < count; i++) {
    double value = lanes[i].real;
    double size = fabs(value) < 2 * largest ? fabs(value) : 2 * largest;
    double pusher = tc_double_from_bits((tc_double_bits(size > smallest ? size : smallest) & exponent_bits) + raise);
    double rounded = (size + pusher) - pusher;
    rounded = copysign(rounded > largest ? INFINITY : rounded, value);
    lanes[i].real = isnan(value) ? NAN : rounded;
  }
}

TC_VECTORISED static void round_lanes(const TcFloatFormat *format, TcLane *lanes, int64_t count) {
  if (format == &tc_f32) {
    for (int64_t i = 0; i < count; i++) lanes[i].real = tc_round_to_f32(lanes[i].real);
  } else if (format == &tc_f64) {
    for (int64_t i = 0; i < count; i++) lanes[i].real = isnan(lanes[i].real) ? NAN : lanes[i].real;
  } else if (format->specials == TC_SPECIALS_IEEE) {
    round_to_ieee(format, lanes, count);
  } else {
    for (int64_t i = 0; i < count; i++) lanes[i].real = tc_float_round(format, lanes[i].real, TC_ROUND_NEAREST_EVEN);
  }
}

void tc_round_lanes(const TcFloatFormat *format, TcLane *lanes, int64_t count) {
  round_lanes(format, lanes, count);
}

double tc_fused_multiply_add(const TcFloatFormat *format, double a, double b, double c) {
  if (format == &tc_f64) return fma(a, b, c);
  // The product of narrower floats is exact. Rounding the sum to odd keeps the second rounding from going astray.
  double product = a * b;
  double sum = product + c;
  double from_c = sum - product;
  double lost = (product - (sum - from_c)) + (c - from_c);
  uint64_t bits = tc_double_bits(sum);
  if (lost == 0 || !isfinite(sum) || (bits & 1)) return sum;
  return tc_double_from_bits((lost > 0) == (sum > 0) ? bits + 1 : bits - 1);
}
