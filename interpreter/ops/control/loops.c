#include "interpreter/ops/control/loops.h"

#include <inttypes.h>

#include "interpreter/schedule/concurrency.h"

bool tc_loop_between(TcExec *exec, int64_t lower, int64_t upper, int64_t step, TcLoop *loop) {
  if (step <= 0)
    return tc_undefined(exec, TC_FINDING_STEP, -1, "has the step %" PRId64 ", which is not positive", step);
  *loop = (TcLoop){lower, step, 0};
  if (lower < upper) loop->trips = ((uint64_t)upper - (uint64_t)lower - 1) / (uint64_t)step + 1;
  return true;
}

TcLoop tc_unsigned_loop(uint64_t lower, uint64_t upper, uint64_t step) {
  return (TcLoop){(int64_t)lower, (int64_t)step, lower < upper ? (upper - lower - 1) / step + 1 : 0};
}

static uint64_t value_at(const TcLoop *loop, uint64_t trip) {
  return (uint64_t)loop->start + trip * (uint64_t)loop->step;
}

bool tc_begin_trip(TcExec *exec, const TcStep *step, const TcLoop *loop, uint64_t trip, const TcStep *source,
                   int first) {
  const TcCode *body = step->regions[0];
  int width = body->block->arguments.items[0]->type->width;
  int carried = step->op->results.count;
  // The values go first, since the induction variable may be among them.
  if (carried > 0) tc_pass_arguments(exec, source, (TcRange){first, carried}, body, 1);
  return tc_set_int_argument(exec, body, 0, tc_int_canonical(width, value_at(loop, trip)));
}

bool tc_run_loop(TcExec *exec, const TcStep *step, TcLoop loop) {
  int mark = tc_stack_mark(exec);
  const TcStep *source = step;
  int first = step->op->operands.count - step->op->results.count;
  for (uint64_t trip = 0; trip < loop.trips; trip++) {
    if (!tc_begin_trip(exec, step, &loop, trip, source, first)) return false;
    source = tc_run_code(exec, step->regions[0]);
    if (!source) return false;
    first = 0;
    tc_stack_pop(exec, mark);
  }
  tc_out_yielded(exec, step, source, first);
  return true;
}

// Each of IREE's workgroups runs the whole function, so what that allocates outside the loop is not shared.
static bool maps_to_workgroups(const TcOp *op) {
  const TcAttr *mapping = tc_op_attr(op, "mapping");
  return mapping && mapping->kind == TC_ATTR_ARRAY && mapping->elements.count > 0 &&
         tc_term_is(mapping->elements.items[0]->term, "#iree_codegen.workgroup_mapping");
}

static bool run_iterations(TcExec *exec, const TcStep *step, int rank, const TcLoop *loops, TcEndIteration *end,
                           void *state) {
  // The step limit ends a loop long before it could make this many trips.
  int64_t trips[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) trips[i] = loops[i].trips > INT64_MAX ? INT64_MAX : (int64_t)loops[i].trips;
  int64_t index[TC_MAX_RANK] = {0};
  int64_t iteration = 0;
  bool is_reversed = tc_launch_of(exec)->choices.order % 2 == 1;
  int mark = tc_stack_mark(exec);
  bool are_workgroups = maps_to_workgroups(step->op);
  do {
    tc_parallel_iteration(exec);
    if (are_workgroups) tc_privatise_buffers(exec);
    for (int i = 0; i < rank; i++) {
      uint64_t trip = is_reversed ? loops[i].trips - 1 - (uint64_t)index[i] : (uint64_t)index[i];
      if (!tc_set_int_argument(exec, step->regions[0], i, (int64_t)value_at(&loops[i], trip))) return false;
    }
    const TcStep *terminator = tc_run_code(exec, step->regions[0]);
    if (!terminator || !end(exec, step, terminator, iteration++, state)) return false;
    tc_stack_pop(exec, mark);
  } while (tc_next_index(rank, trips, index));
  return true;
}

bool tc_run_parallel_loop(TcExec *exec, const TcStep *step, int rank, const TcLoop *loops, TcEndIteration *end,
                          void *state) {
  for (int i = 0; i < rank; i++) {
    if (loops[i].trips == 0) return true;
  }
  tc_parallel_begin(exec);
  bool ok = run_iterations(exec, step, rank, loops, end, state);
  tc_parallel_end(exec);
  return ok;
}

bool tc_run_chosen_region(TcExec *exec, const TcStep *step, int region) {
  if (!step->regions[region]) return true;
  const TcStep *terminator = tc_run_code(exec, step->regions[region]);
  if (terminator) tc_out_yielded(exec, step, terminator, 0);
  return terminator != NULL;
}
