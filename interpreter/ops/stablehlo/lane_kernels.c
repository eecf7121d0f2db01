// The lane op for each element-wise op of StableHLO on real numbers. Most are those of arith and math.
#include <math.h>

#include "interpreter/ops/device/device_ops.h"
#include "interpreter/ops/stablehlo/formula.h"

static const TcScalarType boolean = {.width = 1};

static bool overflows(const TcLaneTypes *types, const TcLane *in) {
  int64_t least = tc_int_canonical(types->operand.width, UINT64_C(1) << (types->operand.width - 1));
  return !types->operand.is_unsigned && in[0].integer == least && in[1].integer == -1;
}

// The results that are left open are XLA's.
static inline int quotient(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->integer = in[1].integer == 0 ? -1 : in[0].integer;
  if (in[1].integer == 0 || overflows(types, in)) return TC_POISON_UNSPECIFIED;
  if (types->operand.is_unsigned) {
    out->bits = tc_unsigned(types->operand, in[0].integer) / tc_unsigned(types->operand, in[1].integer);
  } else {
    out->integer = in[0].integer / in[1].integer;
  }
  return TC_FAULT_NONE;
}
TC_LANE_OP(quotient, 2, .rule = TC_RULE_INTEGER);

static inline int modulus(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int fault = quotient(types, in, out);
  out->bits = in[0].bits - out->bits * in[1].bits;
  return in[1].integer == 0 ? fault : TC_FAULT_NONE;
}
TC_LANE_OP(modulus, 2, .rule = TC_RULE_INTEGER);

static inline int integer_power(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (!types->operand.is_unsigned && in[1].integer < 0 && in[0].integer != 1 && in[0].integer != -1)
    return in[0].integer == 0 ? TC_POISON_UNSPECIFIED : TC_FAULT_NONE;
  out->bits = 1;
  uint64_t square = in[0].bits;
  for (uint64_t left = tc_unsigned(types->operand, in[1].integer); left > 0; left >>= 1, square *= square) {
    if (left & 1) out->bits *= square;
  }
  return TC_FAULT_NONE;
}
TC_LANE_OP(integer_power, 2, .rule = TC_RULE_INTEGER);

static bool shifts_all_out(const TcLaneTypes *types, const TcLane *in) {
  return tc_unsigned(types->operand, in[1].integer) >= (uint64_t)types->operand.width;
}

static uint64_t distance(const TcLaneTypes *types, const TcLane *in) {
  return shifts_all_out(types, in) ? 63 : tc_unsigned(types->operand, in[1].integer);
}

#define INTEGER .rule = TC_RULE_INTEGER
TC_DEVICE_OP(shift_left, 2, bits, shifts_all_out(types, in) ? 0 : in[0].bits << distance(types, in), INTEGER);
TC_DEVICE_OP(shift_right, 2, bits,
             shifts_all_out(types, in) ? 0 : tc_unsigned(types->operand, in[0].integer) >> distance(types, in),
             INTEGER);
TC_DEVICE_OP(shift_signed, 2, integer, in[0].integer >> distance(types, in), INTEGER);
TC_DEVICE_OP(flip, 1, bits, ~in[0].bits, INTEGER);
TC_DEVICE_OP(integer_negate, 1, bits, 0 - in[0].bits, INTEGER);
TC_DEVICE_OP(integer_size, 1, bits, in[0].integer < 0 ? 0 - in[0].bits : in[0].bits, INTEGER);
TC_DEVICE_OP(integer_sign, 1, integer, (in[0].integer > 0) - (in[0].integer < 0), INTEGER);
TC_DEVICE_OP(integer_truth, 1, integer, in[0].integer != 0, INTEGER);
TC_DEVICE_OP(signed_high, 2, integer, (int64_t)((__int128)in[0].integer * in[1].integer >> types->operand.width),
             INTEGER);

TC_DEVICE_OP(float_sign, 1, real, in[0].real == 0 || isnan(in[0].real) ? in[0].real : copysign(1, in[0].real),
             .rule = TC_RULE_STEP);
