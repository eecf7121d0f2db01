// Turns each copy of a memref into a linalg.generic, which tile-linalg can spread over blocks.
//
//   memref.copy %a, %b    =>    linalg.generic ins(%a) outs(%b) { ^bb0(%x, %y): linalg.yield %x }
#include "compiler/analysis/aliasing.h"
#include "compiler/conversion.h"
#include "compiler/passes/tensor/generic.h"

static bool is_ranked_copy(const TcOp *op) {
  return tc_op_is(op, TC_OP_MEMREF_COPY) && op->operands.items[0]->type->rank > 0 &&
         op->operands.items[1]->type->rank > 0 && !tc_type_is_shaped(op->operands.items[0]->type->element);
}

static bool generalize_copy(TcRewriter *rewriter, TcOp *op) {
  TcValue *target = op->operands.items[1];
  TcBuilder inside;
  TcOp *generic =
      tc_generic_build_map(&rewriter->builder, tc_values_slice(op->operands, 0, 1), TC_VALUES(target), &inside);
  tc_generic_yield(&inside, tc_values_slice(inside.block->arguments, 0, 1));
  // A copy whose source and target overlap is undefined.
  if (!tc_may_overlap_itself(target)) tc_op_set_attr(generic, TC_INDEPENDENT, tc_attr_unit(op->context));
  return tc_erase_op(rewriter, op);
}

static bool generalize_copies(TcPassRun *run, TcOp *root) {
  const TcRule rule = TC_RULE(TC_OP_MEMREF_COPY, generalize_copy);
  return tc_convert(run, root, &(TcConversion){.is_illegal = is_ranked_copy, .rules = &rule, .rule_count = 1});
}

const TcPass tc_pass_generalize_copies = {
    .name = "generalize-copies",
    .summary = "Turns memref.copy into linalg.generic.",
    .creates = "linalg",
    .run = generalize_copies,
};
