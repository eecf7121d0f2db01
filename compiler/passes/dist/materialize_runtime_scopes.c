// Puts each run of submits in a runtime scope, so that its tasks have ended before the next op reads or frees anything.
//
//   dist.submit @a(...)    =>    dist.runtime_scope { dist.submit @a(...)
//   dist.submit @b(...)                               dist.submit @b(...) }
#include "compiler/pass.h"
#include "compiler/passes/dist/distributed.h"

static bool materialize_runtime_scopes(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *first = ops.items[i];
    if (!tc_lacks_runtime_scope(first)) continue;
    const TcOp *last = first;
    while (tc_op_is(last->next, TC_OP_DIST_SUBMIT)) last = last->next;
    TcBuilder builder = tc_builder_before(first);
    tc_fill_scope(tc_build(&builder, TC_OP_DIST_RUNTIME_SCOPE, &(TcOpDraft){0}), first, last);
  }
  return true;
}

const TcPass tc_pass_materialize_runtime_scopes = {
    .name = "materialize-runtime-scopes",
    .summary = "Puts each run of submits in a runtime scope.",
    .produces = "scoped-tasks",
    .run = materialize_runtime_scopes,
};
