#include "ir/float_format.h"

#include <float.h>
#include <math.h>

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };

const TcFloatFormat tc_f64 = {"f64", 64, 52, 1023, TC_SPECIALS_IEEE, DBL_MAX, false};
const TcFloatFormat tc_f32 = {"f32", 32, 23, 127, TC_SPECIALS_IEEE, FLT_MAX, false};
const TcFloatFormat tc_tf32 = {"tf32", 19, 10, 127, TC_SPECIALS_IEEE, 0x1.ffcp127, false};
const TcFloatFormat tc_f16 = {"f16", 16, 10, 15, TC_SPECIALS_IEEE, 65504, false};
const TcFloatFormat tc_bf16 = {"bf16", 16, 7, 127, TC_SPECIALS_IEEE, 0x1.fep127, false};
const TcFloatFormat tc_f8e5m2 = {"f8E5M2", 8, 2, 15, TC_SPECIALS_IEEE, 57344, false};
const TcFloatFormat tc_f8e4m3fn = {"f8E4M3FN", 8, 3, 7, TC_SPECIALS_NAN_ALL_ONES, 448, false};
const TcFloatFormat tc_f8e8m0fnu = {"f8E8M0FNU", 8, 0, 127, TC_SPECIALS_NAN_ALL_ONES, 0x1p127, true};
const TcFloatFormat tc_f4e2m1fn = {"f4E2M1FN", 4, 1, 1, TC_SPECIALS_NONE, 6, false};
static const TcFloatFormat f8e4m3 = {"f8E4M3", 8, 3, 7, TC_SPECIALS_IEEE, 240, false};
static const TcFloatFormat f8e3m4 = {"f8E3M4", 8, 4, 3, TC_SPECIALS_IEEE, 15.5, false};
static const TcFloatFormat f8e5m2fnuz = {"f8E5M2FNUZ", 8, 2, 16, TC_SPECIALS_NAN_MINUS_ZERO, 57344, false};
static const TcFloatFormat f8e4m3fnuz = {"f8E4M3FNUZ", 8, 3, 8, TC_SPECIALS_NAN_MINUS_ZERO, 240, false};
static const TcFloatFormat f8e4m3b11fnuz = {"f8E4M3B11FNUZ", 8, 3, 11, TC_SPECIALS_NAN_MINUS_ZERO, 30, false};
static const TcFloatFormat f6e2m3fn = {"f6E2M3FN", 6, 3, 1, TC_SPECIALS_NONE, 7.5, false};
static const TcFloatFormat f6e3m2fn = {"f6E3M2FN", 6, 2, 3, TC_SPECIALS_NONE, 28, false};

static const TcFloatFormat *const formats[] = {
    &tc_f32,      &tc_f16, &tc_bf16, &tc_f64,     &tc_tf32,    &tc_f8e5m2,     &tc_f8e4m3fn, &tc_f8e8m0fnu,
    &tc_f4e2m1fn, &f8e4m3, &f8e3m4,  &f8e5m2fnuz, &f8e4m3fnuz, &f8e4m3b11fnuz, &f6e2m3fn,    &f6e3m2fn,
};

const TcFloatFormat *tc_float_format_named(TcSpan name) {
  for (int i = 0; i < TC_COUNT(formats); i++) {
    if (tc_span_is(name, formats[i]->name)) return formats[i];
  }
  return NULL;
}

static uint64_t low_bits(int count) {
  return (UINT64_C(1) << count) - 1;
}

static double power_of_two(int exponent) {
  return tc_double_from_bits((uint64_t)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS);
}

static int exponent_of(double value) {
  return (int)(tc_double_bits(value) >> DOUBLE_FRACTION_BITS & 0x7FF) - DOUBLE_BIAS;
}

static int smallest_exponent(const TcFloatFormat *format) {
  return format->is_scale ? -format->bias : 1 - format->bias;
}

static uint64_t sign_bit(const TcFloatFormat *format) {
  return UINT64_C(1) << (format->width - 1);
}

static uint64_t infinity_bits(const TcFloatFormat *format) {
  return (sign_bit(format) - 1) & ~low_bits(format->fraction_bits);
}

double tc_float_smallest_normal(const TcFloatFormat *format) {
  return power_of_two(smallest_exponent(format));
}

