// Folds constants and identities, shortens chains of views, resolves constant control flow, and erases what is dead.
//
//   %c = arith.muli %two, %three          %c = arith.constant 6
//   %d = arith.addi %x, %zero       =>    %e = arith.addi %x, %c
//   %e = arith.addi %c, %d
#include "compiler/build/fold.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/stack_scopes.h"
#include "compiler/pass.h"

static void move_constant_right(TcOp *op) {
  if (!tc_op_has_trait(op, TC_COMMUTATIVE) || op->operands.count != 2) return;
  TcValue *lhs = op->operands.items[0];
  TcValue *rhs = op->operands.items[1];
  if (!tc_uniform_constant(lhs) || tc_uniform_constant(rhs) || !tc_type_is_int(tc_element_type(lhs->type))) return;
  tc_op_set_operand(op, 0, rhs);
  tc_op_set_operand(op, 1, lhs);
}

// A reshape of a reshape, or a broadcast of a broadcast, can start from the first one's source.
static void skip_inner_view(TcOp *op) {
  if (!tc_op_is(op, TC_OP_TILE_RESHAPE) && !tc_op_is(op, TC_OP_TILE_BROADCAST)) return;
  const TcOp *inner = op->operands.items[0]->op;
  if (inner && inner->info == op->info) tc_op_set_operand(op, 0, inner->operands.items[0]);
}

static void resolve_if(TcOp *op) {
  int64_t condition = 0;
  if (!tc_value_is_int_constant(op->operands.items[0], &condition)) return;
  TcBlock *taken = tc_op_body(op, condition ? 0 : 1);
  if (taken)
    tc_op_replace_with_block(op, taken);
  else
    tc_op_erase(op);
}

static void resolve_for(TcArena *arena, TcOp *op) {
  int64_t lower = 0;
  int64_t upper = 0;
  int64_t step = 0;
  TcValueList initial = tc_op_operands(op, "initArgs");
  if (!tc_value_is_int_constant(op->operands.items[0], &lower) ||
      !tc_value_is_int_constant(op->operands.items[1], &upper) ||
      !tc_value_is_int_constant(op->operands.items[2], &step) || lower < 0 || upper < 0 || step <= 0) {
    return;
  }
  if (upper <= lower) {
    tc_op_replace(op, initial);
  } else if (upper - lower <= step && !tc_needs_own_stack(arena, op, op)) {
    TcBlock *body = tc_op_body(op, 0);
    tc_value_replace_uses(body->arguments.items[0], op->operands.items[0]);
    for (int i = 0; i < initial.count; i++) tc_value_replace_uses(body->arguments.items[i + 1], initial.items[i]);
    tc_op_replace_with_block(op, body);
  }
}

// A carried value that the loop hands on unchanged is its initial value.
static void forward_unchanged_values(const TcOp *loop) {
  const TcBlock *body = tc_op_body(loop, 0);
  TcValueList initial = tc_op_operands(loop, "initArgs");
  for (int i = 0; i < initial.count; i++) {
    TcValue *argument = body->arguments.items[i + 1];
    TcValue *yielded = body->last->operands.items[i];
    if (yielded != argument && yielded != initial.items[i]) continue;
    tc_value_replace_uses(argument, initial.items[i]);
    tc_value_replace_uses(loop->results.items[i], initial.items[i]);
  }
}

static void simplify(TcArena *arena, TcOp *op) {
  if (tc_op_is(op, TC_OP_SCF_IF)) {
    resolve_if(op);
  } else if (tc_op_is(op, TC_OP_SCF_FOR)) {
    forward_unchanged_values(op);
    resolve_for(arena, op);
  } else {
    move_constant_right(op);
    skip_inner_view(op);
    TcValue *folded = tc_fold(op);
    if (folded) tc_op_replace(op, TC_VALUES(folded));
  }
}

// An op that was erased along with its region no longer lies within the root.
static bool canonicalize(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_contains(root, ops.items[i])) simplify(run->scratch, ops.items[i]);
  }
  tc_erase_dead_code(root);
  return true;
}

const TcPass tc_pass_canonicalize = {
    .name = "canonicalize",
    .summary = "Folds constants and identities, and resolves constant control flow.",
    .creates = "arith",
    .run = canonicalize,
};
