// The LLVM dialect's arithmetic and casts. Most ops are those of arith and math under other names.
#include <math.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/values/borrowed.h"

static int or_bits(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = in[0].bits | in[1].bits;
  return (types->flags & TC_PROMISED) && (in[0].bits & in[1].bits) ? TC_POISON_BROKEN_PROMISE : TC_FAULT_NONE;
}
TC_LANE_OP(or_bits, 2, .rule = TC_RULE_INTEGER, .absorbs = TC_ABSORBS_ONES);

static int absolute(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = tc_signed(types->operand, in[0].integer) < 0 ? 0 - in[0].bits : in[0].bits;
  bool is_most_negative = tc_unsigned(types->operand, in[0].integer) == UINT64_C(1) << (types->operand.width - 1);
  return (types->flags & TC_PROMISED) && is_most_negative ? TC_POISON_BROKEN_PROMISE : TC_FAULT_NONE;
}
TC_LANE_OP(absolute, 1, .rule = TC_RULE_INTEGER);

static int fault_of_zero(const TcLaneTypes *types, TcLane value) {
  return (types->flags & TC_PROMISED) && value.bits == 0 ? TC_POISON_BROKEN_PROMISE : TC_FAULT_NONE;
}

static int leading_zeros(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  int width = types->operand.width;
  out->integer = in[0].bits ? __builtin_clzll(tc_unsigned(types->operand, in[0].integer)) - (64 - width) : width;
  return fault_of_zero(types, in[0]);
}
TC_LANE_OP(leading_zeros, 1, .rule = TC_RULE_INTEGER);

static int trailing_zeros(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->integer = in[0].bits ? __builtin_ctzll(in[0].bits) : types->operand.width;
  return fault_of_zero(types, in[0]);
}
TC_LANE_OP(trailing_zeros, 1, .rule = TC_RULE_INTEGER);

static int reverse_bits(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  out->bits = __builtin_bitreverse64(in[0].bits) >> (64 - types->operand.width);
  return TC_FAULT_NONE;
}
TC_LANE_OP(reverse_bits, 1, .rule = TC_RULE_INTEGER);

// The mask has a bit for signalling and for quiet NaNs, and then goes from minus to plus infinity.
static int is_in_class(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  enum { QUIET_BIT = 51, MINUS_ZERO = 5, PLUS_ZERO = 6 };
  double size = fabs(in[0].real);
  int rank = size == 0 ? 0 : size < tc_float_smallest_normal(types->operand.format) ? 1 : isinf(size) ? 3 : 2;
  int bit = isnan(size)           ? (int)(in[0].bits >> QUIET_BIT & 1)
            : signbit(in[0].real) ? MINUS_ZERO - rank
                                  : PLUS_ZERO + rank;
  out->integer = types->predicate >> bit & 1;
  return TC_FAULT_NONE;
}
TC_LANE_OP(is_in_class, 1, .rule = TC_RULE_TO_INTEGER);

// An address is its own number, so these only change the width.
static const void *prepare_pointer_cast(const TcOp *op, TcArena *arena) {
  TcLaneTypes types = tc_lane_types_of(op);
  TcOpId resize = types.result.width > types.operand.width ? TC_OP_ARITH_EXTUI : TC_OP_ARITH_TRUNCI;
  return tc_borrow(op, arena, types.result.width == types.operand.width ? NULL : tc_lane_op(resize));
}

static bool add_with_overflow(TcExec *exec, const TcStep *step) {
  TcScalarType type = tc_lane_type(step->op->operands.items[0]->type);
  const TcData *in[] = {tc_in(exec, step, 0), tc_in(exec, step, 1)};
  TcData *sum = tc_data_clone(exec, in[0]);
  TcData *carry = tc_data_clone(exec, in[0]);
  TcData *both = tc_out_shaped(exec, step, 0, 1, &(int64_t){2 * in[0]->count});
  enum { UNSIGNED_LESS = 6 };
  TcLaneTypes comparison = {type, {.width = 1}, .predicate = UNSIGNED_LESS};
  bool ok = sum && carry && both &&
            tc_apply(exec, tc_lane_op(TC_OP_ARITH_ADDI), &(TcLaneTypes){.operand = type, .result = type}, in, sum) &&
            tc_apply(exec, tc_lane_op(TC_OP_ARITH_CMPI), &comparison, (const TcData *[]){sum, in[0]}, carry);
  if (ok) tc_copy_lanes(both, 0, sum, 0, sum->count);
  if (ok) tc_copy_lanes(both, sum->count, carry, 0, carry->count);
  tc_data_release(sum);
  tc_data_release(carry);
  return ok;
}

