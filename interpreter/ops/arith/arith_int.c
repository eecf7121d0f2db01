// Integer arithmetic.
#include "interpreter/values/two_results.h"

typedef __int128 Wide;
typedef unsigned __int128 UnsignedWide;

static inline int64_t signed_operand(const TcLaneTypes *types, const TcLane *in, int operand) {
  return tc_signed(types->operand, in[operand].integer);
}

static inline uint64_t unsigned_operand(const TcLaneTypes *types, const TcLane *in, int operand) {
  return tc_unsigned(types->operand, in[operand].integer);
}

#define SIGNED(operand) signed_operand(types, in, operand)
#define UNSIGNED(operand) unsigned_operand(types, in, operand)

static inline bool promises_no_wrap(const TcLaneTypes *types) {
  return types->flags & (TC_NO_SIGNED_WRAP | TC_NO_UNSIGNED_WRAP);
}

// Holds the exact results, as signed and as unsigned numbers, against the wrapped one.
static int check_wrap(const TcLaneTypes *types, TcLane wrapped, Wide as_signed, UnsignedWide as_unsigned) {
  int64_t result = tc_int_canonical(types->result.width, wrapped.bits);
  if ((types->flags & TC_NO_SIGNED_WRAP) && as_signed != tc_signed(types->result, result)) return TC_POISON_OVERFLOW;
  if ((types->flags & TC_NO_UNSIGNED_WRAP) && as_unsigned != tc_unsigned(types->result, result))
    return TC_POISON_OVERFLOW;
  return TC_FAULT_NONE;
}

static inline int check_exact(const TcLaneTypes *types, bool has_remainder) {
  return (types->flags & TC_EXACT) && has_remainder ? TC_POISON_INEXACT : TC_FAULT_NONE;
}

static inline int check_signed_division(const TcLaneTypes *types, const TcLane *in) {
  if (SIGNED(1) == 0) return TC_FAULT_DIVISION;
  return SIGNED(1) == -1 && SIGNED(0) == INT64_MIN >> (64 - types->operand.width) ? TC_FAULT_DIVISION_OVERFLOW
                                                                                  : TC_FAULT_NONE;
}

static inline int addi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = in[0].bits + in[1].bits;
  if (!promises_no_wrap(types)) return TC_FAULT_NONE;
  return check_wrap(types, *out, (Wide)SIGNED(0) + SIGNED(1), (UnsignedWide)UNSIGNED(0) + UNSIGNED(1));
}
TC_LANE_OP(addi, 2, .rule = TC_RULE_INTEGER, .shortcut = TC_ADDS);

static inline int subi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = in[0].bits - in[1].bits;
  if (!promises_no_wrap(types)) return TC_FAULT_NONE;
  return check_wrap(types, *out, (Wide)SIGNED(0) - SIGNED(1), (UnsignedWide)UNSIGNED(0) - UNSIGNED(1));
}
TC_LANE_OP(subi, 2, .rule = TC_RULE_INTEGER, .shortcut = TC_SUBTRACTS);

static inline int muli(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = in[0].bits * in[1].bits;
  if (!promises_no_wrap(types)) return TC_FAULT_NONE;
  return check_wrap(types, *out, (Wide)SIGNED(0) * SIGNED(1), (UnsignedWide)UNSIGNED(0) * UNSIGNED(1));
}
TC_LANE_OP(muli, 2, .rule = TC_RULE_INTEGER, .shortcut = TC_MULTIPLIES);

static inline int carry(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = ((UnsignedWide)UNSIGNED(0) + UNSIGNED(1)) >> types->operand.width != 0;
  return TC_FAULT_NONE;
}
TC_LANE_OP(carry, 2, .rule = TC_RULE_INTEGER);

static inline int signed_high(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->integer = (int64_t)((Wide)SIGNED(0) * SIGNED(1) >> types->operand.width);
  return TC_FAULT_NONE;
}
TC_LANE_OP(signed_high, 2, .rule = TC_RULE_INTEGER);

static inline int unsigned_high(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = (uint64_t)((UnsignedWide)UNSIGNED(0) * UNSIGNED(1) >> types->operand.width);
  return TC_FAULT_NONE;
}
TC_LANE_OP(unsigned_high, 2, .rule = TC_RULE_INTEGER);

static inline int divsi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int fault = check_signed_division(types, in);
  if (fault) return fault;
  out->integer = SIGNED(0) / SIGNED(1);
  return check_exact(types, SIGNED(0) % SIGNED(1) != 0);
}
TC_LANE_OP(divsi, 2, .rule = TC_RULE_INTEGER, .traps_on_poison = true);

