// The parallel loops of scf. Iterations run in row-major order or its reverse, which is also the order of reductions.
#include <inttypes.h>

#include "interpreter/ops/control/loops.h"
#include "interpreter/values/shapes.h"

typedef struct Bounds {
  int64_t lower[TC_MAX_RANK];
  int64_t upper[TC_MAX_RANK];
  int64_t steps[TC_MAX_RANK];
} Bounds;

static bool run_nest(TcExec *exec, const TcStep *step, int rank, const Bounds *bounds, TcEndIteration *end,
                     void *state) {
  TcLoop loops[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) {
    if (tc_op_flag(step->op, "unsignedCmp") && bounds->steps[i] != 0) {
      loops[i] = tc_unsigned_loop((uint64_t)bounds->lower[i], (uint64_t)bounds->upper[i], (uint64_t)bounds->steps[i]);
    } else if (!tc_loop_between(exec, bounds->lower[i], bounds->upper[i], bounds->steps[i], &loops[i])) {
      return false;
    }
  }
  return tc_run_parallel_loop(exec, step, rank, loops, end, state);
}

static bool reduce(TcExec *exec, const TcStep *step, const TcStep *terminator, int64_t iteration, void *state) {
  (void)iteration;
  (void)state;
  for (int i = 0; i < step->op->results.count; i++) {
    const TcCode *combiner = terminator->regions[i];
    tc_set_argument(exec, combiner, 0, exec->slots[step->results[i]]);
    tc_set_argument(exec, combiner, 1, tc_in(exec, terminator, i));
    const TcStep *end = tc_run_code(exec, combiner);
    if (!end) return false;
    tc_out_share(exec, step, i, tc_in(exec, end, 0));
  }
  return true;
}

static bool run_parallel(TcExec *exec, const TcStep *step) {
  const TcOp *op = step->op;
  Bounds bounds;
  if (!tc_in_ints(exec, step, tc_op_group(op, "lowerBound"), "loop bound", bounds.lower) ||
      !tc_in_ints(exec, step, tc_op_group(op, "upperBound"), "loop bound", bounds.upper) ||
      !tc_in_ints(exec, step, tc_op_group(op, "step"), "loop step", bounds.steps))
    return false;
  TcRange initial = tc_op_group(op, "initVals");
  for (int i = 0; i < initial.count; i++) tc_out_share(exec, step, i, tc_in(exec, step, initial.start + i));
  return run_nest(exec, step, tc_op_group(op, "step").count, &bounds, reduce, NULL);
}

// A result of scf.forall in the making.
typedef struct Shared {
  TcData *tensor;
  TcData *writers; // For each element, the iteration that has inserted it, counted from 1.
} Shared;

static bool is_same_value(const TcData *a, int64_t a_lane, const TcData *b, int64_t b_lane) {
  return a->lanes[a_lane].bits == b->lanes[b_lane].bits && !tc_lane_poison(a, a_lane) == !tc_lane_poison(b, b_lane);
}

static bool insert_slice(TcExec *exec, const TcStep *insert, const Shared *shared, int64_t iteration) {
  const TcData *source = tc_in(exec, insert, 0);
  TcSlice slice;
  if (!tc_read_slice(exec, insert, shared->tensor, &slice)) return false;
  TcShape expected = tc_reduced_shape(insert, &slice, insert->op->operands.items[0]->type);
  if (!tc_require_shape(exec, "a source", tc_shape_of(source), expected)) return false;
  TcWalk whole = tc_row_major(shared->tensor->rank, shared->tensor->shape);
  TcWalk walk = tc_slice_walk(&slice, &whole);
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < source->count; lane++) {
    int64_t element = tc_walk_at(&walk, shared->tensor->rank, index);
    int64_t *writer = &shared->writers->lanes[element].integer;
    if (*writer && !is_same_value(shared->tensor, element, source, lane)) {
      return tc_undefined(exec, TC_FINDING_RACE, lane,
                          "inserts different values at element %" PRId64 " in iterations %" PRId64 " and %" PRId64,
                          element, *writer - 1, iteration);
    }
    *writer = iteration + 1;
    tc_copy_lane(shared->tensor, element, source, lane);
    tc_next_index(shared->tensor->rank, slice.shape.sizes, index);
  }
  return true;
}

