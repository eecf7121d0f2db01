#include "compiler/analysis/tensor_level.h"

#include "compiler/build/containers.h"
#include "compiler/passes/dist/distributed.h"

static bool is_tile_level(const TcOp *op) {
  if (tc_op_in_dialect(op, TC_DIALECT_TILE))
    return tc_values_have_tensor(op->operands) || tc_values_have_tensor(op->results);
  return tc_op_in_dialect(op, TC_DIALECT_TT) || tc_is_remote_tile_access(op);
}

TcOpList tc_tensor_level_ops(TcArena *arena, const TcOp *root) {
  const TcOp *module = root;
  while (tc_op_parent(module)) module = tc_op_parent(module);
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    if (is_tile_level(ops.items[i])) return (TcOpList){0};
  }
  return root == module ? ops : tc_op_collect(arena, root);
}
