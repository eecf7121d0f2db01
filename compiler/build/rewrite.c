#include "compiler/build/rewrite.h"

void tc_op_replace(TcOp *op, TcValueList values) {
  for (int i = 0; i < op->results.count; i++) tc_value_replace_uses(op->results.items[i], values.items[i]);
  tc_op_erase(op);
}

void tc_op_replace_with_block(TcOp *op, TcBlock *block) {
  TcOp *terminator = block->last;
  while (block->first != terminator) tc_op_move(block->first, op->block, op);
  tc_op_replace(op, terminator->operands);
}

void tc_replace_uses_within(const TcOp *op, const TcValue *value, TcValue *replacement) {
  for (const TcUse *use = value->uses, *next = NULL; use; use = next) {
    next = use->next;
    if (tc_op_contains(op, use->user)) tc_op_set_operand(use->user, use->index, replacement);
  }
}

void tc_op_take_regions(TcOp *to, TcOp *from) {
  for (int i = 0; i < from->regions.count; i++) tc_region_take_blocks(to->regions.items[i], from->regions.items[i]);
}

TcOp *tc_op_rebuild_from(TcOp *op, const TcOpDraft *draft) {
  TcOp *rebuilt = tc_op_create(op->context, op->info, draft);
  rebuilt->origin = op->origin;
  tc_op_take_regions(rebuilt, op);
  tc_op_move(rebuilt, op->block, op);
  return rebuilt;
}

TcOp *tc_op_rebuild(TcOp *op, TcValueList operands, TcTypeList results) {
  return tc_op_rebuild_from(op, &(TcOpDraft){.operands = {operands}, .results = results, .attributes = op->attributes});
}

void tc_value_set_type(TcValue *value, const TcType *type) {
  value->type = type;
  if (!tc_op_is(value->op, TC_OP_ARITH_CONSTANT)) return;
  TcAttr constant = *tc_op_attr(value->op, "value");
  constant.type = type;
  tc_op_set_attr(value->op, "value", tc_attr_new(value->op->context, constant));
}

bool tc_op_is_pure(const TcOp *op) {
  return op->results.count > 0 && !tc_op_has_trait(op, TC_TERMINATOR) && tc_op_effects(op) == 0;
}

bool tc_is_structured_flow(const TcOp *op) {
  return tc_op_is(op, TC_OP_SCF_FOR) || tc_op_is(op, TC_OP_SCF_WHILE) || tc_op_is(op, TC_OP_SCF_IF);
}
