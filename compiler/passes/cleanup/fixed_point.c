// Runs a pipeline until it changes nothing:
//
//   fixed-point(canonicalize,cse)
#include <string.h>

#include "compiler/pass.h"
#include "ir/print.h"

static const char *spell(TcPassRun *run, const TcOp *root) {
  TcText text = {0};
  tc_print(&text, root, (TcPrintOptions){0});
  return tc_text_finish(&text, run->scratch);
}

static bool run_to_fixed_point(TcPassRun *run, TcOp *root) {
  int64_t limit = tc_pass_int_option(run, "max-rounds");
  const char *before = spell(run, root);
  for (int64_t round = 0; round == 0 || round < limit; round++) {
    if (!tc_pass_run_nested(run, root)) return false;
    const char *after = spell(run, root);
    if (strcmp(before, after) == 0) return true;
    before = after;
  }
  tc_pass_remark(run, root, "stopped at max-rounds=%lld before the IR had settled", (long long)limit);
  return true;
}

const TcPass tc_pass_fixed_point = {
    .name = "fixed-point",
    .summary = "Runs the nested pipeline until it changes nothing.",
    .options = "max-rounds=10",
    .pipeline = "",
    .nests_everywhere = true,
    .run = run_to_fixed_point,
};
