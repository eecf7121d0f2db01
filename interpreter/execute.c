// The loop that runs steps; calls; and operands that steer the run.
#include <stdlib.h>

#include "interpreter/effects.h"
#include "interpreter/machine.h"

enum { MAX_DEPTH = 1000 };

static void end_lives(TcExec *exec, const TcStep *step) {
  for (int i = 0; i < step->op->operands.count; i++) {
    if (!step->is_last_use[i]) continue;
    tc_data_release(exec->slots[step->operands[i]]);
    exec->slots[step->operands[i]] = NULL;
  }
}

static void note_reached(const TcRunOptions *options, const TcStep *step) {
  bool *is_reached = options->reached ? &options->reached[step->op->id] : NULL;
  if (is_reached && !__atomic_load_n(is_reached, __ATOMIC_RELAXED))
    __atomic_store_n(is_reached, true, __ATOMIC_RELAXED);
}

void tc_note_reached(const TcExec *exec, const TcCode *code) {
  for (int i = 0; i < code->step_count; i++) note_reached(exec->options, &code->steps[i]);
}

static bool run_traced(TcExec *exec, const TcStep *step) {
  const TcRunOptions *options = exec->options;
  note_reached(options, step);
  // A dead op has no function, and its operands may not have been made.
  if (options->inspector && (step->run || !step->op->next)) {
    const TcData *operands[TC_INSPECTED_OPERANDS] = {0};
    for (int i = 0; i < step->op->operands.count && i < TC_INSPECTED_OPERANDS; i++) operands[i] = tc_in(exec, step, i);
    options->inspector(options->inspector_state, step->op, operands);
  }
  if (step->run && !step->run(exec, step)) return false;
  for (int i = 0; options->observer && i < step->op->results.count; i++) {
    const TcData *data = tc_with_lanes(exec->slots[step->results[i]]);
    TcSite site = tc_site(exec, -1);
    if (data) options->observer(options->observer_state, step->op->results.items[i], data, site.program);
  }
  return true;
}

bool tc_count_step(TcExec *exec) {
  return --exec->steps_left >= 0 || tc_limit_reached(exec, TC_FINDING_STEP_LIMIT,
                                                     "was still running at the step limit; raise it with --step-limit");
}

bool tc_count_products(TcExec *exec, double count) {
  enum { PRODUCTS_PER_STEP = 1024 };
  double steps = count / PRODUCTS_PER_STEP;
  exec->steps_left = steps < (double)exec->steps_left ? exec->steps_left - (int64_t)steps : 0;
  if (exec->steps_left > 0) exec->machine->products += (int64_t)count;
  return tc_count_step(exec);
}

bool tc_check_depth(TcExec *exec, int depth) {
  return depth < MAX_DEPTH || tc_limit_reached(exec, TC_FINDING_STEP_LIMIT,
                                               "nests calls and regions deeper than the limit of %d", MAX_DEPTH);
}

static bool run_block(TcExec *exec, const TcCode *code) {
  if (!tc_count_step(exec)) return false;
  bool is_traced = exec->machine->is_traced;
  const TcStep *end = code->steps + code->step_count;
  for (const TcStep *step = code->steps; step < end; step++) {
    if (step->is_invariant && exec->slots[step->results[0]]) continue;
    exec->step = step;
    if (is_traced ? !run_traced(exec, step) : step->run && !step->run(exec, step)) return false;
    if (step->ends_lives) end_lives(exec, step);
  }
  return true;
}

const TcStep *tc_run_code(TcExec *exec, const TcCode *code) {
  TcActor *actor = exec->actor;
  if (!tc_check_depth(exec, actor->depth)) return NULL;
  const TcStep *caller = exec->step;
  actor->depth++;
  bool ok = run_block(exec, code);
  while (ok && actor->branch_target) {
    code = actor->branch_target;
    actor->branch_target = NULL;
    ok = run_block(exec, code);
  }
  actor->depth--;
  exec->step = caller;
  if (!ok) return NULL;
  // A region that needs no terminator may be empty; there is then nothing to read from what is given back.
  return code->step_count > 0 ? &code->steps[code->step_count - 1] : caller;
}

void tc_branch(TcExec *exec, const TcStep *step, int successor, TcRange operands) {
  tc_pass_arguments(exec, step, operands, step->successors[successor], 0);
  exec->actor->branch_target = step->successors[successor];
}

TcData **tc_make_frame(const TcExec *exec, const TcStep *call) {
  const TcFunctionCode *callee = call->plan;
  TcData **slots = (TcData **)tc_allocate((size_t)callee->slot_count * sizeof(TcData *));
  for (int i = 0; i < call->op->operands.count; i++)
    slots[callee->entry->arguments[i]] = tc_data_retain(tc_in(exec, call, i));
  return slots;
}

void tc_free_frame(TcData **slots, int slot_count) {
  for (int i = 0; i < slot_count; i++) tc_data_release(slots[i]);
  free((void *)slots);
}

