// The float functions of libdevice and PTX whose results IEEE 754 or NVIDIA fixes to the bit, so libm may give them.
#include <math.h>

#include "interpreter/ops/device/device_ops.h"

static double round_to_whole(double value, TcRounding rounding) {
  switch (rounding) {
  case TC_ROUND_DOWN: return floor(value);
  case TC_ROUND_UP: return ceil(value);
  case TC_ROUND_TOWARD_ZERO: return trunc(value);
  case TC_ROUND_NEAREST_AWAY: return round(value);
  default: return nearbyint(value);
  }
}

// Saturates. A NaN gives 0 if both types are narrower than 64 bits, and else the top bit alone.
static uint64_t to_integer(const TcLaneTypes *types, double value, bool is_signed) {
  uint64_t top_bit = UINT64_C(1) << (types->result.width - 1);
  if (isnan(value)) return types->operand.width < 64 && types->result.width < 64 ? 0 : top_bit;
  double whole = round_to_whole(value, types->rounding);
  if (!is_signed) return whole <= 0 ? 0 : whole >= 2 * (double)top_bit ? UINT64_MAX : (uint64_t)whole;
  return whole <= -(double)top_bit ? top_bit : whole >= (double)top_bit ? top_bit - 1 : (uint64_t)(int64_t)whole;
}

static int64_t exponent_of(double value) {
  if (isnan(value) || value == 0) return INT32_MIN;
  return isinf(value) ? INT32_MAX : ilogb(value);
}

static double next_after(const TcLaneTypes *types, double from, double towards) {
  return types->operand.width == 32 ? nextafterf((float)from, (float)towards) : nextafter(from, towards);
}

static double flush(const TcLaneTypes *types, double value) {
  return fabs(value) < tc_float_smallest_normal(types->operand.format) ? copysign(0, value) : value;
}

TC_DEVICE_OP(to_signed, 1, bits, to_integer(types, in[0].real, true), .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(to_unsigned, 1, bits, to_integer(types, in[0].real, false), .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(to_whole, 1, real, round_to_whole(in[0].real, types->rounding), .rule = TC_RULE_STEP);
TC_DEVICE_OP(to_tf32, 1, real, tc_float_round(&tc_tf32, in[0].real, types->rounding), .rule = TC_RULE_STEP);
TC_DEVICE_OP(high_word, 1, bits, in[0].bits >> 32, .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(low_word, 1, bits, in[0].bits, .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(from_words, 2, bits, in[0].bits << 32 | (uint32_t)in[1].bits, .rule = TC_RULE_FROM_INTEGER,
             .keeps_bits = true);
TC_DEVICE_OP(sign_bit, 1, bits, in[0].bits >> 63, .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(ilogb, 1, integer, exponent_of(in[0].real), .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(logb, 1, real, logb(in[0].real), .rule = TC_RULE_STEP);
TC_DEVICE_OP(ldexp, 2, real, ldexp(in[0].real, (int)in[1].integer), .rule = TC_RULE_ROUNDED,
             .integer_operands = 1 << 1);
TC_DEVICE_OP(remainder, 2, real, remainder(in[0].real, in[1].real), .rule = TC_RULE_STEP);
TC_DEVICE_OP(fdim, 2, real, fdim(in[0].real, in[1].real), .rule = TC_RULE_ROUNDED);
TC_DEVICE_OP(nextafter, 2, real, next_after(types, in[0].real, in[1].real), .rule = TC_RULE_STEP);
TC_DEVICE_OP(reciprocal, 1, real, 1 / in[0].real, .rule = TC_RULE_ROUNDED);
TC_DEVICE_OP(saturate, 1, real, in[0].real > 0 ? fmin(in[0].real, 1) : 0, .rule = TC_RULE_EXACT);
TC_DEVICE_OP(relu, 1, real, in[0].real <= 0 ? 0 : in[0].real, .rule = TC_RULE_EXACT);
TC_DEVICE_OP(flush, 1, real, flush(types, in[0].real), .rule = TC_RULE_EXACT);

const TcDeviceOp tc_device_float_ops[] = {
    {"to_signed", &to_signed_op},
    {"to_unsigned", &to_unsigned_op},
    {"to_whole", &to_whole_op},
    {"to_tf32", &to_tf32_op},
    {"double2hiint", &high_word_op},
    {"double2loint", &low_word_op},
    {"hiloint2double", &from_words_op},
    {"signbit", &sign_bit_op},
    {"ilogb", &ilogb_op},
    {"logb", &logb_op},
    {"ldexp", &ldexp_op},
    {"remainder", &remainder_op},
    {"fdim", &fdim_op},
    {"nextafter", &nextafter_op},
    {"rcp", &reciprocal_op},
    {"saturate", &saturate_op},
    {"relu", &relu_op},
    {"flush", &flush_op},
    {NULL, NULL},
};
