#include "interpreter/frames.h"

#include "interpreter/effects.h"
#include "interpreter/machine.h"

static bool run_function(TcExec *exec, const TcFunctionCode *function, const TcData *const *arguments) {
  if (!function->entry) return tc_refuse_function(exec, function->function);
  TcData **outer = exec->slots;
  int outer_count = exec->actor->slot_count;
  int mark = tc_stack_mark(exec);
  exec->slots = (TcData **)tc_allocate((size_t)function->slot_count * sizeof(TcData *));
  exec->actor->slot_count = function->slot_count;
  for (int i = 0; arguments && i < function->entry->block->arguments.count; i++)
    tc_set_argument(exec, function->entry, i, arguments[i]);
  tc_note_local_progress(exec);
  bool ok = tc_run_code(exec, function->entry) != NULL;
  tc_free_frame(exec->slots, function->slot_count);
  exec->slots = outer;
  exec->actor->slot_count = outer_count;
  tc_stack_pop(exec, mark);
  return ok;
}

bool tc_call_with(TcExec *exec, const TcStep *step, const TcData *const *arguments) {
  return run_function(exec, step->plan, arguments);
}

bool tc_run_initializers(TcExec *exec) {
  const TcMachine *machine = exec->machine;
  for (int i = 0; i < machine->initializers.count; i++) {
    if (!run_function(exec, machine->initializers.items[i], NULL)) return false;
  }
  return !machine->launch->choices.changes_globals || tc_change_value_globals(exec);
}
