#include "compiler/property.h"

static bool allows(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_TILE_DOT)) return true;
  const TcType *element = tc_op_result(op)->type->element;
  return tc_op_operand(op, "a")->type->element == element && tc_op_operand(op, "b")->type->element == element &&
         !tc_op_flag(op, "tf32");
}

const TcProperty tc_property_uniform_dots = {"uniform-dots", "Each dot has one element type, and no tf32.", allows};
