#include "compiler/property.h"
#include "ir/dialects/tile/tile_ops.h"

static bool allows(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_SCF_PARALLEL)) return true;
  const TcOp *call = tc_op_body(op, 0)->first;
  if (op->results.count > 0 || !tc_op_is(call, TC_OP_FUNC_CALL) || call->next->next) return false;
  for (int i = 0; i < call->operands.count; i++) {
    if (tc_type_is_tile(call->operands.items[i]->type)) return false;
  }
  return true;
}

const TcProperty tc_property_outlined_parallel_loops = {
    "outlined-parallel-loops", "The body of each parallel loop is one call, which takes no tile.", allows};