TC_DEVICE_OP(float_truth, 1, integer, in[0].real != 0, .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(is_plus_infinity, 1, integer, in[0].real == INFINITY, .rule = TC_RULE_TO_INTEGER);
TC_DEVICE_OP(is_minus_infinity, 1, integer, in[0].real == -INFINITY, .rule = TC_RULE_TO_INTEGER);

static inline int saturate(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int bits = types->result.width - !types->result.is_unsigned;
  uint64_t most = bits > 0 ? UINT64_MAX >> (64 - bits) : 0;
  double limit = ldexp(1, bits);
  double whole = trunc(in[0].real);
  if (whole < limit && whole >= (types->result.is_unsigned ? 0 : -limit)) {
    out->bits = whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
    return TC_FAULT_NONE;
  }
  out->bits = whole > 0 ? most : whole < 0 && !types->result.is_unsigned ? ~most : 0;
  return TC_POISON_UNSPECIFIED;
}
TC_LANE_OP(saturate, 1, .rule = TC_RULE_TO_INTEGER);

static int64_t total_order_key(TcLane lane) {
  return lane.integer < 0 ? lane.integer ^ INT64_MAX : lane.integer;
}

static inline int compare_totally(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int64_t a = total_order_key(in[0]);
  int64_t b = total_order_key(in[1]);
  const bool outcomes[] = {[TC_HLO_EQ] = a == b, [TC_HLO_NE] = a != b, [TC_HLO_GE] = a >= b,
                           [TC_HLO_GT] = a > b,  [TC_HLO_LE] = a <= b, [TC_HLO_LT] = a < b};
  out->integer = outcomes[types->predicate];
  return TC_FAULT_NONE;
}
TC_LANE_OP(compare_totally, 2, .rule = TC_RULE_TO_INTEGER);

enum { PRECISION_RADIX = 64 };

// The predicate holds the bits of the exponent and of the mantissa.
static inline int reduce_precision(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  const TcFloatFormat *format = types->operand.format;
  int exponent_bits = types->predicate / PRECISION_RADIX;
  int mantissa_bits = types->predicate % PRECISION_RADIX;
  double value = out->real = in[0].real;
  // A format with no mantissa has no NaN.
  if (isnan(value) && mantissa_bits == 0) out->real = INFINITY;
  if (!isfinite(value) || value == 0) return TC_FAULT_NONE;
  int exponent = ilogb(fmax(fabs(value), tc_float_smallest_normal(format)));
  double steps = ldexp(value, mantissa_bits - exponent);
  // With no mantissa, a tie goes to the even exponent.
  bool stays = mantissa_bits == 0 && fabs(steps) == 1.5 && (exponent + format->bias) % 2 == 0;
  if (mantissa_bits < format->fraction_bits)
    out->real = ldexp(stays ? trunc(steps) : nearbyint(steps), exponent - mantissa_bits);
  if (exponent_bits >= format->width - 1 - format->fraction_bits) return TC_FAULT_NONE;
  int bias = (1 << (exponent_bits - 1)) - 1;
  if (fabs(out->real) >= ldexp(1, bias + 1)) out->real = copysign(INFINITY, value);
  if (fabs(out->real) < ldexp(1, 1 - bias)) out->real = copysign(0, value);
  return TC_FAULT_NONE;
}
TC_LANE_OP(reduce_precision, 1, .rule = TC_RULE_STEP);

static inline int next_after(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  const TcFloatFormat *format = types->operand.format;
  double from = in[0].real;
  double to = in[1].real;
  if (from == to || isnan(from) || isnan(to)) {
    out->real = from == to ? to : NAN;
  } else if (from == 0) {
    out->real = copysign(tc_float_decode(format, 1), to);
  } else {
    uint64_t bits = tc_float_encode(format, tc_float_round(format, from, TC_ROUND_NEAREST_EVEN));
    out->real = tc_float_decode(format, (to > from) == (from > 0) ? bits + 1 : bits - 1);
  }
  return TC_FAULT_NONE;
}
TC_LANE_OP(next_after, 2, .rule = TC_RULE_STEP);

static const TcLaneOp *float_op(TcOpId id) {
  static const TcOpId borrowed[][2] = {
      {TC_OP_STABLEHLO_ADD, TC_OP_ARITH_ADDF},
      {TC_OP_STABLEHLO_SUBTRACT, TC_OP_ARITH_SUBF},
      {TC_OP_STABLEHLO_MULTIPLY, TC_OP_ARITH_MULF},
      {TC_OP_STABLEHLO_DIVIDE, TC_OP_ARITH_DIVF},
      {TC_OP_STABLEHLO_REMAINDER, TC_OP_ARITH_REMF},
      {TC_OP_STABLEHLO_MAXIMUM, TC_OP_ARITH_MAXIMUMF},
      {TC_OP_STABLEHLO_MINIMUM, TC_OP_ARITH_MINIMUMF},
      {TC_OP_STABLEHLO_NEGATE, TC_OP_ARITH_NEGF},
      {TC_OP_STABLEHLO_ABS, TC_OP_MATH_ABSF},
      {TC_OP_STABLEHLO_POWER, TC_OP_MATH_POWF},
      {TC_OP_STABLEHLO_ATAN2, TC_OP_MATH_ATAN2},
      {TC_OP_STABLEHLO_FMA, TC_OP_MATH_FMA},
      {TC_OP_STABLEHLO_CEIL, TC_OP_MATH_CEIL},
      {TC_OP_STABLEHLO_FLOOR, TC_OP_MATH_FLOOR},
      {TC_OP_STABLEHLO_ROUND_NEAREST_AFZ, TC_OP_MATH_ROUND},
      {TC_OP_STABLEHLO_ROUND_NEAREST_EVEN, TC_OP_MATH_ROUNDEVEN},
      {TC_OP_STABLEHLO_IS_FINITE, TC_OP_MATH_ISFINITE},
      {TC_OP_STABLEHLO_CBRT, TC_OP_MATH_CBRT},
      {TC_OP_STABLEHLO_SQRT, TC_OP_MATH_SQRT},
      {TC_OP_STABLEHLO_RSQRT, TC_OP_MATH_RSQRT},
      {TC_OP_STABLEHLO_EXPONENTIAL, TC_OP_MATH_EXP},
      {TC_OP_STABLEHLO_EXPONENTIAL_MINUS_ONE, TC_OP_MATH_EXPM1},
      {TC_OP_STABLEHLO_EXP2, TC_OP_MATH_EXP2},
      {TC_OP_STABLEHLO_LOG, TC_OP_MATH_LOG},
      {TC_OP_STABLEHLO_LOG2, TC_OP_MATH_LOG2},
      {TC_OP_STABLEHLO_LOG_PLUS_ONE, TC_OP_MATH_LOG1P},
      {TC_OP_STABLEHLO_SINE, TC_OP_MATH_SIN},
      {TC_OP_STABLEHLO_COSINE, TC_OP_MATH_COS},
      {TC_OP_STABLEHLO_TAN, TC_OP_MATH_TAN},
      {TC_OP_STABLEHLO_TANH, TC_OP_MATH_TANH},
      {TC_OP_CHLO_ACOS, TC_OP_MATH_ACOS},
      {TC_OP_CHLO_ACOSH, TC_OP_MATH_ACOSH},
      {TC_OP_CHLO_ASIN, TC_OP_MATH_ASIN},
      {TC_OP_CHLO_ASINH, TC_OP_MATH_ASINH},
      {TC_OP_CHLO_ATAN, TC_OP_MATH_ATAN},
      {TC_OP_CHLO_ATANH, TC_OP_MATH_ATANH},
      {TC_OP_CHLO_COSH, TC_OP_MATH_COSH},
      {TC_OP_CHLO_SINH, TC_OP_MATH_SINH},
      {TC_OP_CHLO_ERF, TC_OP_MATH_ERF},
      {TC_OP_CHLO_ERFC, TC_OP_MATH_ERFC},
      {TC_OP_CHLO_IS_INF, TC_OP_MATH_ISINF},
  };
  for (int i = 0; i < TC_COUNT(borrowed); i++) {
    if (borrowed[i][0] == id) return tc_lane_op(borrowed[i][1]);
  }
  switch (id) {
  case TC_OP_STABLEHLO_SIGN: return &float_sign_op;
  case TC_OP_CHLO_IS_POS_INF: return &is_plus_infinity_op;
  case TC_OP_CHLO_IS_NEG_INF: return &is_minus_infinity_op;
  case TC_OP_CHLO_NEXT_AFTER: return &next_after_op;
  default: return tc_special_function(id);
  }
}

static const TcLaneOp *integer_op(TcOpId id, TcScalarType type) {
  bool is_unsigned = type.is_unsigned || type.width == 1;
  switch (id) {
  case TC_OP_STABLEHLO_ADD: return tc_lane_op(type.width == 1 ? TC_OP_ARITH_ORI : TC_OP_ARITH_ADDI);
  case TC_OP_STABLEHLO_SUBTRACT: return tc_lane_op(TC_OP_ARITH_SUBI);
  case TC_OP_STABLEHLO_MULTIPLY: return tc_lane_op(TC_OP_ARITH_MULI);
  case TC_OP_STABLEHLO_MAXIMUM: return tc_lane_op(is_unsigned ? TC_OP_ARITH_MAXUI : TC_OP_ARITH_MAXSI);
  case TC_OP_STABLEHLO_MINIMUM: return tc_lane_op(is_unsigned ? TC_OP_ARITH_MINUI : TC_OP_ARITH_MINSI);
  case TC_OP_STABLEHLO_AND: return tc_lane_op(TC_OP_ARITH_ANDI);
  case TC_OP_STABLEHLO_OR: return tc_lane_op(TC_OP_ARITH_ORI);
  case TC_OP_STABLEHLO_XOR: return tc_lane_op(TC_OP_ARITH_XORI);
  case TC_OP_STABLEHLO_POPCNT: return tc_lane_op(TC_OP_MATH_CTPOP);
  case TC_OP_STABLEHLO_COUNT_LEADING_ZEROS: return tc_lane_op(TC_OP_MATH_CTLZ);
  case TC_OP_CHLO_MULHI: return is_unsigned ? tc_lane_op(TC_OP_TT_MULHIUI) : &signed_high_op;
  case TC_OP_STABLEHLO_DIVIDE: return &quotient_op;
  case TC_OP_STABLEHLO_REMAINDER: return &modulus_op;
  case TC_OP_STABLEHLO_POWER: return &integer_power_op;
  case TC_OP_STABLEHLO_SHIFT_LEFT: return &shift_left_op;
  case TC_OP_STABLEHLO_SHIFT_RIGHT_LOGICAL: return &shift_right_op;
  case TC_OP_STABLEHLO_SHIFT_RIGHT_ARITHMETIC: return &shift_signed_op;
  case TC_OP_STABLEHLO_NOT: return &flip_op;
  case TC_OP_STABLEHLO_NEGATE: return &integer_negate_op;
  case TC_OP_STABLEHLO_ABS: return &integer_size_op;
  case TC_OP_STABLEHLO_SIGN: return &integer_sign_op;
  default: return NULL;
  }
}

TcBorrowed tc_lane_kernel(TcOpId id, TcScalarType type) {
  const TcLaneOp *op = type.format ? float_op(id) : integer_op(id, type);
  return (TcBorrowed){op, {.operand = type, .result = op && op->rule == TC_RULE_TO_INTEGER ? boolean : type}};
}

TcBorrowed tc_comparison_kernel(TcHloDirection direction, bool is_total, TcScalarType type) {
  // As arith.cmpf and arith.cmpi number them, in the order of the directions.
  static const int of_floats[] = {1, 13, 3, 2, 5, 4};
  static const int of_signed[] = {0, 1, 5, 4, 3, 2};
  static const int of_unsigned[] = {0, 1, 9, 8, 7, 6};
  TcLaneTypes types = {.operand = type, .result = boolean, .predicate = (int)direction};
  if (type.format && is_total) return (TcBorrowed){&compare_totally_op, types};
  types.predicate = (type.format                           ? of_floats
                     : type.is_unsigned || type.width == 1 ? of_unsigned
                                                           : of_signed)[direction];
  return (TcBorrowed){tc_lane_op(type.format ? TC_OP_ARITH_CMPF : TC_OP_ARITH_CMPI), types};
}

static bool holds_all_of(const TcFloatFormat *wide, const TcFloatFormat *narrow) {
  return wide->specials == TC_SPECIALS_IEEE && wide->width > narrow->width && wide->largest >= narrow->largest &&
         wide->fraction_bits >= narrow->fraction_bits;
}

TcBorrowed tc_conversion_kernel(TcScalarType from, TcScalarType to) {
  TcLaneTypes types = {.operand = from, .result = to};
  bool is_unsigned = from.is_unsigned || from.width == 1;
  if (to.width == 1) return (TcBorrowed){from.format ? &float_truth_op : &integer_truth_op, types};
  if (from.format && !to.format) return (TcBorrowed){&saturate_op, types};
  TcOpId id = from.format ? (holds_all_of(to.format, from.format) ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF)
              : to.format ? (is_unsigned ? TC_OP_ARITH_UITOFP : TC_OP_ARITH_SITOFP)
                          : (is_unsigned ? TC_OP_ARITH_EXTUI : TC_OP_ARITH_EXTSI);
  return (TcBorrowed){tc_lane_op(id), types};
}

TcBorrowed tc_precision_kernel(int64_t exponent_bits, int64_t mantissa_bits, TcScalarType type) {
  int64_t most = PRECISION_RADIX - 1;
  int64_t both =
      (exponent_bits < most ? exponent_bits : most) * PRECISION_RADIX + (mantissa_bits < most ? mantissa_bits : most);
  return (TcBorrowed){&reduce_precision_op, {.operand = type, .result = type, .predicate = (int)both}};
}
