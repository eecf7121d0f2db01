// Leaves scf.for, scf.if and scf.while as the only structured control flow.
//
//   scf.forall (%i, %j) in (4, 8) { ... }    =>    scf.for %i = ... { scf.for %j = ... { ... } }
#include "compiler/conversion.h"
#include "compiler/passes/support/fold.h"
#include "compiler/passes/support/index_math.h"
#include "compiler/passes/support/loop_nest.h"
#include "ir/dialects/support/tile.h"

enum { LOWER, UPPER, STEP, BOUND_COUNT };

static TcValue *bound_of(const TcBuilder *builder, const TcOp *op, int bound, int dimension) {
  static const char *const groups[] = {"dynamicLowerBound", "dynamicUpperBound", "dynamicStep"};
  static const char *const attributes[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
  if (tc_op_is(op, "scf.parallel")) return tc_op_group_values(op, (TcGroupRef){.index = bound}).items[dimension];
  TcMixed entries[TC_MAX_RANK];
  tc_mixed_read(op, groups[bound], attributes[bound], entries);
  return entries[dimension].value ? entries[dimension].value : tc_build_index(builder, entries[dimension].constant);
}

static TcValue *add_loop(TcLoopNest *nest, const TcOp *op, int dimension) {
  TcValue *bounds[BOUND_COUNT];
  for (int i = 0; i < BOUND_COUNT; i++) bounds[i] = bound_of(&nest->inside, op, i, dimension);
  TcValue *span = tc_index_sub(&nest->inside, bounds[UPPER], bounds[LOWER]);
  TcValue *trips = tc_build_folded(&nest->inside, "arith.ceildivsi", span->type, TC_VALUES(span, bounds[STEP]));
  TcValue *trip = tc_nest_add_loop(nest, trips, 1);
  return tc_index_add(&nest->inside, bounds[LOWER], tc_index_mul(&nest->inside, trip, bounds[STEP]));
}

static bool lower_parallel_loop(TcRewriter *rewriter, TcOp *op) {
  TcArena *arena = &op->context->arena;
  const TcBlock *body = tc_op_body(op, 0);
  if (tc_op_is(op, "scf.forall") && op->results.count > 0)
    return tc_op_unsupported(op, rewriter->run->error, "is on tensors, and must be bufferized first");
  TcLoopNest nest =
      tc_nest_open(&rewriter->builder, tc_values_from(op->operands, op->operands.count - op->results.count));
  TcValueList point = {0};
  for (int i = 0; i < body->arguments.count; i++) TC_PUSH(arena, &point, add_loop(&nest, op, i));

  // The combiners may use values of the body, so they move into it first.
  TcOp *reduce = body->last;
  TcBuilder end = tc_builder_before(reduce);
  for (int i = 0; i < op->results.count; i++) {
    TcValueList pair = TC_VALUES(nest.carried.items[i], reduce->operands.items[i]);
    tc_op_set_operand(reduce, i, tc_nest_copy_block(&end, tc_op_body(reduce, i), pair).items[0]);
  }
  return tc_replace_op(rewriter, op, tc_nest_close(&nest, tc_nest_copy_block(&nest.inside, body, point)));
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
    TcOp *test = tc_build(&builder, "scf.if", &draft);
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
  if (body->next || !tc_op_is(body->last, "scf.yield")) return false;
  return tc_replace_op(rewriter, op, tc_nest_copy_block(&rewriter->builder, body, (TcValueList){0}));
}

static bool lower_scf(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {
      TC_RULE("scf.parallel", lower_parallel_loop),
      TC_RULE("scf.forall", lower_parallel_loop),
      TC_RULE("scf.index_switch", lower_index_switch),
      TC_RULE("scf.execute_region", lower_execute_region),
  };
  TcConversion conversion = {.illegal = "scf.parallel scf.forall scf.index_switch scf.execute_region",
                             .rules = rules,
                             .rule_count = TC_COUNT(rules)};
  return tc_convert(run, root, &conversion);
}

const TcPass tc_pass_lower_scf = {
    .name = "lower-scf",
    .summary = "Turns parallel loops, switches and plain regions into scf.for and scf.if.",
    .needs = "foralls-on-buffers",
    .produces = "no-scf.parallel no-scf.forall no-scf.index_switch no-scf.execute_region",
    .creates = "arith",
    .run = lower_scf,
};
