// Runs a pipeline only on a program that has dist ops:
//
//   if-distributed(canonicalize,cse)
#include "compiler/pass.h"
#include "compiler/property.h"

static bool run_if_distributed(TcPassRun *run, TcOp *root) {
  return !tc_property_violation("no-dist", root) || tc_pass_run_nested(run, root);
}

const TcPass tc_pass_if_distributed = {
    .name = "if-distributed",
    .summary = "Runs the nested pipeline if the program has any dist op.",
    .pipeline = "",
    .run = run_if_distributed,
};
