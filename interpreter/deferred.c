#include "interpreter/deferred.h"

#include <assert.h>

#include "interpreter/machine.h"

bool tc_defers_findings(const TcExec *exec) {
  // A threaded run stops at any finding, and starts again in order.
  if (exec->machine->is_threaded) return false;
  const TcOp *op = exec->step->op;
  while (op && !tc_op_has_trait(op, TC_FUNCTION)) op = tc_op_parent(op);
  return tc_op_is(op, TC_OP_TT_FUNC);
}

static TcFinding *find_deferred(const TcMachine *machine, TcPoison poison) {
  for (int i = 0; i < machine->deferred.count; i++) {
    TcFinding *finding = &machine->deferred.items[i];
    if (tc_poison(finding->site.op, TC_POISON_DEFERRED) == poison) return finding;
  }
  return NULL;
}

TcPoison tc_defer_finding(TcExec *exec) {
  TcMachine *machine = exec->machine;
  TcFinding *finding = exec->actor->worker->finding;
  assert(!machine->is_threaded && machine->has_stopped);
  TcPoison poison = tc_poison(finding->site.op, TC_POISON_DEFERRED);
  TcFinding *earlier = find_deferred(machine, poison);
  if (earlier) {
    *earlier = *finding;
  } else {
    TC_PUSH(&machine->arena, &machine->deferred, *finding);
  }
  *finding = (TcFinding){0};
  machine->result->status = TC_RUN_OK;
  machine->has_stopped = false;
  return poison;
}

bool tc_raise_deferred(TcExec *exec, TcPoison poison) {
  if (tc_poison_cause(poison) != TC_POISON_DEFERRED) return true;
  const TcFinding *deferred = find_deferred(exec->machine, poison);
  assert(deferred && "only tc_defer_finding makes this poison");
  tc_undefined(exec, deferred->kind, -1, "uses the value");
  *exec->actor->worker->finding = *deferred;
  return tc_relate_finding(exec, "its value is used at", tc_site(exec, -1));
}
