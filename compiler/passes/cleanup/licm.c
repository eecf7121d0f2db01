// Moves out of a loop what is the same in every iteration.
//
//   scf.for %i = ... {                   %s = arith.muli %a, %b
//     %s = arith.muli %a, %b       =>    scf.for %i = ... {
//
// The loop may run no times, so an op that has effects or may trap stays.
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"

static bool is_loop(const TcOp *op) {
  return tc_op_is(op, TC_OP_SCF_FOR) || tc_op_is(op, TC_OP_SCF_WHILE) || tc_op_is(op, TC_OP_AFFINE_FOR);
}

static bool divides_safely(const TcOp *op) {
  int64_t divisor = 0;
  return tc_op_in_dialect(op, TC_DIALECT_ARITH) && op->operands.count == 2 &&
         tc_value_is_int_constant(op->operands.items[1], &divisor) && divisor > 1;
}

// Whole tensors stay: moving one would only make its buffer live longer.
static bool may_move(const TcOp *op) {
  if (op->regions.count > 0 || !tc_op_is_pure(op)) return false;
  if (tc_op_in_dialect(op, TC_DIALECT_TENSOR) || tc_op_in_dialect(op, TC_DIALECT_BUFFERIZATION)) return false;
  return !tc_op_has_trait(op, TC_MAY_TRAP) || divides_safely(op);
}

static bool is_invariant(const TcOp *op, const TcOp *loop) {
  for (int i = 0; i < op->operands.count; i++) {
    if (tc_value_is_defined_inside(op->operands.items[i], loop)) return false;
  }
  return may_move(op);
}

static void hoist_from(TcOp *loop) {
  for (int i = 0; i < loop->regions.count; i++) {
    TC_EACH_OP_SAFELY (op, tc_op_body(loop, i)) {
      if (is_invariant(op, loop)) tc_op_move(op, loop->block, loop);
    }
  }
}

// Inner loops go first, so that an op can leave a whole nest.
static bool hoist_invariants(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    if (is_loop(ops.items[i])) hoist_from(ops.items[i]);
  }
  return true;
}

const TcPass tc_pass_licm = {
    .name = "licm",
    .summary = "Moves out of loops what is the same in every iteration.",
    .run = hoist_invariants,
};
