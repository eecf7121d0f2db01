// Erases ops, loop-carried values and results of scf.if that no effect and no result depends on.
//
//   %r:2 = scf.for ... iter_args(%a = %x, %b = %y) { ... }    =>    %r = scf.for ... iter_args(%a = %x) { ... }
//   return %r#0                                                     return %r
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"

static bool eliminate_dead_code(TcPassRun *run, TcOp *root) {
  (void)run;
  tc_erase_dead_code(root);
  return true;
}

const TcPass tc_pass_dce = {
    .name = "dce",
    .summary = "Erases ops and loop-carried values that nothing depends on.",
    .run = eliminate_dead_code,
};
