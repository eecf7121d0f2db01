// Structured control flow that runs in order.
#include "interpreter/ops/control/scf.h"

#include <stdlib.h>

#include "interpreter/values/lanewise.h"

bool tc_scf_loop_of(TcExec *exec, const TcStep *step, TcLoop *loop) {
  enum { LOWER, UPPER, STEP, BOUND_COUNT };
  int64_t bounds[BOUND_COUNT];
  if (!tc_in_ints(exec, step, (TcRange){0, BOUND_COUNT}, "loop bound", bounds)) return false;
  TcScalarType type = {.width = step->op->operands.items[LOWER]->type->width};
  bool is_unsigned = step->op->attributes.count > 0 && tc_op_flag(step->op, "unsignedCmp");
  if (!is_unsigned || bounds[STEP] == 0) {
    return tc_loop_between(exec, tc_signed(type, bounds[LOWER]), tc_signed(type, bounds[UPPER]),
                           tc_signed(type, bounds[STEP]), loop);
  }
  *loop = tc_unsigned_loop(tc_unsigned(type, bounds[LOWER]), tc_unsigned(type, bounds[UPPER]),
                           tc_unsigned(type, bounds[STEP]));
  return true;
}

bool tc_run_scf_for(TcExec *exec, const TcStep *step) {
  TcLoop loop;
  return tc_scf_loop_of(exec, step, &loop) && tc_run_loop(exec, step, loop);
}

bool tc_run_scf_if(TcExec *exec, const TcStep *step) {
  int64_t condition = 0;
  return tc_in_int(exec, step, 0, "condition", &condition) && tc_run_chosen_region(exec, step, condition ? 0 : 1);
}

// Brent's way to find a cycle: each trip is held against the last whose number was a power of two.
typedef struct Cycle {
  int64_t trip;
  TC_LIST(const TcData *) state;
} Cycle;

static void forget_state(Cycle *cycle) {
  while (cycle->state.count > 0) tc_data_release(cycle->state.items[--cycle->state.count]);
}

static bool holds_the_same(const TcData *a, const TcData *b) {
  return a->count == b->count && tc_have_one_shape(a, b) && !a->view && !b->view && !a->imaginary && !b->imaginary &&
         memcmp(a->lanes, b->lanes, (size_t)a->count * sizeof *a->lanes) == 0;
}

static bool check_progress(TcExec *exec, const TcStep *step, Cycle *cycle) {
  enum { FIRST_CHECKED_TRIP = 16 };
  const TcCode *before = step->regions[0];
  if (++cycle->trip < FIRST_CHECKED_TRIP) return true;
  bool repeats = cycle->trip > FIRST_CHECKED_TRIP;
  for (int i = 0; repeats && i < cycle->state.count; i++)
    repeats = holds_the_same(tc_with_lanes(cycle->state.items[i]), tc_with_lanes(exec->slots[before->arguments[i]]));
  if (repeats && tc_op_effects(step->op) == 0)
    return tc_undefined(exec, TC_FINDING_ENDLESS_LOOP, -1, "never ends: its state repeats");
  if (cycle->trip & (cycle->trip - 1)) return true;
  forget_state(cycle);
  for (int i = 0; i < step->op->operands.count; i++)
    TC_PUSH(NULL, &cycle->state, tc_data_retain(exec->slots[before->arguments[i]]));
  return true;
}

static bool run_while(TcExec *exec, const TcStep *step, Cycle *cycle) {
  const TcCode *before = step->regions[0];
  const TcCode *after = step->regions[1];
  for (const TcStep *source = step; source; source = tc_run_code(exec, after)) {
    tc_pass_arguments(exec, source, (TcRange){0, step->op->operands.count}, before, 0);
    if (exec->options->finds_endless_loops && !check_progress(exec, step, cycle)) return false;
    const TcStep *test = tc_run_code(exec, before);
    int64_t goes_on = 0;
    if (!test || !tc_in_int(exec, test, 0, "condition", &goes_on)) return false;
    if (!goes_on) {
      tc_out_yielded(exec, step, test, 1);
      return true;
    }
    tc_pass_arguments(exec, test, (TcRange){1, step->op->results.count}, after, 0);
  }
  return false;
}

bool tc_run_scf_while(TcExec *exec, const TcStep *step) {
  Cycle cycle = {0};
  bool ok = run_while(exec, step, &cycle);
  forget_state(&cycle);
  free((void *)cycle.state.items);
  return ok;
}

static bool run_index_switch(TcExec *exec, const TcStep *step) {
  int64_t value = 0;
  if (!tc_in_int(exec, step, 0, "choice of case", &value)) return false;
  TcIntList cases = tc_op_ints(step->op, "cases");
  for (int i = 0; i < cases.count; i++) {
    if (cases.items[i] == value) return tc_run_chosen_region(exec, step, i + 1);
  }
  return tc_run_chosen_region(exec, step, 0);
}

static bool run_execute_region(TcExec *exec, const TcStep *step) {
  return tc_run_chosen_region(exec, step, 0);
}

static const TcOpMeaning ops[] = {
    {TC_OP_SCF_FOR, .run = tc_run_scf_for},
    {TC_OP_SCF_IF, .run = tc_run_scf_if},
    {TC_OP_SCF_WHILE, .run = tc_run_scf_while},
    {TC_OP_SCF_INDEX_SWITCH, .run = run_index_switch},
    {TC_OP_SCF_EXECUTE_REGION, .run = run_execute_region},
    {TC_OP_SCF_CONDITION, .run = NULL},
    {TC_OP_SCF_YIELD, .run = NULL},
};

const TcOpTable tc_ops_scf = {ops, TC_COUNT(ops)};
