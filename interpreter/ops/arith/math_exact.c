// The math ops whose results are exact, or rounded once.
#include <math.h>

#include "interpreter/values/lanewise.h"

static inline int absf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = fabs(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(absf, 1, .rule = TC_RULE_EXACT, .keeps_bits = true);

static inline int copy_sign(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = copysign(in[0].real, in[1].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(copy_sign, 2, .rule = TC_RULE_EXACT, .keeps_bits = true);

static inline int round_up(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = ceil(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(round_up, 1, .rule = TC_RULE_STEP);

static inline int round_down(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = floor(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(round_down, 1, .rule = TC_RULE_STEP);

static inline int round_away(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = round(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(round_away, 1, .rule = TC_RULE_STEP);

static inline int round_even(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = rint(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(round_even, 1, .rule = TC_RULE_STEP);

static inline int round_inward(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = trunc(in[0].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(round_inward, 1, .rule = TC_RULE_STEP);

static inline int fused(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  const TcFloatFormat *format = tc_rounding_is_directed(types->rounding) ? &tc_f64 : types->result.format;
  out->real = tc_fused_multiply_add(format, in[0].real, in[1].real, in[2].real);
  return TC_FAULT_NONE;
}

TC_WITH_FMA static int fused_f32_loop(const TcLaneTypes *types, const TcLane *const *in, TcLane *out, int64_t count) {
  (void)types;
  const TcLane *a = in[0];
  const TcLane *b = in[1];
  const TcLane *c = in[2];
  for (int64_t i = 0; i < count; i++)
    out[i].real = tc_round_to_f32(fmaf((float)a[i].real, (float)b[i].real, (float)c[i].real));
  return TC_FAULT_NONE;
}
TC_LANE_OP(fused, 3, .f32_loop = fused_f32_loop, .rule = TC_RULE_FMA);

static inline int clampf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  if (in[1].real > in[2].real) return TC_POISON_OUT_OF_RANGE;
  bool has_nan = isnan(in[0].real) || isnan(in[1].real) || isnan(in[2].real);
  out->real = has_nan ? NAN : in[0].real < in[1].real ? in[1].real : in[0].real > in[2].real ? in[2].real : in[0].real;
  return TC_FAULT_NONE;
}
TC_LANE_OP(clampf, 3, .rule = TC_RULE_EXACT);

static inline int is_finite(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->integer = isfinite(in[0].real) != 0;
  return TC_FAULT_NONE;
}
TC_LANE_OP(is_finite, 1, .rule = TC_RULE_TO_INTEGER);

static inline int is_infinite(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->integer = isinf(in[0].real) != 0;
  return TC_FAULT_NONE;
}
TC_LANE_OP(is_infinite, 1, .rule = TC_RULE_TO_INTEGER);

static inline int is_nan(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->integer = isnan(in[0].real) != 0;
  return TC_FAULT_NONE;
}
TC_LANE_OP(is_nan, 1, .rule = TC_RULE_TO_INTEGER);

static inline int is_normal(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->integer = isfinite(in[0].real) && fabs(in[0].real) >= tc_float_smallest_normal(types->operand.format);
  return TC_FAULT_NONE;
}
TC_LANE_OP(is_normal, 1, .rule = TC_RULE_TO_INTEGER);

static inline int absi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->bits = in[0].integer < 0 ? 0 - in[0].bits : in[0].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(absi, 1, .rule = TC_RULE_INTEGER);

static inline int ctlz(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  uint64_t bits = tc_unsigned(types->operand, in[0].integer);
  out->integer = bits == 0 ? types->operand.width : __builtin_clzll(bits) - (64 - types->operand.width);
  return TC_FAULT_NONE;
}
TC_LANE_OP(ctlz, 1, .rule = TC_RULE_INTEGER);

static inline int cttz(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  uint64_t bits = tc_unsigned(types->operand, in[0].integer);
  out->integer = bits == 0 ? types->operand.width : __builtin_ctzll(bits);
  return TC_FAULT_NONE;
}
TC_LANE_OP(cttz, 1, .rule = TC_RULE_INTEGER);

static inline int ctpop(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->integer = __builtin_popcountll(tc_unsigned(types->operand, in[0].integer));
  return TC_FAULT_NONE;
}
TC_LANE_OP(ctpop, 1, .rule = TC_RULE_INTEGER);

static inline int ipowi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int64_t base = tc_signed(types->operand, in[0].integer);
  int64_t power = tc_signed(types->operand, in[1].integer);
  if (power < 0 && base == 0) return TC_FAULT_DIVISION;
  if (power < 0 && base != 1 && base != -1) return TC_FAULT_NONE;
  out->bits = 1;
  uint64_t square = (uint64_t)base;
  for (uint64_t left = (uint64_t)power; left > 0; left >>= 1) {
    if (left & 1) out->bits *= square;
    square *= square;
  }
  return TC_FAULT_NONE;
}
TC_LANE_OP(ipowi, 2, .rule = TC_RULE_INTEGER);

static const TcOpMeaning ops[] = {
    {TC_OP_MATH_ABSF, .lanewise = &absf_op},          {TC_OP_MATH_COPYSIGN, .lanewise = &copy_sign_op},
    {TC_OP_MATH_CEIL, .lanewise = &round_up_op},      {TC_OP_MATH_FLOOR, .lanewise = &round_down_op},
    {TC_OP_MATH_ROUND, .lanewise = &round_away_op},   {TC_OP_MATH_ROUNDEVEN, .lanewise = &round_even_op},
    {TC_OP_MATH_TRUNC, .lanewise = &round_inward_op}, {TC_OP_MATH_FMA, .lanewise = &fused_op},
    {TC_OP_MATH_CLAMPF, .lanewise = &clampf_op},      {TC_OP_MATH_ISFINITE, .lanewise = &is_finite_op},
    {TC_OP_MATH_ISINF, .lanewise = &is_infinite_op},  {TC_OP_MATH_ISNAN, .lanewise = &is_nan_op},
    {TC_OP_MATH_ISNORMAL, .lanewise = &is_normal_op}, {TC_OP_MATH_ABSI, .lanewise = &absi_op},
    {TC_OP_MATH_CTLZ, .lanewise = &ctlz_op},          {TC_OP_MATH_CTTZ, .lanewise = &cttz_op},
    {TC_OP_MATH_CTPOP, .lanewise = &ctpop_op},        {TC_OP_MATH_IPOWI, .lanewise = &ipowi_op},
};

const TcOpTable tc_ops_math_exact = {ops, TC_COUNT(ops)};
