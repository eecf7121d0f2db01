// Branches between blocks.
#include "interpreter/step.h"

static bool run_br(TcExec *exec, const TcStep *step) {
  tc_branch(exec, step, 0, (TcRange){0, step->op->operands.count});
  return true;
}

static bool run_cond_br(TcExec *exec, const TcStep *step) {
  int64_t condition = 0;
  if (!tc_in_int(exec, step, 0, "condition", &condition)) return false;
  const int *sizes = step->op->group_sizes;
  tc_branch(exec, step, !condition, condition ? (TcRange){1, sizes[1]} : (TcRange){1 + sizes[1], sizes[2]});
  return true;
}

static bool run_switch(TcExec *exec, const TcStep *step) {
  int64_t flag = 0;
  if (!tc_in_int(exec, step, 0, "choice of case", &flag)) return false;
  TcIntList sizes = tc_op_ints(step->op, "case_operand_segments");
  const TcAttr *values = tc_op_attr(step->op, "case_values");
  int first = tc_op_group(step->op, "caseOperands").start;
  for (int i = 0; i < sizes.count; first += (int)sizes.items[i++]) {
    if (tc_attr_bits(values, i) != flag) continue;
    tc_branch(exec, step, i + 1, (TcRange){first, (int)sizes.items[i]});
    return true;
  }
  tc_branch(exec, step, 0, tc_op_group(step->op, "defaultOperands"));
  return true;
}

static bool run_assert(TcExec *exec, const TcStep *step) {
  const TcData *condition = tc_in(exec, step, 0);
  if (!tc_require_defined(exec, condition, NULL, "condition")) return false;
  bool holds = true;
  for (int64_t lane = 0; lane < condition->count; lane++) holds &= condition->lanes[lane].integer != 0;
  return holds || tc_undefined(exec, TC_FINDING_ASSERT, -1, "fails: %s", tc_op_string(step->op, "msg"));
}

static const TcOpMeaning ops[] = {
    {TC_OP_CF_BR, .run = run_br},
    {TC_OP_CF_COND_BR, .run = run_cond_br},
    {TC_OP_CF_SWITCH, .run = run_switch},
    {TC_OP_CF_ASSERT, .run = run_assert, .is_lanewise = true},
};

const TcOpTable tc_ops_cf = {ops, TC_COUNT(ops)};
