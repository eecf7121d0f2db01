#include "checker/inputs/fill.h"

#include <math.h>

// SplitMix64.
uint64_t tc_random_at(uint64_t seed, uint64_t position) {
  uint64_t bits = seed + (position + 1) * UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

int64_t tc_largest_integer(int width) {
  return (int64_t)((UINT64_C(1) << (width - 1)) - 1);
}

static int64_t within(uint64_t random, int64_t low, int64_t high) {
  return low + (int64_t)(random % (uint64_t)(high - low + 1));
}

static int64_t edge_integer(int width, uint64_t random) {
  int64_t largest = tc_largest_integer(width);
  int64_t half = INT64_C(1) << (width / 2);
  int64_t edges[] = {-largest - 1, -largest, -half, -2, -1, 0, 1, 2, width - 1, half - 1, half, largest - 1, largest};
  return edges[within(random, 0, TC_COUNT(edges) - 1)];
}

int64_t tc_fill_integer(TcIntegerFill fill, int width, uint64_t seed, int64_t position) {
  uint64_t random = tc_random_at(seed, (uint64_t)position);
  switch (fill) {
  case TC_INTEGERS_ANY: return (int64_t)random;
  case TC_INTEGERS_EDGES: return edge_integer(width, random);
  case TC_INTEGERS_SIGNED: return within(random, -100, 100);
  case TC_INTEGERS_POSITIVE: return within(random, 1, 30);
  case TC_INTEGERS_TINY: return within(random, 0, 3);
  case TC_INTEGERS_COUNTING: return position;
  case TC_INTEGERS_BITS: return within(random, 0, 1);
  default: return 0;
  }
}

double tc_large_float(const TcFloatFormat *format) {
  return sqrt(sqrt(format->largest));
}

static double special_float(const TcFloatFormat *format, uint64_t random) {
  double normal = tc_float_smallest_normal(format);
  double specials[] = {NAN, INFINITY, 0, 1, tc_large_float(format), normal, normal / 4};
  return specials[within(random, 0, TC_COUNT(specials) - 1)];
}

double tc_fill_float(TcFloatFill fill, const TcFloatFormat *format, uint64_t seed, int64_t position) {
  uint64_t random = tc_random_at(seed, (uint64_t)position);
  double fraction = (double)(random >> 11) * 0x1p-53;
  double sign = random & 1 ? -1 : 1;
  uint64_t choice = tc_random_at(random, 0);
  int spread = format->bias < 64 ? format->bias / 3 : 24;
  switch (fill) {
  case TC_FLOATS_POSITIVE: return 0.125 + 2 * fraction;
  case TC_FLOATS_NEGATIVE: return -0.125 - 2 * fraction;
  case TC_FLOATS_WHOLE: return (double)within(choice, -4, 4);
  case TC_FLOATS_HALVES: return sign * (double)within(choice, 0, 5) / 2;
  case TC_FLOATS_SPREAD: return sign * ldexp(1 + fraction, (int)within(choice, -spread, spread));
  case TC_FLOATS_SPECIAL: return sign * (choice % 4 ? special_float(format, choice / 4) : 2 * fraction);
  case TC_FLOATS_RARELY_SPECIAL: return sign * (choice % 32 ? 2 * fraction : special_float(format, choice / 32));
  case TC_FLOATS_LARGE_MEAN: return fmin(ldexp(1, format->fraction_bits / 2), format->largest / 2) + sign * fraction;
  case TC_FLOATS_NEARLY_EQUAL: return 1 + ldexp((double)within(choice, 0, 3), -format->fraction_bits);
  case TC_FLOATS_CONSTANT: return 0.25 + (double)(seed % 97) / 97;
  case TC_FLOATS_NAN_PAYLOADS: return choice % 4 ? sign * 2 * fraction : NAN;
  case TC_FLOATS_NEAR_LARGEST: return sign * format->largest * (1 - fraction / 2);
  default: return sign * 2 * fraction;
  }
}

int64_t tc_fill_float_bits(TcFloatFill fill, const TcFloatFormat *format, uint64_t seed, int64_t position) {
  double value = tc_fill_float(fill, format, seed, position);
  int64_t bits = tc_nearest_float_bits(format, value);
  if (fill != TC_FLOATS_NAN_PAYLOADS || !isnan(value) || format->specials != TC_SPECIALS_IEEE || format == &tc_tf32)
    return bits;
  // All ones is what NVIDIA's GPUs make. Each stays quiet, since a signalling one may be changed freely.
  uint64_t random = tc_random_at(~seed, (uint64_t)position);
  uint64_t payload = (random % 2 ? UINT64_MAX : random >> 2) & ((UINT64_C(1) << format->fraction_bits) - 1);
  return (int64_t)((uint64_t)bits | payload | (random >> 1 & 1) << (format->width - 1));
}

int64_t tc_nearest_float_bits(const TcFloatFormat *format, double value) {
  if (format->is_scale) value = fabs(value);
  if (isnan(value) && format->specials == TC_SPECIALS_NONE) value = 0;
  return (int64_t)tc_float_encode(format, tc_float_round(format, value, TC_ROUND_NEAREST_EVEN));
}
