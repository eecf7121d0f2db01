#include "interpreter/values/borrowed.h"

#include "interpreter/kernels/moves.h"

TcBorrowed *tc_borrow(const TcOp *op, TcArena *arena, const TcLaneOp *lane_op) {
  TcBorrowed *borrowed = TC_NEW(arena, TcBorrowed);
  *borrowed = (TcBorrowed){lane_op, tc_lane_types_of(op)};
  return borrowed;
}

const void *tc_prepare_bitcast(const TcOp *op, TcArena *arena) {
  bool is_pointer = tc_element_type(tc_op_result(op)->type)->kind == TC_TYPE_POINTER;
  return tc_borrow(op, arena, is_pointer ? NULL : tc_lane_op(TC_OP_ARITH_BITCAST));
}

bool tc_run_borrowed(TcExec *exec, const TcStep *step) {
  const TcBorrowed *borrowed = step->plan;
  if (!borrowed->op) return tc_run_identity(exec, step);
  return tc_apply_to_operands(exec, step, borrowed->op, &borrowed->types);
}
