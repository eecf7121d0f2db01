// Runs a pipeline on each function, or on each that lacks an attribute:
//
//   each-function{unless=noinline}(canonicalize,cse)
#include "compiler/pass.h"

static bool run_on_each_function(TcPassRun *run, TcOp *root) {
  const char *exemption = tc_pass_option(run, "unless");
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!tc_op_has_trait(op, TC_FUNCTION) || tc_op_attr(op, exemption)) continue;
    if (!tc_pass_run_nested(run, op)) return false;
  }
  return true;
}

const TcPass tc_pass_each_function = {
    .name = "each-function",
    .summary = "Runs the nested pipeline on each function that lacks the attribute `unless`.",
    .options = "unless=",
    .pipeline = "",
    .run = run_on_each_function,
};
