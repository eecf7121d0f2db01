// What a plug-in changes IR with. Each function refuses what would leave the IR beyond the verifier's reach.
#include "ir/fragment.h"
#include "tools/api/plugin.h"

#define REQUIRE(ir, condition, what) require(ir, condition, __func__, what)

static bool require(TcIr *ir, bool holds, const char *function, const char *what) {
  if (ir->has_failed) return false;
  ir->has_failed = !holds;
  return holds || tc_error(ir->run->error, "%s needs %s", function, what);
}

static bool is_live(const TcIr *ir, const TcIrOp *op) {
  return op && tc_op_contains(ir->root, (const TcOp *)op);
}

static bool is_inner(const TcIr *ir, const TcIrOp *op) {
  return is_live(ir, op) && (const TcOp *)op != ir->root;
}

static bool has_uses(const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    if (op->results.items[i]->uses) return true;
  }
  return false;
}

static void move_before(TcOp *op, TcIrOp *before) {
  tc_op_move(op, ((TcOp *)before)->block, (TcOp *)before);
}

TcIrOp *tc_ir_build(TcIr *ir, TcIrOp *before, TcIrValue *const *values, const char *format, ...) {
  if (!REQUIRE(ir, is_inner(ir, before), "an op within the root to build before")) return NULL;
  TcValueList operands = {0};
  for (; values && *values; values++) TC_PUSH(ir->run->scratch, &operands, (TcValue *)*values);
  TcText text = {0};
  va_list arguments;
  va_start(arguments, format);
  tc_text_format_arguments(&text, format, arguments);
  va_end(arguments);
  TcOp *last = tc_parse_ops_before((TcOp *)before, tc_text_string(&text), operands, ir->run->error);
  tc_text_free(&text);
  ir->has_failed = !last;
  return (TcIrOp *)last;
}

TcIrOp *tc_ir_clone(TcIr *ir, const TcIrOp *op, TcIrOp *before) {
  if (!REQUIRE(ir, is_inner(ir, op) && is_inner(ir, before), "two ops within the root")) return NULL;
  TcOp *copy = tc_op_clone((const TcOp *)op, NULL);
  move_before(copy, before);
  return (TcIrOp *)copy;
}

void tc_ir_move(TcIr *ir, TcIrOp *op, TcIrOp *before) {
  if (REQUIRE(ir, is_inner(ir, op) && is_inner(ir, before), "two ops within the root") &&
      REQUIRE(ir, !tc_op_contains((TcOp *)op, (TcOp *)before), "a place outside the op that it moves")) {
    move_before((TcOp *)op, before);
  }
}

void tc_ir_set_operand(TcIr *ir, TcIrOp *op, int index, TcIrValue *value) {
  if (REQUIRE(ir, is_inner(ir, op) && tc_ir_operand(op, index) && value, "an operand within the root, and a value")) {
    tc_op_set_operand((TcOp *)op, index, (TcValue *)value);
  }
}

void tc_ir_set_attribute(TcIr *ir, TcIrOp *op, const char *name, const char *text) {
  if (!REQUIRE(ir, is_live(ir, op) && name, "an op of the root, and a name")) return;
  TcContext *context = ir->run->context;
  const TcAttr *attr = text ? tc_parse_attr_text(context, text, ir->run->error) : NULL;
  ir->has_failed = text && !attr;
  if (!ir->has_failed) tc_op_set_attr((TcOp *)op, tc_arena_string(&context->arena, name, strlen(name)), attr);
}

void tc_ir_replace_uses(TcIr *ir, TcIrValue *value, TcIrValue *replacement) {
  if (REQUIRE(ir, value && replacement, "two values") && value != replacement) {
    tc_value_replace_uses((TcValue *)value, (TcValue *)replacement);
  }
}

void tc_ir_erase(TcIr *ir, TcIrOp *op) {
  if (REQUIRE(ir, is_inner(ir, op), "an op within the root") &&
      REQUIRE(ir, !has_uses((TcOp *)op), "an op whose results have no uses")) {
    tc_op_erase((TcOp *)op);
  }
}
