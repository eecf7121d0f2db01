#include "compiler/refusals.h"

// NULL if the compiler heeds all of the op's attributes.
static const char *unheeded_attribute(const TcOp *op) {
  switch (tc_op_id(op)) {
  case TC_OP_ARITH_ADDF:
  case TC_OP_ARITH_SUBF:
  case TC_OP_ARITH_MULF:
  case TC_OP_ARITH_DIVF:
  case TC_OP_MATH_FMA: return tc_op_int(op, "roundingmode", TC_ROUND_NEAREST_EVEN) ? "roundingmode" : NULL;
  case TC_OP_SCF_PARALLEL: return tc_op_flag(op, "unsignedCmp") ? "unsignedCmp" : NULL;
  default: return NULL;
  }
}

bool tc_require_compilable(const TcOp *root, TcError *error) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, root);
  bool ok = true;
  for (int i = 0; ok && i < ops.count; i++) {
    const char *name = unheeded_attribute(ops.items[i]);
    if (name) ok = tc_op_unsupported(ops.items[i], error, "has '%s', which the compiler does not support", name);
  }
  tc_arena_free(&arena);
  return ok;
}