static double decode_magnitude(const TcFloatFormat *format, uint64_t bits) {
  uint64_t fraction = bits & low_bits(format->fraction_bits);
  if (format->specials == TC_SPECIALS_IEEE && bits >= infinity_bits(format)) {
    return tc_double_from_bits(tc_double_bits(INFINITY) | fraction << (DOUBLE_FRACTION_BITS - format->fraction_bits));
  }
  if (format->specials == TC_SPECIALS_NAN_ALL_ONES && bits == sign_bit(format) - 1) return NAN;

  int exponent = (int)(bits >> format->fraction_bits);
  if (exponent == 0) return (double)fraction * power_of_two(smallest_exponent(format) - format->fraction_bits);
  uint64_t significand = fraction | UINT64_C(1) << format->fraction_bits;
  return (double)significand * power_of_two(exponent - format->bias - format->fraction_bits);
}

double tc_float_decode(const TcFloatFormat *format, uint64_t bits) {
  if (format == &tc_f64) return tc_double_from_bits(bits);
  bits &= low_bits(format->width);
  if (format->is_scale) return bits == low_bits(format->width) ? NAN : power_of_two((int)bits - format->bias);
  if (format->specials == TC_SPECIALS_NAN_MINUS_ZERO && bits == sign_bit(format)) return NAN;
  return copysign(decode_magnitude(format, bits & (sign_bit(format) - 1)), bits & sign_bit(format) ? -1 : 1);
}

static uint64_t encode_nan(const TcFloatFormat *format, double nan) {
  if (format->specials == TC_SPECIALS_NAN_MINUS_ZERO) return sign_bit(format);
  if (format->specials != TC_SPECIALS_IEEE) return sign_bit(format) - 1;
  uint64_t payload =
      (tc_double_bits(nan) & low_bits(DOUBLE_FRACTION_BITS)) >> (DOUBLE_FRACTION_BITS - format->fraction_bits);
  return infinity_bits(format) | (payload ? payload : UINT64_C(1) << (format->fraction_bits - 1));
}

uint64_t tc_float_encode(const TcFloatFormat *format, double value) {
  if (format == &tc_f64) return tc_double_bits(value);
  if (format->is_scale) return isnan(value) ? low_bits(format->width) : (uint64_t)(exponent_of(value) + format->bias);

  uint64_t sign = signbit(value) ? sign_bit(format) : 0;
  if (isnan(value)) return sign | encode_nan(format, value);
  if (isinf(value)) return sign | infinity_bits(format);
  if (value == 0) return format->specials == TC_SPECIALS_NAN_MINUS_ZERO ? 0 : sign;

  int exponent = exponent_of(value);
  if (exponent < smallest_exponent(format)) exponent = smallest_exponent(format);
  // The significand's leading one carries into the exponent field, so subnormals need no case of their own.
  uint64_t significand = (uint64_t)(fabs(value) * power_of_two(format->fraction_bits - exponent));
  return sign | (((uint64_t)(exponent + format->bias - 1) << format->fraction_bits) + significand);
}

static double round_to_integer(double value, TcRounding rounding) {
  switch (rounding) {
  case TC_ROUND_DOWN: return floor(value);
  case TC_ROUND_UP: return ceil(value);
  case TC_ROUND_TOWARD_ZERO: return trunc(value);
  case TC_ROUND_NEAREST_AWAY: return round(value);
  default: return rint(value);
  }
}

static double overflow(const TcFloatFormat *format, double value, TcRounding rounding) {
  bool rounds_inward = rounding == TC_ROUND_TOWARD_ZERO || rounding == (value < 0 ? TC_ROUND_UP : TC_ROUND_DOWN);
  if (format->specials == TC_SPECIALS_NONE || (rounds_inward && !isinf(value))) return copysign(format->largest, value);
  return format->specials == TC_SPECIALS_IEEE ? copysign(INFINITY, value) : NAN;
}

double tc_float_round(const TcFloatFormat *format, double value, TcRounding rounding) {
  if (isnan(value)) return format->specials == TC_SPECIALS_NONE ? 0 : NAN;
  if (format == &tc_f64) return value;
  if (format->is_scale && value <= 0) return NAN;
  if (fabs(value) > 2 * format->largest) return overflow(format, value, rounding);

  int exponent = exponent_of(value);
  if (exponent < smallest_exponent(format)) exponent = smallest_exponent(format);
  int last_place = exponent - format->fraction_bits;
  double rounded = round_to_integer(value * power_of_two(-last_place), rounding) * power_of_two(last_place);

  if (fabs(rounded) > format->largest) return overflow(format, value, rounding);
  if (rounded == 0 && format->is_scale) return tc_float_smallest_normal(format);
  if (rounded == 0 && format->specials == TC_SPECIALS_NAN_MINUS_ZERO) return 0;
  return rounded;
}