// Every iteration reads the outputs as they were before the loop, and may use up its reference to them.
static void pass_outputs(TcExec *exec, const TcStep *step) {
  const TcCode *body = step->regions[0];
  TcRange outputs = tc_op_group(step->op, "outputs");
  int first = body->block->arguments.count - outputs.count;
  for (int i = 0; i < outputs.count; i++) tc_set_argument(exec, body, first + i, tc_in(exec, step, outputs.start + i));
}

// Once it is bufferized, an iteration may see what others have inserted. Large tensors are too slow to copy each time.
static bool pass_outputs_so_far(TcExec *exec, const TcStep *step, const Shared *shared) {
  enum { MOST_LANES = 1 << 14 };
  const TcCode *body = step->regions[0];
  int first = body->block->arguments.count - step->op->results.count;
  for (int i = 0; i < step->op->results.count; i++) {
    if (shared[i].tensor->count > MOST_LANES) continue;
    TcData *copy = tc_data_clone(exec, shared[i].tensor);
    if (!copy) return false;
    tc_set_argument(exec, body, first + i, copy);
    tc_data_release(copy);
  }
  return true;
}

static bool insert_slices(TcExec *exec, const TcStep *step, const TcStep *terminator, int64_t iteration, void *state) {
  pass_outputs(exec, step);
  const TcCode *inserts = terminator->regions[0];
  if (!inserts) return true;
  if (!tc_run_code(exec, inserts)) return false;
  int first_output = step->regions[0]->block->arguments.count - step->op->results.count;
  bool ok = true;
  for (int i = 0; ok && i < inserts->step_count; i++) {
    const TcStep *insert = exec->step = &inserts->steps[i];
    ok = insert_slice(exec, insert, (const Shared *)state + (insert->op->operands.items[1]->index - first_output),
                      iteration);
  }
  exec->step = step;
  return ok && (tc_launch_of(exec)->choices.order == 0 || pass_outputs_so_far(exec, step, state));
}

// After pass_outputs, so that the copy cannot take the operand's own storage.
static bool share_output(TcExec *exec, const TcStep *step, int output, Shared *shared) {
  shared->tensor = tc_out_copy(exec, step, output, tc_op_group(step->op, "outputs").start + output);
  if (shared->tensor) shared->writers = tc_data_create(exec, shared->tensor->rank, shared->tensor->shape);
  if (shared->writers) memset(shared->writers->lanes, 0, (size_t)shared->writers->count * sizeof(TcLane));
  return shared->writers != NULL;
}

static bool run_forall(TcExec *exec, const TcStep *step) {
  int rank = tc_op_ints(step->op, "staticStep").count;
  int outputs = step->op->results.count;
  Bounds bounds;
  bool ok = tc_in_mixed(exec, step, "dynamicLowerBound", "staticLowerBound", bounds.lower) &&
            tc_in_mixed(exec, step, "dynamicUpperBound", "staticUpperBound", bounds.upper) &&
            tc_in_mixed(exec, step, "dynamicStep", "staticStep", bounds.steps);
  TcArena arena = {0};
  Shared *shared = TC_NEW_ARRAY(&arena, Shared, outputs);
  pass_outputs(exec, step);
  for (int i = 0; ok && i < outputs; i++) ok = share_output(exec, step, i, &shared[i]);
  ok = ok && run_nest(exec, step, rank, &bounds, insert_slices, shared);
  for (int i = 0; i < outputs; i++) tc_data_release(shared[i].writers);
  tc_arena_free(&arena);
  return ok;
}

// The loops themselves do what the ops without a function say.
static const TcOpMeaning ops[] = {
    {TC_OP_SCF_PARALLEL, .run = run_parallel},   {TC_OP_SCF_REDUCE, .run = NULL},
    {TC_OP_SCF_REDUCE_RETURN, .run = NULL},      {TC_OP_SCF_FORALL, .run = run_forall},
    {TC_OP_SCF_FORALL_IN_PARALLEL, .run = NULL}, {TC_OP_TENSOR_PARALLEL_INSERT_SLICE, .run = NULL},
};

const TcOpTable tc_ops_scf_parallel = {ops, TC_COUNT(ops)};