static inline int divui(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (UNSIGNED(1) == 0) return TC_FAULT_DIVISION;
  out->bits = UNSIGNED(0) / UNSIGNED(1);
  return check_exact(types, UNSIGNED(0) % UNSIGNED(1) != 0);
}
TC_LANE_OP(divui, 2, .rule = TC_RULE_INTEGER, .traps_on_poison = true);

static inline int ceildivsi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int fault = check_signed_division(types, in);
  if (fault) return fault;
  bool is_positive = (SIGNED(0) < 0) == (SIGNED(1) < 0);
  out->integer = SIGNED(0) / SIGNED(1) + (is_positive && SIGNED(0) % SIGNED(1) != 0);
  return TC_FAULT_NONE;
}
TC_LANE_OP(ceildivsi, 2, .rule = TC_RULE_INTEGER, .traps_on_poison = true);

static inline int ceildivui(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (UNSIGNED(1) == 0) return TC_FAULT_DIVISION;
  out->bits = UNSIGNED(0) / UNSIGNED(1) + (UNSIGNED(0) % UNSIGNED(1) != 0);
  return TC_FAULT_NONE;
}
TC_LANE_OP(ceildivui, 2, .rule = TC_RULE_INTEGER, .traps_on_poison = true);

static inline int floordivsi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int fault = check_signed_division(types, in);
  if (fault) return fault;
  bool is_negative = (SIGNED(0) < 0) != (SIGNED(1) < 0);
  out->integer = SIGNED(0) / SIGNED(1) - (is_negative && SIGNED(0) % SIGNED(1) != 0);
  return TC_FAULT_NONE;
}
TC_LANE_OP(floordivsi, 2, .rule = TC_RULE_INTEGER, .traps_on_poison = true);

static inline int remsi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int fault = check_signed_division(types, in);
  if (fault) return fault;
  out->integer = SIGNED(0) % SIGNED(1);
  return TC_FAULT_NONE;
}
TC_LANE_OP(remsi, 2, .rule = TC_RULE_INTEGER, .traps_on_poison = true);

static inline int remui(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  if (UNSIGNED(1) == 0) return TC_FAULT_DIVISION;
  out->bits = UNSIGNED(0) % UNSIGNED(1);
  return TC_FAULT_NONE;
}
TC_LANE_OP(remui, 2, .rule = TC_RULE_INTEGER, .traps_on_poison = true);

static inline int andi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->bits = in[0].bits & in[1].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(andi, 2, .rule = TC_RULE_INTEGER, .absorbs = TC_ABSORBS_ZEROS);

