// The float formats, and conversion between their bits and doubles. A double holds every value of each exactly.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"

typedef enum TcSpecialValues {
  TC_SPECIALS_IEEE,           // Infinities, and NaNs with payloads.
  TC_SPECIALS_NAN_ALL_ONES,   // No infinity; exponent and fraction all ones is NaN.
  TC_SPECIALS_NAN_MINUS_ZERO, // No infinity; the bits of -0 are NaN.
  TC_SPECIALS_NONE,
} TcSpecialValues;

typedef struct TcFloatFormat {
  const char *name;
  int width;
  int fraction_bits;
  int bias;
  TcSpecialValues specials;
  double largest;
  bool is_scale; // An exponent alone: no sign, no zero.
} TcFloatFormat;

typedef enum TcRounding {
  TC_ROUND_NEAREST_EVEN,
  TC_ROUND_DOWN,
  TC_ROUND_UP,
  TC_ROUND_TOWARD_ZERO,
  TC_ROUND_NEAREST_AWAY,
} TcRounding;

static inline bool tc_rounding_is_directed(TcRounding rounding) {
  return rounding != TC_ROUND_NEAREST_EVEN && rounding != TC_ROUND_NEAREST_AWAY;
}

extern const TcFloatFormat tc_f64, tc_f32, tc_tf32, tc_f16, tc_bf16, tc_f8e5m2, tc_f8e4m3fn, tc_f8e8m0fnu, tc_f4e2m1fn;

// NULL if no format has this name.
const TcFloatFormat *tc_float_format_named(TcSpan name);

// Exact. A NaN keeps its sign and payload, so encoding it gives the same bits back.
double tc_float_decode(const TcFloatFormat *format, uint64_t bits);
// The bits of a value that the format holds, such as a result of tc_float_round.
uint64_t tc_float_encode(const TcFloatFormat *format, double value);

// Rounds once. Overflow gives infinity, or NaN in a format without one, or the largest value in a format with neither.
// Every NaN becomes the positive quiet one.
double tc_float_round(const TcFloatFormat *format, double value, TcRounding rounding);

double tc_float_smallest_normal(const TcFloatFormat *format);

static inline uint64_t tc_double_bits(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static inline double tc_double_from_bits(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
