// The command line, with passes that each make one of the mistakes that lowerings of collectives make.
#include "compiler/build/rewrite.h"
#include "compiler/passes/dist/distributed.h"
#include "compiler/pipeline.h"
#include "tools/cli/main.h"

static void set_operand(TcOp *op, const char *group, TcValue *value) {
  if (tc_op_operand(op, group)) tc_op_set_operand(op, tc_op_group(op, group).start, value);
}

// In a lowered barrier, that is the wait for the leader's word to go on.
static void drop_wait(TcOp *op) {
  if (tc_op_is(op->previous, TC_OP_DIST_NOTIFY)) tc_op_erase(op);
}

static void drop_notify(TcOp *op) {
  if (tc_op_is(op->next, TC_OP_DIST_WAIT)) tc_op_erase(op);
}

static void read_own_window(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  set_operand(op, "peer", tc_build_dist_query(&builder, TC_OP_DIST_RANK));
}

static void read_past_last_rank(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  set_operand(op, "peer", tc_build_dist_query(&builder, TC_OP_DIST_SIZE));
}

// Takes the staging tile that an earlier get filled for the result, as if nothing had changed since.
static void reuse_staging_tile(TcOp *op) {
  const TcOp *earlier = op->previous;
  while (earlier && !tc_op_is(earlier, TC_OP_DIST_TILE_GET)) earlier = earlier->previous;
  if (earlier) tc_op_replace(op, earlier->results);
}

static void swap_contexts(TcOp *op) {
  int last = op->operands.count - 1;
  TcValue *context = op->operands.items[last];
  tc_op_set_operand(op, last, op->operands.items[last - 1]);
  tc_op_set_operand(op, last - 1, context);
}

static void make_each_rank_root(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  set_operand(op, "root", tc_build_dist_query(&builder, TC_OP_DIST_RANK));
}

static void declare_all_in(TcOp *op) {
  TcAttrList directions = {0};
  for (int i = 0; i < op->operands.count; i++) {
    TC_PUSH(&op->context->arena, &directions, tc_attr_text(op->context, TC_ATTR_STRING, "in"));
  }
  tc_op_set_attr(op, "directions", tc_attr_array(op->context, directions));
}

static void load_whole_last_chunk(TcOp *op) {
  TcBuilder builder = tc_builder_before(op);
  TcRange valid = tc_op_group(op, "valid");
  for (int i = 0; i < valid.count; i++) {
    tc_op_set_operand(op, valid.start + i, tc_build_index(&builder, tc_op_result(op)->type->shape[i]));
  }
}

static void forget_domain(TcOp *op) {
  tc_op_replace_with_block(op, tc_op_body(op, 0));
}

typedef struct Mistake {
  TcPass pass;
  TcOpId op;
  void (*make)(TcOp *op);
} Mistake;

static bool make_mistake(TcPassRun *run, TcOp *root) {
  const Mistake *mistake = (const Mistake *)run->stage->pass;
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], mistake->op)) mistake->make(ops.items[i]);
  }
  return true;
}

#define MISTAKE(pass_name, op, make) &(const Mistake){{.name = (pass_name), .run = make_mistake}, (op), (make)}.pass

static const TcPass *const passes[] = {
    MISTAKE("drop-wait", TC_OP_DIST_WAIT, drop_wait),
    MISTAKE("drop-notify", TC_OP_DIST_NOTIFY, drop_notify),
    MISTAKE("skip-barrier", TC_OP_DIST_BARRIER, tc_op_erase),
    MISTAKE("wrong-peer", TC_OP_DIST_GET, read_own_window),
    MISTAKE("missing-peer", TC_OP_DIST_GET, read_past_last_rank),
    MISTAKE("reuse-staging-tile", TC_OP_DIST_TILE_GET, reuse_staging_tile),
    MISTAKE("swap-contexts", TC_OP_DIST_SUBMIT, swap_contexts),
    MISTAKE("wrong-root", TC_OP_DIST_BROADCAST, make_each_rank_root),
    MISTAKE("wrong-direction", TC_OP_DIST_SUBMIT, declare_all_in),
    MISTAKE("ignore-ragged-end", TC_OP_DIST_REMOTE_LOAD, load_whole_last_chunk),
    MISTAKE("forget-domain", TC_OP_DIST_DOMAIN_SCOPE, forget_domain),
    NULL,
};

int main(int argc, char **argv) {
  return tc_main(argc, argv, passes);
}