bool tc_refuse_function(TcExec *exec, const TcOp *function) {
  const TcError *reason = function->unread_reason;
  const char *name = tc_op_attr(function, "sym_name") ? tc_op_string(function, "sym_name") : "initializer";
  if (!reason) return tc_unchecked(exec, "needs @%s, which has no body that can be run", name);
  return tc_unchecked(exec, "needs @%s, which cannot be read: %s:%d:%d: %s", name, reason->file, reason->line,
                      reason->column, reason->message);
}

static const TcStep *run_in_frame(TcExec *exec, const TcFunctionCode *callee, TcData **inner) {
  TcData **outer = exec->slots;
  int outer_count = exec->actor->slot_count;
  int mark = tc_stack_mark(exec);
  tc_note_local_progress(exec);
  exec->actor->slot_count = callee->slot_count;
  exec->slots = inner;
  const TcStep *terminator = tc_run_code(exec, callee->entry);
  exec->slots = outer;
  exec->actor->slot_count = outer_count;
  tc_stack_pop(exec, mark);
  return terminator;
}

bool tc_call_function(TcExec *exec, const TcFunctionCode *callee, const TcData *const *arguments, TcData **result) {
  TcData **inner = (TcData **)tc_allocate((size_t)callee->slot_count * sizeof(TcData *));
  for (int i = 0; i < callee->entry->block->arguments.count; i++)
    inner[callee->entry->arguments[i]] = tc_data_retain(arguments[i]);
  const TcStep *terminator = run_in_frame(exec, callee, inner);
  *result = terminator && terminator->op->operands.count > 0
                ? tc_data_retain(tc_with_lanes(inner[terminator->operands[0]]))
                : NULL;
  tc_free_frame(inner, callee->slot_count);
  return terminator != NULL;
}

bool tc_run_call(TcExec *exec, const TcStep *step) {
  const TcFunctionCode *callee = step->plan;
  if (!callee->entry) return tc_call_declaration(exec, step, callee->function);
  TcData **inner = tc_make_frame(exec, step);
  const TcStep *terminator = run_in_frame(exec, callee, inner);

  for (int i = 0; terminator && i < step->op->results.count; i++)
    tc_out_share(exec, step, i, inner[terminator->operands[i]]);
  tc_free_frame(inner, callee->slot_count);
  return terminator != NULL;
}

const TcData *tc_in_named(const TcExec *exec, const TcStep *step, const char *group) {
  TcRange range = tc_op_group(step->op, group);
  return range.count > 0 ? tc_in(exec, step, range.start) : NULL;
}

bool tc_require_defined(TcExec *exec, const TcData *data, const TcData *mask, const char *role) {
  if (!data->poison && !data->shadows) return true;
  for (int64_t lane = 0; lane < data->count; lane++) {
    if (mask && !mask->lanes[mask->count == 1 ? 0 : lane].integer) continue;
    if (tc_lane_poison(data, lane)) return tc_poison_used(exec, data->poison[lane], data->count > 1 ? lane : -1, role);
    tc_note_if_unstable(exec, data, lane);
  }
  return true;
}

bool tc_in_int(TcExec *exec, const TcStep *step, int operand, const char *role, int64_t *value) {
  const TcData *data = tc_in(exec, step, operand);
  *value = data->lanes[0].integer;
  return (!data->poison && !data->shadows) || tc_require_defined(exec, data, NULL, role);
}

bool tc_in_ints(TcExec *exec, const TcStep *step, TcRange operands, const char *role, int64_t *values) {
  for (int i = 0; i < operands.count; i++) {
    if (!tc_in_int(exec, step, operands.start + i, role, &values[i])) return false;
  }
  return true;
}

bool tc_in_mixed(TcExec *exec, const TcStep *step, const char *group, const char *attribute, int64_t *values) {
  TcIntList constants = tc_op_ints(step->op, attribute);
  int next = tc_op_group(step->op, group).start;
  for (int i = 0; i < constants.count; i++) {
    values[i] = constants.items[i];
    if (values[i] == TC_DYNAMIC && !tc_in_int(exec, step, next++, group, &values[i])) return false;
  }
  return true;
}

typedef struct TcDialectState {
  const void *key;
  void *bytes;
  struct TcDialectState *next;
} TcDialectState;

TcArena *tc_program_arena(TcExec *exec) {
  return &exec->actor->program->arena;
}

void *tc_program_state(TcExec *exec, const void *key, size_t size) {
  for (TcDialectState *state = exec->actor->states; state; state = state->next) {
    if (state->key == key) return state->bytes;
  }
  TcArena *arena = tc_program_arena(exec);
  TcDialectState *state = TC_NEW(arena, TcDialectState);
  *state = (TcDialectState){key, tc_arena_allocate(arena, size), exec->actor->states};
  exec->actor->states = state;
  return state->bytes;
}

const TcLaunch *tc_launch_of(const TcExec *exec) {
  return exec->machine->launch;
}
