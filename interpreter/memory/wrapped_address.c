// Explains a bad address by looking back through the values that it was made from, which are still in their slots.
// A run pays nothing for that, unless it asks for warnings.
#include <stdio.h>

#include "interpreter/machine.h"

enum { MAX_VISITS = 256 };

static const TcData *data_of(const TcExec *exec, const TcValue *value) {
  int slot = exec->machine->slots[value->id];
  return slot > 0 && slot <= exec->actor->slot_count ? tc_with_lanes(exec->slots[slot - 1]) : NULL;
}

static bool wraps(const TcExec *exec, const TcOp *op) {
  bool is_product = tc_op_is(op, TC_OP_ARITH_MULI);
  if (!is_product && !tc_op_is(op, TC_OP_ARITH_ADDI) && !tc_op_is(op, TC_OP_ARITH_SUBI)) return false;
  const TcData *lhs = data_of(exec, op->operands.items[0]);
  const TcData *rhs = data_of(exec, op->operands.items[1]);
  if (!lhs || !rhs || lhs->count != rhs->count || tc_lane_type(tc_op_result(op)->type).width != 32) return false;
  int64_t sign = tc_op_is(op, TC_OP_ARITH_SUBI) ? -1 : 1;
  for (int64_t lane = 0; lane < lhs->count; lane++) {
    int64_t a = lhs->lanes[lane].integer;
    int64_t b = rhs->lanes[lane].integer;
    int64_t exact = is_product ? a * b : a + sign * b;
    if (exact != (int32_t)exact) return true;
  }
  return false;
}

// The earliest op behind the value that wrapped. Loaded values and remainders start afresh.
static const TcOp *find_wrap(const TcExec *exec, const TcValue *value, int *visits) {
  const TcOp *op = value->op;
  if (!op || op->regions.count > 0 || op->info->def->effects || tc_op_has_trait(op, TC_MAY_TRAP) ||
      ++*visits > MAX_VISITS)
    return NULL;
  for (int i = 0; i < op->operands.count; i++) {
    const TcOp *earlier = find_wrap(exec, op->operands.items[i], visits);
    if (earlier) return earlier;
  }
  return wraps(exec, op) ? op : NULL;
}

bool tc_run_widening(TcExec *exec, const TcStep *step) {
  const TcOp *wrap =
      tc_has_warned(exec, TC_FINDING_WRAPPED) ? NULL : find_wrap(exec, step->op->operands.items[0], &(int){0});
  TcFinding *warning = tc_op_is(wrap, TC_OP_ARITH_MULI)
                           ? tc_warn(exec, TC_FINDING_WRAPPED,
                                     "widens a product that has already wrapped in 32 bits; widen a factor instead")
                           : NULL;
  if (warning) {
    warning->relation = "wrapped at";
    warning->related = (TcSite){.op = wrap, .program = {-1}, .lane = -1};
  }
  return step->run_unwrapped(exec, step);
}

void tc_explain_address(TcExec *exec, const TcData *addresses) {
  TcFinding *finding = exec->actor->worker->finding;
  if (finding->kind != TC_FINDING_OUT_OF_BOUNDS) return;
  const TcOp *op = exec->step->op;
  for (int i = 0; i < op->operands.count; i++) {
    const TcOp *wrap =
        tc_in(exec, exec->step, i) == addresses ? find_wrap(exec, op->operands.items[i], &(int){0}) : NULL;
    if (!wrap) continue;
    size_t length = strlen(finding->message);
    snprintf(finding->message + length, sizeof finding->message - length, "; its offset overflowed 32 bits");
    tc_relate_finding(exec, "wrapped at", (TcSite){.op = wrap, .program = {-1}, .lane = -1});
    return;
  }
}
