// Puts each collective that names a domain in a scope of that domain.
//
//   dist.barrier in %d    =>    dist.domain_scope %d { dist.barrier }
#include "compiler/pass.h"
#include "compiler/passes/dist/distributed.h"

static void move_into_scope(TcOp *op, TcValue *domain) {
  TcBuilder builder = tc_builder_before(op);
  TcOp *scope = tc_build(&builder, TC_OP_DIST_DOMAIN_SCOPE, &(TcOpDraft){.operands = {TC_VALUES(domain)}});
  TcOpDraft draft = tc_op_draft(op);
  draft.operands[tc_operand_group_index(op, "domain")] = (TcValueList){0};
  TcOp *plain = tc_build(&builder, tc_op_id(op), &draft);
  tc_fill_scope(scope, plain, plain);
  tc_op_erase(op);
}

static bool materialize_domain_scopes(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcValue *domain = tc_collective_domain(ops.items[i]);
    if (domain) move_into_scope(ops.items[i], domain);
  }
  return true;
}

const TcPass tc_pass_materialize_domain_scopes = {
    .name = "materialize-domain-scopes",
    .summary = "Puts each collective that names a domain in a scope of that domain.",
    .produces = "scoped-domains",
    .run = materialize_domain_scopes,
};
