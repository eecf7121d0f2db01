// The numbers that generated arrays hold. Each depends on a seed and its position alone, so that an array keeps its
// contents as it grows.
#pragma once

#include "ir/array.h"

// From the most telling to the most likely to be valid as an index, a divisor or a lock.
typedef enum TcIntegerFill {
  TC_INTEGERS_ANY,
  TC_INTEGERS_EDGES,
  TC_INTEGERS_SIGNED, // The ordinary ones.
  TC_INTEGERS_POSITIVE,
  TC_INTEGERS_TINY,
  TC_INTEGERS_COUNTING,
  TC_INTEGERS_BITS,
  TC_INTEGERS_ZERO,
  TC_INTEGER_FILL_COUNT,
} TcIntegerFill;

typedef enum TcFloatFill {
  TC_FLOATS_ORDINARY,
  TC_FLOATS_POSITIVE,
  TC_FLOATS_WHOLE,
  TC_FLOATS_HALVES, // With both zeros: ties, and the edges of rounding to an integer.
  TC_FLOATS_NEGATIVE,
  TC_FLOATS_SPREAD, // Over many powers of two.
  TC_FLOATS_SPECIAL,
  TC_FLOATS_RARELY_SPECIAL, // So that most rows and sums stay finite.
  TC_FLOATS_LARGE_MEAN,
  TC_FLOATS_NEARLY_EQUAL,
  TC_FLOATS_CONSTANT,
  TC_FLOATS_NAN_PAYLOADS,
  TC_FLOATS_NEAR_LARGEST,
  TC_FLOAT_FILL_COUNT,
  // On these, correct programs lose all their digits too.
  TC_FIRST_EXTREME_FILL = TC_FLOATS_LARGE_MEAN,
} TcFloatFill;

uint64_t tc_random_at(uint64_t seed, uint64_t position);
int64_t tc_fill_integer(TcIntegerFill fill, int width, uint64_t seed, int64_t position);
double tc_fill_float(TcFloatFill fill, const TcFloatFormat *format, uint64_t seed, int64_t position);
// The same, with the payloads of NaNs.
int64_t tc_fill_float_bits(TcFloatFill fill, const TcFloatFormat *format, uint64_t seed, int64_t position);
// The bits of the nearest value that the format holds.
int64_t tc_nearest_float_bits(const TcFloatFormat *format, double value);
// Sums of products of these do not overflow, which they would in some orders and not in others.
double tc_large_float(const TcFloatFormat *format);
int64_t tc_largest_integer(int width);
