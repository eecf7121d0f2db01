// The control flow of the affine dialect.
#include "interpreter/kernels/combiner.h"
#include "interpreter/ops/affine/affine_eval.h"
#include "interpreter/ops/control/loops.h"

typedef struct Nest {
  int rank;
  TcAffineLoop *loops;
  TcCombiner *combiners; // For each result of affine.parallel.
} Nest;

static const void *prepare_nest(const TcOp *op, TcArena *arena) {
  bool is_parallel = tc_op_is(op, TC_OP_AFFINE_PARALLEL);
  Nest nest = {.rank = is_parallel ? tc_op_ints(op, "steps").count : 1};
  nest.loops = TC_NEW_ARRAY(arena, TcAffineLoop, nest.rank);
  nest.combiners = TC_NEW_ARRAY(arena, TcCombiner, op->results.count);
  for (int i = 0; i < nest.rank; i++) nest.loops[i] = tc_affine_loop(op, i);
  for (int i = 0; is_parallel && i < op->results.count; i++)
    nest.combiners[i] = tc_combiner(tc_affine_reduction(op, i)->combiner, op->results.items[i]->type);
  return tc_arena_copy(arena, &nest, sizeof nest);
}

static bool read_loop(TcExec *exec, const TcStep *step, const TcAffineLoop *bounds, TcLoop *loop) {
  int64_t lower = 0;
  int64_t upper = 0;
  TcPoison poison = 0;
  if (!tc_affine_evaluate_bound(exec, step, &bounds->lower, true, &lower, &poison) ||
      !tc_affine_evaluate_bound(exec, step, &bounds->upper, false, &upper, &poison))
    return false;
  if (poison) return tc_poison_used(exec, poison, -1, "loop bound");
  return tc_loop_between(exec, lower, upper, bounds->step, loop);
}

static bool run_for(TcExec *exec, const TcStep *step) {
  const Nest *nest = step->plan;
  TcLoop loop = {0};
  return read_loop(exec, step, nest->loops, &loop) && tc_run_loop(exec, step, loop);
}

static bool reduce(TcExec *exec, const TcStep *step, const TcStep *terminator, int64_t iteration, void *state) {
  (void)iteration;
  (void)state;
  const Nest *nest = step->plan;
  for (int i = 0; i < step->op->results.count; i++) {
    const TcData **total = (const TcData **)&exec->slots[step->results[i]];
    if (!tc_accumulate(exec, &nest->combiners[i], total, tc_in(exec, terminator, i), NULL)) return false;
  }
  return true;
}

static bool run_parallel(TcExec *exec, const TcStep *step) {
  const Nest *nest = step->plan;
  TcLoop loops[TC_MAX_RANK];
  for (int i = 0; i < nest->rank; i++) {
    if (!read_loop(exec, step, &nest->loops[i], &loops[i])) return false;
  }
  for (int i = 0; i < step->op->results.count; i++) {
    const TcType *type = step->op->results.items[i]->type;
    if (tc_type_is_shaped(type) && type->kind != TC_TYPE_VECTOR)
      return tc_unchecked(exec, "reduces values of type %s", type->spelling);
    TcData *start = tc_neutral_data(exec, &nest->combiners[i], type->rank, type->shape);
    if (!start) return false;
    tc_out_share(exec, step, i, start);
    tc_data_release(start);
  }
  return tc_run_parallel_loop(exec, step, nest->rank, loops, reduce, NULL);
}

static bool run_if(TcExec *exec, const TcStep *step) {
  const TcAffineMap *set = &tc_op_attr(step->op, "condition")->map;
  bool holds = true;
  TcPoison poison = 0;
  for (int i = 0; i < set->results.count; i++) {
    int64_t value = 0;
    if (!tc_affine_evaluate_operands(exec, step, set, i, 0, &value, &poison)) return false;
    holds &= set->is_equality.items[i] ? value == 0 : value >= 0;
  }
  if (poison) return tc_poison_used(exec, poison, -1, "condition");
  return tc_run_chosen_region(exec, step, holds ? 0 : 1);
}

static const TcOpMeaning ops[] = {
    {TC_OP_AFFINE_FOR, .run = run_for, .prepare = prepare_nest},
    {TC_OP_AFFINE_PARALLEL, .run = run_parallel, .prepare = prepare_nest},
    {TC_OP_AFFINE_IF, .run = run_if},
    {TC_OP_AFFINE_YIELD, .run = NULL},
};

const TcOpTable tc_ops_affine_loops = {ops, TC_COUNT(ops)};
