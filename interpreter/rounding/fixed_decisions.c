#include "interpreter/rounding/fixed_decisions.h"

static bool takes_fixed_values(const TcOp *op, const TcOp *holder, const bool *is_fixed) {
  if (tc_op_has_trait(op, TC_CALL) || op->info->def->effects) return false;
  for (int i = 0; i < op->operands.count; i++) {
    const TcValue *value = op->operands.items[i];
    const TcOp *maker = tc_op_ancestor_in(holder->block, value->op ? value->op : value->block->region->op);
    if (maker != holder && !(maker && is_fixed[maker->id])) return false;
  }
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      TC_EACH_OP (inner, block) {
        if (!takes_fixed_values(inner, holder, is_fixed)) return false;
      }
    }
  }
  return true;
}

static bool floats_stay_fixed(const TcOp *op, const bool *is_fixed) {
  for (int i = 0; i < op->results.count; i++) {
    const TcValue *result = op->results.items[i];
    for (const TcUse *use = tc_scalar_type_of(result->type).format ? result->uses : NULL; use; use = use->next) {
      const TcOp *user = tc_op_ancestor_in(op->block, use->user);
      if (!user || !is_fixed[user->id]) return false;
    }
  }
  return true;
}

void tc_find_fixed_decisions(const TcBlock *block, bool *is_fixed) {
  TC_EACH_OP (op, block) is_fixed[op->id] = op->results.count > 0 && takes_fixed_values(op, op, is_fixed);
  for (const TcOp *op = block->last; op; op = op->previous)
    is_fixed[op->id] = is_fixed[op->id] && floats_stay_fixed(op, is_fixed);
}

bool tc_run_without_noise(TcExec *exec, const TcStep *step) {
  const TcRunOptions *options = exec->options;
  TcRunOptions quiet = *options;
  quiet.perturbation.scale = 0;
  exec->options = &quiet;
  bool ok = step->run_unwrapped(exec, step);
  exec->options = options;
  return ok;
}
