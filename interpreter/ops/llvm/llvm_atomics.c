#include "interpreter/ops/llvm/llvm_atomics.h"

#include "interpreter/ops/llvm/values.h"
#include "interpreter/ops/triton/triton_atomic.h"
#include "ir/dialects/llvm/llvm_memory.h"

static int not_and(const TcLaneTypes *types, const TcLane *in, TcLane *out) {
  (void)types;
  out->bits = ~(in[0].bits & in[1].bits);
  return TC_FAULT_NONE;
}
TC_LANE_OP(not_and, 2, .rule = TC_RULE_INTEGER);

const TcLaneOp *tc_llvm_atomic_update(const TcOp *op) {
  enum { EXCHANGE = 0, NOT_AND = 4, MAXIMUM = 19 };
  static const TcOpId updates[] = {[1] = TC_OP_ARITH_ADDI, TC_OP_ARITH_SUBI,
                                   TC_OP_ARITH_ANDI,       [NOT_AND + 1] = TC_OP_ARITH_ORI,
                                   TC_OP_ARITH_XORI,       TC_OP_ARITH_MAXSI,
                                   TC_OP_ARITH_MINSI,      TC_OP_ARITH_MAXUI,
                                   TC_OP_ARITH_MINUI,      TC_OP_ARITH_ADDF,
                                   TC_OP_ARITH_SUBF,       TC_OP_ARITH_MAXNUMF,
                                   TC_OP_ARITH_MINNUMF,    [MAXIMUM] = TC_OP_ARITH_MAXIMUMF,
                                   TC_OP_ARITH_MINIMUMF};
  int64_t kind = tc_op_int(op, "bin_op", EXCHANGE);
  return kind == NOT_AND ? &not_and_op : tc_lane_op(updates[kind]);
}

static const void *prepare(const TcOp *op, TcArena *arena) {
  bool compares = tc_op_is(op, TC_OP_LLVM_CMPXCHG);
  int64_t ordering = tc_op_int(op, compares ? "success_ordering" : "ordering", TC_LLVM_MONOTONIC);
  TcAtomic atomic = {tc_lane_type(op->operands.items[1]->type), compares ? NULL : tc_llvm_atomic_update(op),
                     .ordering = ordering >= TC_LLVM_ACQUIRE ? TC_TT_ACQ_REL : TC_TT_RELAXED};
  return tc_arena_copy(arena, &atomic, sizeof atomic);
}

static bool compare_exchange(TcExec *exec, const TcStep *step) {
  const TcData *expected = tc_in(exec, step, 1);
  TcData *result = tc_out_leaves(exec, step);
  if (!result ||
      !tc_atomic_update(exec, step->plan, tc_in(exec, step, 0), NULL, expected, tc_in(exec, step, 2), result))
    return false;
  result->lanes[1].integer = result->lanes[0].bits == expected->lanes[0].bits;
  return true;
}

static bool update(TcExec *exec, const TcStep *step) {
  TcData *old = tc_out(exec, step, 0);
  return old && tc_atomic_update(exec, step->plan, tc_in(exec, step, 0), NULL, NULL, tc_in(exec, step, 1), old);
}

static const TcOpMeaning ops[] = {
    {TC_OP_LLVM_ATOMICRMW, update, .prepare = prepare},
    {TC_OP_LLVM_CMPXCHG, compare_exchange, .prepare = prepare},
};

const TcOpTable tc_ops_llvm_atomics = {ops, TC_COUNT(ops)};
