// Leaves scf.for, scf.if, scf.while and scf.parallel with no results as the only structured control flow.
//
//   scf.forall (%i, %j) in (4, 8) { ... }    =>    scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c8) ... { ... }
#include "compiler/build/fold.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/outlining.h"
#include "compiler/build/parallel_loops.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/stack_scopes.h"
#include "compiler/conversion.h"
#include "ir/array.h"

static bool lower_forall(TcRewriter *rewriter, TcOp *op) {
  if (op->results.count > 0)
    return tc_op_unsupported(op, rewriter->run->error, "is on tensors, and must be bufferized first");
  TcParallelRange range = tc_parallel_range_of(&rewriter->builder, op);
  TcBuilder inside = rewriter->builder;
  TcValueList point = tc_enter_parallel_loop(&inside, &range);
  tc_nest_copy_block(&inside, tc_op_body(op, 0), point);
  return tc_erase_op(rewriter, op);
}

static bool is_reduction(const TcOp *op) {
  return tc_op_is(op, TC_OP_SCF_PARALLEL) && op->results.count > 0;
}

static bool lower_reduction(TcRewriter *rewriter, TcOp *op) {
  return tc_replace_op(rewriter, op, tc_build_serial_loops(op));
}

static bool lower_index_switch(TcRewriter *rewriter, TcOp *op) {
  TcIntList cases = tc_op_ints(op, "cases");
  TcBuilder builder = rewriter->builder;
  TcValueList results = {0};
  for (int i = 0; i < cases.count; i++) {
    TcValue *value = tc_build_index(&builder, cases.items[i]);
    TcOpDraft draft = {
        .operands = {TC_VALUES(tc_build_folded_compare(&builder, TC_EQ, op->operands.items[0], value))},
        .results = tc_types_of(rewriter->run->scratch, op->results),
    };
    TcOp *test = tc_build(&builder, TC_OP_SCF_IF, &draft);
    tc_region_take_blocks(test->regions.items[0], op->regions.items[i + 1]);
    if (i == 0) results = test->results;
    if (i > 0) tc_nest_yield(&builder, test->results);
    builder = tc_builder_in(&builder, tc_region_add_block(op->context, test->regions.items[1], (TcTypeList){0}));
  }
  TcValueList otherwise = tc_nest_copy_block(&builder, tc_op_body(op, 0), (TcValueList){0});
  if (cases.count > 0) tc_nest_yield(&builder, otherwise);
  return tc_replace_op(rewriter, op, cases.count > 0 ? results : otherwise);
}

static bool lower_execute_region(TcRewriter *rewriter, TcOp *op) {
  const TcBlock *body = tc_op_body(op, 0);
  if (body->next || !tc_op_is(body->last, TC_OP_SCF_YIELD)) return false;
  return tc_replace_op(rewriter, op, tc_nest_copy_block(&rewriter->builder, body, (TcValueList){0}));
}

// A function frees its stack buffers when it returns, and a region does not.
static bool may_give_stack_buffer(TcArena *arena, const TcOp *op) {
  bool gives_address = false;
  for (int i = 0; i < op->results.count; i++) {
    const TcType *type = tc_element_type(op->results.items[i]->type);
    gives_address |= tc_type_is_buffer(op->results.items[i]->type) || type->kind == TC_TYPE_POINTER;
  }
  return gives_address && tc_holds_stack_buffer(arena, op);
}

static void branch_before(TcOp *op, TcBlock *target) {
  TcBuilder builder = tc_builder_before(op);
  tc_build(&builder, TC_OP_CF_BR, &(TcOpDraft){.operands = {op->operands}, .successors = {&target, 1, 0}});
}

// Only a function may hold several blocks, so the region becomes one.
static void make_function_of(TcArena *arena, TcOp *op) {
  TcRegion *body = tc_outline(arena, op, op, "region")->regions.items[0];
  branch_before(op, tc_op_body(op, 0));
  tc_region_take_blocks(body, op->regions.items[0]);
  TcBlock *end = tc_region_add_block(op->context, body, tc_types_of(arena, op->results));
  tc_op_move(op->next, end, NULL);
  tc_op_replace(op, end->arguments);
  TC_EACH_BLOCK (block, body) {
    if (!tc_op_is(block->last, TC_OP_SCF_YIELD)) continue;
    branch_before(block->last, end);
    tc_op_erase(block->last);
  }
}

static void outline_branching_regions(TcArena *arena, const TcOp *root) {
  TcOpList ops = tc_op_collect(arena, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_op_is(op, TC_OP_SCF_EXECUTE_REGION) && tc_op_body(op, 0)->next && !may_give_stack_buffer(arena, op))
      make_function_of(arena, op);
  }
}

static bool lower_scf(TcPassRun *run, TcOp *root) {
  outline_branching_regions(run->scratch, root);
  static const TcRule rules[] = {
      TC_RULE(TC_OP_SCF_PARALLEL, lower_reduction),
      TC_RULE(TC_OP_SCF_FORALL, lower_forall),
      TC_RULE(TC_OP_SCF_INDEX_SWITCH, lower_index_switch),
      TC_RULE(TC_OP_SCF_EXECUTE_REGION, lower_execute_region),
  };
  TcConversion conversion = {.illegal_ops =
                                 TC_OP_IDS(TC_OP_SCF_FORALL, TC_OP_SCF_INDEX_SWITCH, TC_OP_SCF_EXECUTE_REGION),
                             .is_illegal = is_reduction,
                             .rules = rules,
                             .rule_count = TC_COUNT(rules)};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_lower_scf = {
    .name = "lower-scf",
    .summary = "Turns foralls, parallel reductions, switches and plain regions into scf.parallel, scf.for and scf.if.",
    .needs = "foralls-on-buffers",
    .produces = "no-scf.forall no-scf.index_switch no-scf.execute_region",
    .invalidates = TC_PARALLEL_LOOP_PROPERTIES " no-func.call",
    .creates = "arith cf func",
    .needs_module = true,
    .run = lower_scf,
};