static inline int ori(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->bits = in[0].bits | in[1].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(ori, 2, .rule = TC_RULE_INTEGER, .absorbs = TC_ABSORBS_ONES);

static inline int xori(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->bits = in[0].bits ^ in[1].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(xori, 2, .rule = TC_RULE_INTEGER);

static inline int shli(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  uint64_t shift = UNSIGNED(1);
  if (shift >= (uint64_t)types->operand.width) return TC_POISON_SHIFT;
  out->bits = in[0].bits << shift;
  if (!promises_no_wrap(types)) return TC_FAULT_NONE;
  return check_wrap(types, *out, SIGNED(0) * ((Wide)1 << shift), (UnsignedWide)UNSIGNED(0) << shift);
}
TC_LANE_OP(shli, 2, .rule = TC_RULE_INTEGER);

static inline int shrsi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  uint64_t shift = UNSIGNED(1);
  if (shift >= (uint64_t)types->operand.width) return TC_POISON_SHIFT;
  out->integer = SIGNED(0) >> shift;
  return check_exact(types, UNSIGNED(0) >> shift << shift != UNSIGNED(0));
}
TC_LANE_OP(shrsi, 2, .rule = TC_RULE_INTEGER);

static inline int shrui(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  uint64_t shift = UNSIGNED(1);
  if (shift >= (uint64_t)types->operand.width) return TC_POISON_SHIFT;
  out->bits = UNSIGNED(0) >> shift;
  return check_exact(types, out->bits << shift != UNSIGNED(0));
}
TC_LANE_OP(shrui, 2, .rule = TC_RULE_INTEGER);

static inline int maxsi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = SIGNED(0) > SIGNED(1) ? in[0].bits : in[1].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(maxsi, 2, .rule = TC_RULE_INTEGER);

static inline int maxui(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = UNSIGNED(0) > UNSIGNED(1) ? in[0].bits : in[1].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(maxui, 2, .rule = TC_RULE_INTEGER);

static inline int minsi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = SIGNED(0) < SIGNED(1) ? in[0].bits : in[1].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(minsi, 2, .rule = TC_RULE_INTEGER);

static inline int minui(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = UNSIGNED(0) < UNSIGNED(1) ? in[0].bits : in[1].bits;
  return TC_FAULT_NONE;
}
TC_LANE_OP(minui, 2, .rule = TC_RULE_INTEGER);

enum { LESS = 1, EQUAL = 2, GREATER = 4, FIRST_UNSIGNED_PREDICATE = 6 };

static inline int cmpi(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  // eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge
  static const int accepted[] = {EQUAL,           LESS | GREATER, LESS,         LESS | EQUAL, GREATER,
                                 GREATER | EQUAL, LESS,           LESS | EQUAL, GREATER,      GREATER | EQUAL};
  bool is_less = types->predicate >= FIRST_UNSIGNED_PREDICATE ? UNSIGNED(0) < UNSIGNED(1) : SIGNED(0) < SIGNED(1);
  int64_t outcome = in[0].bits == in[1].bits ? EQUAL : is_less ? LESS : GREATER;
  out->integer = (accepted[types->predicate] & outcome) != 0;
  return TC_FAULT_NONE;
}
TC_LANE_OP(cmpi, 2, .rule = TC_RULE_INTEGER, .shortcut = TC_COMPARES);

static inline int resize_signed(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->integer = SIGNED(0);
  return promises_no_wrap(types) ? check_wrap(types, *out, SIGNED(0), UNSIGNED(0)) : TC_FAULT_NONE;
}
TC_LANE_OP(resize_signed, 1, .rule = TC_RULE_INTEGER, .shortcut = TC_KEEPS_VALUE);

static inline int resize_unsigned(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = UNSIGNED(0);
  return (types->flags & TC_NON_NEGATIVE) && SIGNED(0) < 0 ? TC_POISON_BROKEN_PROMISE : TC_FAULT_NONE;
}
TC_LANE_OP(resize_unsigned, 1, .rule = TC_RULE_INTEGER);

static const TcOpMeaning ops[] = {
    {TC_OP_ARITH_ADDI, .lanewise = &addi_op},
    {TC_OP_ARITH_SUBI, .lanewise = &subi_op},
    {TC_OP_ARITH_MULI, .lanewise = &muli_op},
    {TC_OP_ARITH_DIVSI, .lanewise = &divsi_op},
    {TC_OP_ARITH_DIVUI, .lanewise = &divui_op},
    {TC_OP_ARITH_CEILDIVSI, .lanewise = &ceildivsi_op},
    {TC_OP_ARITH_CEILDIVUI, .lanewise = &ceildivui_op},
    {TC_OP_ARITH_FLOORDIVSI, .lanewise = &floordivsi_op},
    {TC_OP_ARITH_REMSI, .lanewise = &remsi_op},
    {TC_OP_ARITH_REMUI, .lanewise = &remui_op},
    {TC_OP_ARITH_ANDI, .lanewise = &andi_op},
    {TC_OP_ARITH_ORI, .lanewise = &ori_op},
    {TC_OP_ARITH_XORI, .lanewise = &xori_op},
    {TC_OP_ARITH_SHLI, .lanewise = &shli_op},
    {TC_OP_ARITH_SHRSI, .lanewise = &shrsi_op},
    {TC_OP_ARITH_SHRUI, .lanewise = &shrui_op},
    {TC_OP_ARITH_MAXSI, .lanewise = &maxsi_op},
    {TC_OP_ARITH_MAXUI, .lanewise = &maxui_op},
    {TC_OP_ARITH_MINSI, .lanewise = &minsi_op},
    {TC_OP_ARITH_MINUI, .lanewise = &minui_op},
    {TC_OP_ARITH_CMPI, .lanewise = &cmpi_op},
    {TC_OP_ARITH_EXTSI, .lanewise = &resize_signed_op},
    {TC_OP_ARITH_TRUNCI, .lanewise = &resize_signed_op},
    {TC_OP_ARITH_INDEX_CAST, .lanewise = &resize_signed_op},
    {TC_OP_ARITH_EXTUI, .lanewise = &resize_unsigned_op},
    {TC_OP_ARITH_INDEX_CASTUI, .lanewise = &resize_unsigned_op},
    {TC_OP_TT_MULHIUI, .lanewise = &unsigned_high_op},
    {TC_OP_ARITH_ADDUI_EXTENDED, TC_TWO_RESULTS(&addi_op, &carry_op)},
    {TC_OP_ARITH_MULSI_EXTENDED, TC_TWO_RESULTS(&muli_op, &signed_high_op)},
    {TC_OP_ARITH_MULUI_EXTENDED, TC_TWO_RESULTS(&muli_op, &unsigned_high_op)},
};

const TcOpTable tc_ops_arith_int = {ops, TC_COUNT(ops)};
