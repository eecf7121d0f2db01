// Turns every named structured op into a linalg.generic, so that later passes know one op.
//
//   linalg.add ins(%a, %b) outs(%c)    =>    linalg.generic ins(%a, %b) outs(%c) { arith.addf ... }

#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"

static void generalize(TcOp *op) {
  TcStructured structured = tc_structured(&op->context->arena, op);
  TcBuilder builder = tc_builder_before(op);
  TcBuilder inside;
  TcOp *generic = tc_generic_build(&builder, &structured, &inside);
  tc_generic_yield(&inside, tc_nest_copy_block(&inside, structured.body, inside.block->arguments));
  tc_op_replace(op, generic->results);
}

static bool generalize_linalg(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = ops.count - 1; i >= 0; i--) {
    if (tc_is_structured(ops.items[i]) && !tc_op_is(ops.items[i], TC_OP_LINALG_GENERIC)) {
      generalize(ops.items[i]);
    }
  }
  return true;
}

const TcPass tc_pass_generalize_linalg = {
    .name = "generalize-linalg",
    .summary = "Turns named linalg ops into linalg.generic.",
    .produces = "only-generics",
    .run = generalize_linalg,
};
