// Float arithmetic. Each op works in f64 and the driver rounds once more. For +, -, * and / that is the same as
// rounding once, since f64 has over twice the bits of any narrower format.
#include <math.h>

#include "interpreter/values/lanewise.h"

static inline int negf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->real = types->result.format->specials == TC_SPECIALS_NAN_MINUS_ZERO && in[0].real == 0 ? 0 : -in[0].real;
  return TC_FAULT_NONE;
}
TC_LANE_OP(negf, 1, .rule = TC_RULE_EXACT, .keeps_bits = true);

static inline int addf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real + in[1].real;
  return TC_FAULT_NONE;
}
TC_HOT_LANE_OP(addf, 2, .rule = TC_RULE_SUM);

static inline int subf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real - in[1].real;
  return TC_FAULT_NONE;
}
TC_HOT_LANE_OP(subf, 2, .rule = TC_RULE_DIFFERENCE);

static inline int mulf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real * in[1].real;
  return TC_FAULT_NONE;
}
TC_HOT_LANE_OP(mulf, 2, .rule = TC_RULE_PRODUCT);

static inline int divf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = in[0].real / in[1].real;
  return TC_FAULT_NONE;
}
TC_HOT_LANE_OP(divf, 2, .rule = TC_RULE_QUOTIENT);

static inline int remf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = fmod(in[0].real, in[1].real);
  return TC_FAULT_NONE;
}
TC_LANE_OP(remf, 2, .rule = TC_RULE_STEP);

// Of equal operands, only zeros differ in their bits: in the sign.
static inline double larger(TcLane a, TcLane b) {
  return a.real == b.real ? tc_double_from_bits(a.bits & b.bits) : a.real > b.real ? a.real : b.real;
}

static inline double smaller(TcLane a, TcLane b) {
  return a.real == b.real ? tc_double_from_bits(a.bits | b.bits) : a.real < b.real ? a.real : b.real;
}

static inline int maximumf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = isnan(in[0].real) ? NAN : larger(in[0], in[1]);
  return TC_FAULT_NONE;
}
TC_HOT_LANE_OP(maximumf, 2, .rule = TC_RULE_EXACT);

static inline int minimumf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = isnan(in[0].real) ? NAN : smaller(in[0], in[1]);
  return TC_FAULT_NONE;
}
TC_LANE_OP(minimumf, 2, .rule = TC_RULE_EXACT);

static inline int maxnumf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = isnan(in[1].real) ? in[0].real : larger(in[0], in[1]);
  return TC_FAULT_NONE;
}
TC_HOT_LANE_OP(maxnumf, 2, .rule = TC_RULE_EXACT, .orders_zeros_freely = true);

static inline int minnumf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->real = isnan(in[1].real) ? in[0].real : smaller(in[0], in[1]);
  return TC_FAULT_NONE;
}
TC_LANE_OP(minnumf, 2, .rule = TC_RULE_EXACT, .orders_zeros_freely = true);

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, ORDERED = LESS | EQUAL | GREATER };

static inline int cmpf(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  // false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true
  static const int accepted[] = {0,
                                 EQUAL,
                                 GREATER,
                                 GREATER | EQUAL,
                                 LESS,
                                 LESS | EQUAL,
                                 LESS | GREATER,
                                 ORDERED,
                                 UNORDERED | EQUAL,
                                 UNORDERED | GREATER,
                                 UNORDERED | GREATER | EQUAL,
                                 UNORDERED | LESS,
                                 UNORDERED | LESS | EQUAL,
                                 UNORDERED | LESS | GREATER,
                                 UNORDERED,
                                 UNORDERED | ORDERED};
  double a = in[0].real;
  double b = in[1].real;
  int64_t outcome = a == b ? EQUAL : a < b ? LESS : a > b ? GREATER : UNORDERED;
  out->integer = (accepted[types->predicate] & outcome) != 0;
  return TC_FAULT_NONE;
}
TC_LANE_OP(cmpf, 2, .rule = TC_RULE_TO_INTEGER);

static const TcOpMeaning ops[] = {
    {TC_OP_ARITH_NEGF, .lanewise = &negf_op},         {TC_OP_ARITH_ADDF, .lanewise = &addf_op},
    {TC_OP_ARITH_SUBF, .lanewise = &subf_op},         {TC_OP_ARITH_MULF, .lanewise = &mulf_op},
    {TC_OP_ARITH_DIVF, .lanewise = &divf_op},         {TC_OP_ARITH_REMF, .lanewise = &remf_op},
    {TC_OP_ARITH_MAXIMUMF, .lanewise = &maximumf_op}, {TC_OP_ARITH_MINIMUMF, .lanewise = &minimumf_op},
    {TC_OP_ARITH_MAXNUMF, .lanewise = &maxnumf_op},   {TC_OP_ARITH_MINNUMF, .lanewise = &minnumf_op},
    {TC_OP_ARITH_CMPF, .lanewise = &cmpf_op},
};

const TcOpTable tc_ops_arith_float = {ops, TC_COUNT(ops)};
