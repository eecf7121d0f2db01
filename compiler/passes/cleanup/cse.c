// Merges ops that have no effect and compute the same thing.
//
//   %a = arith.addi %x, %y          %a = arith.addi %x, %y
//   %b = arith.addi %x, %y    =>    %c = arith.muli %a, %a
//   %c = arith.muli %a, %b
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"

static bool merge_common_subexpressions(TcPassRun *run, TcOp *root) {
  tc_merge_common_ops(run->scratch, root);
  return true;
}

const TcPass tc_pass_cse = {
    .name = "cse",
    .summary = "Merges ops that have no effect and compute the same thing.",
    .run = merge_common_subexpressions,
};
