#include "compiler/build/stack_scopes.h"

bool tc_holds_stack_buffer(TcArena *arena, const TcOp *op) {
  TcOpList ops = tc_op_collect(arena, op);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_MEMREF_ALLOCA)) return true;
  }
  return false;
}

bool tc_needs_own_stack(TcArena *arena, const TcOp *scope, const TcOp *place) {
  const TcOp *parent = tc_op_parent(place);
  bool is_in_scope = tc_op_has_trait(parent, TC_FUNCTION) || tc_op_is(parent, TC_OP_SCF_FOR);
  bool runs_once_in_scope = is_in_scope && place->block == tc_op_body(parent, 0);
  return !runs_once_in_scope && tc_holds_stack_buffer(arena, scope);
}
