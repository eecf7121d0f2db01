// The LLVM dialect's reductions of a vector. They combine from the first lane to the last.
#include "interpreter/values/borrowed.h"

static const void *prepare(const TcOp *op, TcArena *arena) {
  const TcOpId *combiner = tc_meaning_of(tc_op_id(op))->details;
  TcBorrowed *plan = tc_borrow(op, arena, tc_lane_op(*combiner));
  plan->types.operand = plan->types.result;
  return plan;
}

static bool combine(TcExec *exec, const TcStep *step, TcData **total, const TcData *vector, int64_t lane) {
  const TcBorrowed *plan = step->plan;
  TcData *term = tc_data_create(exec, 0, NULL);
  TcData *next = term && *total ? tc_data_create(exec, 0, NULL) : tc_data_retain(term);
  if (term) tc_copy_lane(term, 0, vector, lane);
  bool ok = next && (!*total || tc_apply(exec, plan->op, &plan->types, (const TcData *[]){*total, term}, next));
  tc_data_release(term);
  tc_data_release(*total);
  *total = next;
  return ok;
}

// The operands are an optional first value, the vector, and then an optional mask with a length.
static bool reduce(TcExec *exec, const TcStep *step) {
  enum { MASK = 2, LENGTH };
  bool has_start = step->op->operands.count > 1;
  const TcData *vector = tc_in(exec, step, has_start);
  const TcData *mask = step->op->operands.count > MASK ? tc_in(exec, step, MASK) : NULL;
  int64_t length = vector->count;
  if (mask && !(tc_require_defined(exec, mask, NULL, "mask") && tc_in_int(exec, step, LENGTH, "length", &length)))
    return false;
  if (length < 0 || length > vector->count)
    return tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, -1, "has a length beyond its vector's");
  TcData *total = has_start ? tc_data_retain(tc_in(exec, step, 0)) : NULL;
  bool ok = true;
  for (int64_t lane = 0; ok && lane < length; lane++)
    ok = (mask && !mask->lanes[lane].integer) || combine(exec, step, &total, vector, lane);
  if (ok) tc_out_share(exec, step, 0, total);
  tc_data_release(total);
  return ok;
}

#define REDUCTION(id, combiner)                                                                                        \
  {                                                                                                                    \
    id, reduce, prepare, .details = &(const TcOpId) {                                                                  \
      combiner                                                                                                         \
    }                                                                                                                  \
  }

static const TcOpMeaning ops[] = {
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_ADD, TC_OP_ARITH_ADDI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_MUL, TC_OP_ARITH_MULI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_AND, TC_OP_ARITH_ANDI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_OR, TC_OP_ARITH_ORI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_XOR, TC_OP_ARITH_XORI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_SMAX, TC_OP_ARITH_MAXSI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_SMIN, TC_OP_ARITH_MINSI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_UMAX, TC_OP_ARITH_MAXUI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_UMIN, TC_OP_ARITH_MINUI),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_FMAX, TC_OP_ARITH_MAXNUMF),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_FMIN, TC_OP_ARITH_MINNUMF),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_FMAXIMUM, TC_OP_ARITH_MAXIMUMF),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_FMINIMUM, TC_OP_ARITH_MINIMUMF),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_FADD, TC_OP_ARITH_ADDF),
    REDUCTION(TC_OP_LLVM_INTR_VECTOR_REDUCE_FMUL, TC_OP_ARITH_MULF),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_ADD, TC_OP_ARITH_ADDI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_MUL, TC_OP_ARITH_MULI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_AND, TC_OP_ARITH_ANDI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_OR, TC_OP_ARITH_ORI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_XOR, TC_OP_ARITH_XORI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_SMAX, TC_OP_ARITH_MAXSI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_SMIN, TC_OP_ARITH_MINSI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_UMAX, TC_OP_ARITH_MAXUI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_UMIN, TC_OP_ARITH_MINUI),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_FADD, TC_OP_ARITH_ADDF),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_FMUL, TC_OP_ARITH_MULF),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_FMAX, TC_OP_ARITH_MAXNUMF),
    REDUCTION(TC_OP_LLVM_INTR_VP_REDUCE_FMIN, TC_OP_ARITH_MINNUMF),
};

const TcOpTable tc_ops_llvm_reductions = {ops, TC_COUNT(ops)};