static const TcOpMeaning ops[] = {
    {TC_OP_LLVM_ADD, .same_as = TC_OP_ARITH_ADDI},
    {TC_OP_LLVM_SUB, .same_as = TC_OP_ARITH_SUBI},
    {TC_OP_LLVM_MUL, .same_as = TC_OP_ARITH_MULI},
    {TC_OP_LLVM_SHL, .same_as = TC_OP_ARITH_SHLI},
    {TC_OP_LLVM_SDIV, .same_as = TC_OP_ARITH_DIVSI},
    {TC_OP_LLVM_UDIV, .same_as = TC_OP_ARITH_DIVUI},
    {TC_OP_LLVM_SREM, .same_as = TC_OP_ARITH_REMSI},
    {TC_OP_LLVM_UREM, .same_as = TC_OP_ARITH_REMUI},
    {TC_OP_LLVM_LSHR, .same_as = TC_OP_ARITH_SHRUI},
    {TC_OP_LLVM_ASHR, .same_as = TC_OP_ARITH_SHRSI},
    {TC_OP_LLVM_AND, .same_as = TC_OP_ARITH_ANDI},
    {TC_OP_LLVM_XOR, .same_as = TC_OP_ARITH_XORI},
    {TC_OP_LLVM_FADD, .same_as = TC_OP_ARITH_ADDF},
    {TC_OP_LLVM_FSUB, .same_as = TC_OP_ARITH_SUBF},
    {TC_OP_LLVM_FMUL, .same_as = TC_OP_ARITH_MULF},
    {TC_OP_LLVM_FDIV, .same_as = TC_OP_ARITH_DIVF},
    {TC_OP_LLVM_FREM, .same_as = TC_OP_ARITH_REMF},
    {TC_OP_LLVM_FNEG, .same_as = TC_OP_ARITH_NEGF},
    {TC_OP_LLVM_ICMP, .same_as = TC_OP_ARITH_CMPI},
    {TC_OP_LLVM_FCMP, .same_as = TC_OP_ARITH_CMPF},
    {TC_OP_LLVM_TRUNC, .same_as = TC_OP_ARITH_TRUNCI},
    {TC_OP_LLVM_SEXT, .same_as = TC_OP_ARITH_EXTSI},
    {TC_OP_LLVM_ZEXT, .same_as = TC_OP_ARITH_EXTUI},
    {TC_OP_LLVM_SITOFP, .same_as = TC_OP_ARITH_SITOFP},
    {TC_OP_LLVM_UITOFP, .same_as = TC_OP_ARITH_UITOFP},
    {TC_OP_LLVM_FPTOSI, .same_as = TC_OP_ARITH_FPTOSI},
    {TC_OP_LLVM_FPTOUI, .same_as = TC_OP_ARITH_FPTOUI},
    {TC_OP_LLVM_FPEXT, .same_as = TC_OP_ARITH_EXTF},
    {TC_OP_LLVM_FPTRUNC, .same_as = TC_OP_ARITH_TRUNCF},
    {TC_OP_LLVM_INTR_FABS, .same_as = TC_OP_MATH_ABSF},
    {TC_OP_LLVM_INTR_SQRT, .same_as = TC_OP_MATH_SQRT},
    {TC_OP_LLVM_INTR_EXP, .same_as = TC_OP_MATH_EXP},
    {TC_OP_LLVM_INTR_EXP2, .same_as = TC_OP_MATH_EXP2},
    {TC_OP_LLVM_INTR_LOG, .same_as = TC_OP_MATH_LOG},
    {TC_OP_LLVM_INTR_LOG2, .same_as = TC_OP_MATH_LOG2},
    {TC_OP_LLVM_INTR_LOG10, .same_as = TC_OP_MATH_LOG10},
    {TC_OP_LLVM_INTR_SIN, .same_as = TC_OP_MATH_SIN},
    {TC_OP_LLVM_INTR_COS, .same_as = TC_OP_MATH_COS},
    {TC_OP_LLVM_INTR_TAN, .same_as = TC_OP_MATH_TAN},
    {TC_OP_LLVM_INTR_ASIN, .same_as = TC_OP_MATH_ASIN},
    {TC_OP_LLVM_INTR_ACOS, .same_as = TC_OP_MATH_ACOS},
    {TC_OP_LLVM_INTR_ATAN, .same_as = TC_OP_MATH_ATAN},
    {TC_OP_LLVM_INTR_SINH, .same_as = TC_OP_MATH_SINH},
    {TC_OP_LLVM_INTR_COSH, .same_as = TC_OP_MATH_COSH},
    {TC_OP_LLVM_INTR_TANH, .same_as = TC_OP_MATH_TANH},
    {TC_OP_LLVM_INTR_FLOOR, .same_as = TC_OP_MATH_FLOOR},
    {TC_OP_LLVM_INTR_CEIL, .same_as = TC_OP_MATH_CEIL},
    {TC_OP_LLVM_INTR_TRUNC, .same_as = TC_OP_MATH_TRUNC},
    {TC_OP_LLVM_INTR_ROUND, .same_as = TC_OP_MATH_ROUND},
    {TC_OP_LLVM_INTR_ROUNDEVEN, .same_as = TC_OP_MATH_ROUNDEVEN},
    {TC_OP_LLVM_INTR_RINT, .same_as = TC_OP_MATH_ROUNDEVEN},
    {TC_OP_LLVM_INTR_NEARBYINT, .same_as = TC_OP_MATH_ROUNDEVEN},
    {TC_OP_LLVM_INTR_POW, .same_as = TC_OP_MATH_POWF},
    {TC_OP_LLVM_INTR_ATAN2, .same_as = TC_OP_MATH_ATAN2},
    {TC_OP_LLVM_INTR_COPYSIGN, .same_as = TC_OP_MATH_COPYSIGN},
    {TC_OP_LLVM_INTR_MAXNUM, .same_as = TC_OP_ARITH_MAXNUMF},
    {TC_OP_LLVM_INTR_MINNUM, .same_as = TC_OP_ARITH_MINNUMF},
    {TC_OP_LLVM_INTR_MAXIMUM, .same_as = TC_OP_ARITH_MAXIMUMF},
    {TC_OP_LLVM_INTR_MINIMUM, .same_as = TC_OP_ARITH_MINIMUMF},
    {TC_OP_LLVM_INTR_FMA, .same_as = TC_OP_MATH_FMA},
    {TC_OP_LLVM_INTR_FMULADD, .same_as = TC_OP_MATH_FMA},
    {TC_OP_LLVM_INTR_POWI, .same_as = TC_OP_MATH_FPOWI},
    {TC_OP_LLVM_INTR_SMAX, .same_as = TC_OP_ARITH_MAXSI},
    {TC_OP_LLVM_INTR_SMIN, .same_as = TC_OP_ARITH_MINSI},
    {TC_OP_LLVM_INTR_UMAX, .same_as = TC_OP_ARITH_MAXUI},
    {TC_OP_LLVM_INTR_UMIN, .same_as = TC_OP_ARITH_MINUI},
    {TC_OP_LLVM_INTR_CTPOP, .same_as = TC_OP_MATH_CTPOP},
    {TC_OP_LLVM_SELECT, .same_as = TC_OP_ARITH_SELECT},
    {TC_OP_LLVM_OR, .lanewise = &or_bits_op},
    {TC_OP_LLVM_INTR_ABS, .lanewise = &absolute_op},
    {TC_OP_LLVM_INTR_CTLZ, .lanewise = &leading_zeros_op},
    {TC_OP_LLVM_INTR_CTTZ, .lanewise = &trailing_zeros_op},
    {TC_OP_LLVM_INTR_BITREVERSE, .lanewise = &reverse_bits_op},
    {TC_OP_LLVM_INTR_IS_FPCLASS, .lanewise = &is_in_class_op},
    {TC_OP_LLVM_INTR_UADD_WITH_OVERFLOW, .run = add_with_overflow},
    {TC_OP_LLVM_PTRTOINT, tc_run_borrowed, .prepare = prepare_pointer_cast},
    {TC_OP_LLVM_INTTOPTR, tc_run_borrowed, .prepare = prepare_pointer_cast},
    {TC_OP_LLVM_ADDRSPACECAST, tc_run_borrowed, .prepare = prepare_pointer_cast},
};

const TcOpTable tc_ops_llvm_arithmetic = {ops, TC_COUNT(ops)};
