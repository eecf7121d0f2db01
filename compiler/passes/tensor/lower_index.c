// Turns each op of the index dialect into its counterpart in arith.
//
//   %c = index.cmp ult(%a, %b)    =>    %c = arith.cmpi ult, %a, %b : index
#include "compiler/conversion.h"
#include "ir/dialects/arith/index.h"

static bool lower_sizeof(TcRewriter *rewriter, TcOp *op) {
  return tc_replace_op(rewriter, op, TC_VALUES(tc_build_index(&rewriter->builder, tc_op_result(op)->type->width)));
}

static bool lower_to_counterpart(TcRewriter *rewriter, TcOp *op) {
  TcContext *context = op->context;
  TcOpDraft draft = tc_op_draft(op);
  if (tc_op_is(op, TC_OP_INDEX_CMP)) {
    const TcAttr *predicate = tc_attr_int(context, tc_type_integer(context, 64), tc_index_predicate(op));
    tc_attr_dict_set(&context->arena, &draft.attributes, "pred", NULL);
    tc_attr_dict_set(&context->arena, &draft.attributes, "predicate", predicate);
  }
  return tc_replace_op(rewriter, op, tc_build(&rewriter->builder, tc_index_counterpart(op), &draft)->results);
}

static bool lower_index(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {TC_RULE(TC_OP_INDEX_SIZEOF, lower_sizeof), TC_RULE(TC_ANY_OP, lower_to_counterpart)};
  TcConversion conversion = {
      .illegal_dialects = TC_DIALECTS(TC_DIALECT_INDEX), .rules = rules, .rule_count = TC_COUNT(rules)};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_lower_index = {
    .name = "lower-index",
    .summary = "Turns the index dialect into arith.",
    .produces = "no-index",
    .creates = "arith",
    .run = lower_index,
};
