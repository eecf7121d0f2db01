// What a plug-in walks and reads IR with.
#include "tools/api/plugin.h"

static const TcOp *op_of(const TcIrOp *op) {
  return (const TcOp *)op;
}

static const TcValue *value_of(const TcIrValue *value) {
  return (const TcValue *)value;
}

static TcIrValue *value_at(TcValueList values, int index) {
  return index >= 0 && index < values.count ? (TcIrValue *)values.items[index] : NULL;
}

static const TcBlock *body_of(const TcIrOp *op, int region) {
  return op && region >= 0 && region < op_of(op)->regions.count ? tc_op_body(op_of(op), region) : NULL;
}

void tc_ir_walk(TcIr *ir, TcIrOp *root, void (*visit)(TcIr *ir, TcIrOp *op, void *state), void *state) {
  if (!root) return;
  TcOpList ops = tc_op_collect(ir->run->scratch, op_of(root));
  for (int i = 1; i < ops.count && !ir->has_failed; i++) {
    if (tc_op_contains(ir->root, ops.items[i])) visit(ir, (TcIrOp *)ops.items[i], state);
  }
}

TcIrOp *tc_ir_parent(const TcIrOp *op) {
  return op ? (TcIrOp *)tc_op_parent(op_of(op)) : NULL;
}

TcIrOp *tc_ir_first(const TcIrOp *op, int region) {
  const TcBlock *body = body_of(op, region);
  return body ? (TcIrOp *)body->first : NULL;
}

TcIrOp *tc_ir_next(const TcIrOp *op) {
  return op ? (TcIrOp *)op_of(op)->next : NULL;
}

const char *tc_ir_name(const TcIrOp *op) {
  return op ? tc_op_name(op_of(op)) : NULL;
}

bool tc_ir_is(const TcIrOp *op, const char *name) {
  return name && tc_op_is_named(op_of(op), name);
}

bool tc_ir_is_pure(const TcIrOp *op) {
  return op && op_of(op)->regions.count == 0 && tc_op_effects(op_of(op)) == 0 &&
         !tc_op_has_trait(op_of(op), TC_MAY_TRAP) && !tc_op_has_trait(op_of(op), TC_TERMINATOR);
}

const char *tc_ir_attribute(const TcIrOp *op, const char *name) {
  const TcAttr *attr = op && name ? tc_op_attr(op_of(op), name) : NULL;
  if (!attr) return NULL;
  TcText text = {0};
  tc_attr_print(&text, attr);
  return tc_text_finish(&text, &op_of(op)->context->arena);
}

TcIrValue *tc_ir_operand(const TcIrOp *op, int index) {
  return op ? value_at(op_of(op)->operands, index) : NULL;
}

TcIrValue *tc_ir_result(const TcIrOp *op, int index) {
  return op ? value_at(op_of(op)->results, index) : NULL;
}

TcIrValue *tc_ir_argument(const TcIrOp *op, int region, int index) {
  const TcBlock *body = body_of(op, region);
  return body ? value_at(body->arguments, index) : NULL;
}

const char *tc_ir_type(const TcIrValue *value) {
  return value ? value_of(value)->type->spelling : NULL;
}

TcIrOp *tc_ir_definition(const TcIrValue *value) {
  return value ? (TcIrOp *)value_of(value)->op : NULL;
}

TcIrOp *tc_ir_user(const TcIrValue *value, int index) {
  const TcUse *use = value && index >= 0 ? value_of(value)->uses : NULL;
  for (; use && index > 0; index--) use = use->next;
  return use ? (TcIrOp *)use->user : NULL;
}

bool tc_ir_is_integer(const TcIrValue *value, int64_t *integer) {
  return value && tc_value_is_int_constant(value_of(value), integer);
}
