// Conversions to, from and between floats.
#include <math.h>

#include "interpreter/values/lanewise.h"

static inline int widen(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real;
  return TC_FAULT_NONE;
}
TC_LANE_OP(widen, 1, .rule = TC_RULE_EXACT);

static inline int narrow(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real;
  return TC_FAULT_NONE;
}
TC_LANE_OP(narrow, 1, .rule = TC_RULE_ROUNDED);

static inline double power_of(TcLane scale) {
  return tc_float_round(&tc_f8e8m0fnu, fabs(scale.real), TC_ROUND_TOWARD_ZERO);
}

static inline int scaling_extf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real * power_of(in[1]);
  return TC_FAULT_NONE;
}
TC_LANE_OP(scaling_extf, 2, .rule = TC_RULE_ROUNDED);

static inline int scaling_truncf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real / power_of(in[1]);
  return TC_FAULT_NONE;
}
TC_LANE_OP(scaling_truncf, 2, .rule = TC_RULE_ROUNDED);

// Bits that f64 cannot hold are gathered into one, so that rounding on to a narrower format rounds only once.
static inline double magnitude_to_double(const TcLaneTypes *types, uint64_t magnitude) {
  const uint64_t lost = (1 << 11) - 1;
  if (magnitude >> 53 == 0 || types->result.format == &tc_f64) return (double)magnitude;
  return (double)((magnitude & ~lost) | (magnitude & lost ? lost + 1 : 0));
}

static inline int sitofp(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int64_t value = tc_signed(types->operand, in[0].integer);
  out->real =
      value < 0 ? -magnitude_to_double(types, 0 - (uint64_t)value) : magnitude_to_double(types, (uint64_t)value);
  return TC_FAULT_NONE;
}
TC_LANE_OP(sitofp, 1, .rule = TC_RULE_FROM_INTEGER);

static inline int uitofp(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->real = magnitude_to_double(types, tc_unsigned(types->operand, in[0].integer));
  bool is_negative = tc_signed(types->operand, in[0].integer) < 0;
  return (types->flags & TC_NON_NEGATIVE) && is_negative ? TC_POISON_BROKEN_PROMISE : TC_FAULT_NONE;
}
TC_LANE_OP(uitofp, 1, .rule = TC_RULE_FROM_INTEGER);

static inline int fptosi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  double whole = trunc(in[0].real);
  double half_range = (double)(UINT64_C(1) << (types->result.width - 1));
  if (!(whole >= -half_range && whole < half_range)) return TC_POISON_OUT_OF_RANGE;
  out->integer = (int64_t)whole;
  return TC_FAULT_NONE;
}
TC_LANE_OP(fptosi, 1, .rule = TC_RULE_TO_INTEGER);

static inline int fptoui(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  double whole = trunc(in[0].real);
  double half_range = (double)(UINT64_C(1) << (types->result.width - 1));
  if (!(whole >= 0 && whole < 2 * half_range)) return TC_POISON_OUT_OF_RANGE;
  out->bits = (uint64_t)whole;
  return TC_FAULT_NONE;
}
TC_LANE_OP(fptoui, 1, .rule = TC_RULE_TO_INTEGER);

static inline int bitcast(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  *out = tc_lane_from_bits(types->result, tc_lane_to_bits(types->operand, in[0]));
  return TC_FAULT_NONE;
}
TC_LANE_OP(bitcast, 1, .rule = TC_RULE_BITCAST, .keeps_bits = true);

static const TcOpMeaning ops[] = {
    {TC_OP_ARITH_EXTF, .lanewise = &widen_op},
    {TC_OP_ARITH_TRUNCF, .lanewise = &narrow_op},
    {TC_OP_ARITH_SCALING_EXTF, .lanewise = &scaling_extf_op},
    {TC_OP_ARITH_SCALING_TRUNCF, .lanewise = &scaling_truncf_op},
    {TC_OP_ARITH_SITOFP, .lanewise = &sitofp_op},
    {TC_OP_ARITH_UITOFP, .lanewise = &uitofp_op},
    {TC_OP_ARITH_FPTOSI, .lanewise = &fptosi_op},
    {TC_OP_ARITH_FPTOUI, .lanewise = &fptoui_op},
    {TC_OP_ARITH_BITCAST, .lanewise = &bitcast_op},
};

const TcOpTable tc_ops_arith_casts = {ops, TC_COUNT(ops)};
