// Runs one thread. Its loops, branches and calls are kept in a list and not on the C stack, so that stopping at a
// barrier is a plain return.

#include "interpreter/ops/control/scf.h"
#include "interpreter/schedule/thread_block.h"

static TcActivation *innermost(const TcExec *exec) {
  TcThread *thread = exec->actor->thread;
  return &thread->activations.items[thread->activations.count - 1];
}

static bool go_to(TcExec *exec, const TcCode *code) {
  TcActivation *activation = innermost(exec);
  activation->code = code;
  activation->next = code->steps;
  return tc_count_step(exec);
}

static bool push(TcExec *exec, TcActivation activation) {
  TcThread *thread = exec->actor->thread;
  if (!tc_check_depth(exec, thread->activations.count)) return false;
  activation.stack_mark = tc_stack_mark(exec);
  TC_PUSH(NULL, &thread->activations, activation);
  return true;
}

static bool pop(TcExec *exec, const TcStep *terminator, int first_result) {
  tc_out_yielded(exec, innermost(exec)->owner, terminator, first_result);
  exec->actor->thread->activations.count--;
  return true;
}

// The operands of `source` from `first` on are the carried values.
static bool next_trip(TcExec *exec, const TcStep *source, int first) {
  TcActivation *loop = innermost(exec);
  tc_stack_pop(exec, loop->stack_mark);
  if (loop->trip == loop->loop.trips) return pop(exec, source, first);
  return tc_begin_trip(exec, loop->owner, &loop->loop, loop->trip++, source, first) &&
         go_to(exec, loop->owner->regions[0]);
}

static bool enter_for(TcExec *exec, const TcStep *step) {
  TcActivation loop = {.owner = step};
  return tc_scf_loop_of(exec, step, &loop.loop) && push(exec, loop) &&
         next_trip(exec, step, step->op->operands.count - step->op->results.count);
}

static bool enter_if(TcExec *exec, const TcStep *step) {
  int64_t condition = 0;
  if (!tc_in_int(exec, step, 0, "condition", &condition)) return false;
  const TcCode *chosen = step->regions[condition ? 0 : 1];
  return !chosen || (push(exec, (TcActivation){.owner = step}) && go_to(exec, chosen));
}

static bool go_to_test(TcExec *exec, const TcStep *source) {
  const TcCode *test = innermost(exec)->owner->regions[0];
  tc_pass_arguments(exec, source, (TcRange){0, source->op->operands.count}, test, 0);
  return go_to(exec, test);
}

static bool leave_test(TcExec *exec, const TcStep *condition) {
  const TcStep *loop = innermost(exec)->owner;
  int64_t goes_on = 0;
  if (!tc_in_int(exec, condition, 0, "condition", &goes_on)) return false;
  if (!goes_on) return pop(exec, condition, 1);
  tc_pass_arguments(exec, condition, (TcRange){1, loop->op->results.count}, loop->regions[1], 0);
  return go_to(exec, loop->regions[1]);
}

static bool enter_call(TcExec *exec, const TcStep *step) {
  const TcFunctionCode *callee = step->plan;
  if (!callee->entry) return tc_refuse_function(exec, callee->function);
  TcActor *actor = exec->actor;
  if (!push(exec, (TcActivation){.owner = step, .caller_slots = exec->slots, .caller_slot_count = actor->slot_count}))
    return false;
  exec->slots = tc_make_frame(exec, step);
  actor->slot_count = callee->slot_count;
  tc_note_local_progress(exec);
  return go_to(exec, callee->entry);
}

// `terminator` is NULL if the call is abandoned.
static void leave_call(TcExec *exec, const TcStep *terminator) {
  const TcActivation *call = innermost(exec);
  TcData **inner = exec->slots;
  exec->slots = call->caller_slots;
  for (int i = 0; terminator && i < terminator->op->operands.count; i++)
    tc_out_share(exec, call->owner, i, inner[terminator->operands[i]]);
  tc_free_frame(inner, exec->actor->slot_count);
  exec->actor->slot_count = call->caller_slot_count;
  tc_stack_pop(exec, call->stack_mark);
}

static bool leave_block(TcExec *exec, const TcStep *terminator) {
  TcActor *actor = exec->actor;
  const TcActivation *activation = innermost(exec);
  const TcStep *owner = activation->owner;
  const TcCode *target = actor->branch_target;
  actor->branch_target = NULL;
  if (target) return go_to(exec, target);
  if (owner && owner->run == tc_run_scf_for) return next_trip(exec, terminator, 0);
  if (owner && owner->run == tc_run_scf_if) return pop(exec, terminator, 0);
  if (owner && owner->run == tc_run_scf_while)
    return (activation->code == owner->regions[0] ? leave_test : go_to_test)(exec, terminator);
  if (owner) leave_call(exec, terminator);
  if (!owner) actor->thread->stopped_at = terminator;
  actor->thread->activations.count--;
  return true;
}

// Runs up to the end of the innermost block, an op that enters another, or one at which the thread stops.
static bool run_stretch(TcExec *exec) {
  const TcThread *thread = exec->actor->thread;
  TcActivation *activation = innermost(exec);
  const TcStep *end = activation->code->steps + activation->code->step_count;
  bool *reached = exec->options->reached;
  while (activation->next < end) {
    const TcStep *step = activation->next++;
    if (step->is_invariant && exec->slots[step->results[0]]) continue;
    exec->step = step;
    if (reached) reached[step->op->id] = true;
    if (step->run == tc_run_scf_for) return enter_for(exec, step);
    if (step->run == tc_run_scf_if) return enter_if(exec, step);
    if (step->run == tc_run_scf_while) return push(exec, (TcActivation){.owner = step}) && go_to_test(exec, step);
    if (step->run == tc_run_call) return enter_call(exec, step);
    if (step->run && !step->run(exec, step)) return false;
    if (thread->stopped_at) return true;
  }
  return leave_block(exec, end - 1);
}

bool tc_start_thread(TcExec *exec) {
  return push(exec, (TcActivation){0}) && go_to(exec, exec->actor->thread->block->kernel->entry);
}

bool tc_resume_thread(TcExec *exec) {
  while (!exec->actor->thread->stopped_at) {
    if (!run_stretch(exec)) return false;
  }
  return true;
}

void tc_unwind_thread(TcExec *exec) {
  for (TcThread *thread = exec->actor->thread; thread->activations.count > 0; thread->activations.count--) {
    if (innermost(exec)->caller_slots) leave_call(exec, NULL);
  }
  tc_stack_pop(exec, 0);
}
