// Marks what effects and results depend on, and erases the rest. So a value that only feeds itself around a loop goes.
#include "compiler/build/rewrite.h"

enum { FOR_BOUNDS = 3 };

typedef struct Liveness {
  TcArena arena;
  bool *ops; // By id.
  bool *values;
  TcOpList pending_ops;
  TcValueList pending_values;
} Liveness;

// Whether each result of the op lives or dies by itself.
static bool has_separable_results(const TcOp *op) {
  return tc_op_is(op, TC_OP_SCF_FOR) || tc_op_is(op, TC_OP_SCF_IF);
}

// A read may be what a loop waits on.
static bool must_stay(const TcOp *op) {
  if (tc_op_has_trait(op, TC_TERMINATOR)) return false;
  if (op->unread_text || tc_op_attr(op, "sym_name") || tc_op_has_trait(op, TC_SYMBOL_TABLE)) return true;
  if (tc_op_effects(op) & (TC_WRITES | TC_FREES)) return true;
  if (op->regions.count > 0) return tc_op_is(op, TC_OP_SCF_WHILE) && tc_op_effects(op) != 0;
  // The ops within a terminator, as in scf.forall.in_parallel, make their parent's results.
  return op->results.count == 0 || tc_op_flag(op, "volatile") || tc_op_flag(op, "isVolatile");
}

static void mark_op(Liveness *live, TcOp *op) {
  if (!op || live->ops[op->id]) return;
  live->ops[op->id] = true;
  TC_PUSH(&live->arena, &live->pending_ops, op);
}

static void mark_value(Liveness *live, TcValue *value) {
  if (live->values[value->id]) return;
  live->values[value->id] = true;
  TC_PUSH(&live->arena, &live->pending_values, value);
}

static void mark_carried(Liveness *live, const TcOp *op, int index) {
  mark_value(live, op->results.items[index]);
  if (tc_op_is(op, TC_OP_SCF_FOR)) mark_value(live, op->operands.items[FOR_BOUNDS + index]);
  for (int i = 0; i < op->regions.count; i++) mark_value(live, tc_op_body(op, i)->last->operands.items[index]);
}

static void follow_value(Liveness *live, const TcValue *value) {
  mark_op(live, value->op);
  if (has_separable_results(value->op)) mark_carried(live, value->op, value->index);
  const TcOp *owner = value->block ? value->block->region->op : NULL;
  if (tc_op_is(owner, TC_OP_SCF_FOR) && value->index > 0) mark_carried(live, owner, value->index - 1);
}

static void follow_op(Liveness *live, const TcOp *op) {
  TcOp *parent = tc_op_parent(op);
  mark_op(live, parent);
  int needed = tc_op_is(op, TC_OP_SCF_FOR) ? FOR_BOUNDS : op->operands.count;
  if (tc_op_is(op, TC_OP_SCF_YIELD) && has_separable_results(parent)) needed = 0;
  for (int i = 0; i < needed; i++) mark_value(live, op->operands.items[i]);
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      if (block->last && tc_op_has_trait(block->last, TC_TERMINATOR)) mark_op(live, block->last);
    }
  }
}

static TcValueList live_members(Liveness *live, const TcOp *op, TcValueList values, int first) {
  TcValueList kept = tc_values_slice(values, 0, first);
  for (int i = 0; i < op->results.count; i++) {
    if (live->values[op->results.items[i]->id]) TC_PUSH(&live->arena, &kept, values.items[first + i]);
  }
  return kept;
}

static void drop_dead_yields(Liveness *live, const TcOp *op) {
  for (int i = 0; i < op->regions.count; i++) {
    TcOp *yield = tc_op_body(op, i)->last;
    tc_op_rebuild(yield, live_members(live, op, yield->operands, 0), (TcTypeList){0});
    tc_op_erase(yield);
  }
}

static void drop_dead_results(Liveness *live, TcOp *op) {
  TcValueList results = live_members(live, op, op->results, 0);
  if (results.count == op->results.count) return;
  drop_dead_yields(live, op);
  TcValueList operands = op->operands;
  if (tc_op_is(op, TC_OP_SCF_FOR)) {
    operands = live_members(live, op, operands, FOR_BOUNDS);
    for (int i = op->results.count - 1; i >= 0; i--) {
      if (!live->values[op->results.items[i]->id]) tc_block_erase_argument(tc_op_body(op, 0), i + 1);
    }
  }
  TcOp *rebuilt = tc_op_rebuild(op, operands, tc_types_of(&live->arena, results));
  for (int i = 0; i < results.count; i++) tc_value_replace_uses(results.items[i], rebuilt->results.items[i]);
  tc_op_erase(op);
}

// Backwards, so that the dead users of an argument go before it does.
static void sweep(Liveness *live, TcOpList ops) {
  for (int i = ops.count - 1; i >= 0; i--) {
    TcOp *op = ops.items[i];
    if (!live->ops[op->id])
      tc_op_erase(op);
    else if (has_separable_results(op))
      drop_dead_results(live, op);
  }
}

void tc_erase_dead_code(TcOp *root) {
  Liveness live = {0};
  live.ops = TC_NEW_ARRAY(&live.arena, bool, root->context->op_count);
  live.values = TC_NEW_ARRAY(&live.arena, bool, root->context->value_count);
  TcOpList ops = tc_op_collect(&live.arena, root);
  for (int i = 0; i < ops.count; i++) {
    if (must_stay(ops.items[i])) mark_op(&live, ops.items[i]);
  }
  while (live.pending_ops.count > 0 || live.pending_values.count > 0) {
    if (live.pending_ops.count > 0)
      follow_op(&live, live.pending_ops.items[--live.pending_ops.count]);
    else
      follow_value(&live, live.pending_values.items[--live.pending_values.count]);
  }
  sweep(&live, ops);
  tc_arena_free(&live.arena);
}
