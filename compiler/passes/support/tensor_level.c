#include "compiler/passes/support/tensor_level.h"

TcOpList tc_tensor_level_ops(TcArena *arena, const TcOp *root) {
  const TcOp *module = root;
  while (tc_op_parent(module)) module = tc_op_parent(module);
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_in_dialect(ops.items[i], "tt") || tc_op_in_dialect(ops.items[i], "tile")) return (TcOpList){0};
  }
  return root == module ? ops : tc_op_collect(arena, root);
}
