// TOSA's constants and control flow.
#include "interpreter/step.h"

static bool constant(TcExec *exec, const TcStep *step) {
  TcData *out = tc_out(exec, step, 0);
  return out && tc_data_from_attr(exec, tc_op_attr(step->op, "values"), out);
}

static bool constant_shape(TcExec *exec, const TcStep *step) {
  int64_t count = 0;
  tc_term_is_int(tc_term_at(tc_op_result(step->op)->type->term, 0), &count);
  TcData *out = tc_out_shaped(exec, step, 0, 1, &count);
  return out && tc_data_from_attr(exec, tc_op_attr(step->op, "values"), out);
}

static bool run_if(TcExec *exec, const TcStep *step) {
  int64_t condition = 0;
  if (!tc_in_int(exec, step, 0, "condition", &condition)) return false;
  const TcCode *branch = step->regions[condition ? 0 : 1];
  if (!branch) return true;
  tc_pass_arguments(exec, step, (TcRange){1, step->op->operands.count - 1}, branch, 0);
  const TcStep *yield = tc_run_code(exec, branch);
  if (yield) tc_out_yielded(exec, step, yield, 0);
  return yield != NULL;
}

// The results hold the state, since a region may use up its arguments.
static bool run_while(TcExec *exec, const TcStep *step) {
  int count = step->op->results.count;
  for (int i = 0; i < count; i++) tc_out_share(exec, step, i, tc_in(exec, step, i));
  for (int region = 0;; region = 1 - region) {
    const TcCode *code = step->regions[region];
    for (int i = 0; i < count; i++) tc_set_argument(exec, code, i, exec->slots[step->results[i]]);
    const TcStep *yield = tc_run_code(exec, code);
    int64_t goes_on = 1;
    if (!yield || (region == 0 && !tc_in_int(exec, yield, 0, "condition", &goes_on))) return false;
    if (!goes_on) return true;
    if (region == 1) tc_out_yielded(exec, step, yield, 0);
  }
}

static const TcOpMeaning ops[] = {
    {TC_OP_TOSA_CONST, .run = constant}, {TC_OP_TOSA_CONST_SHAPE, .run = constant_shape},
    {TC_OP_TOSA_COND_IF, .run = run_if}, {TC_OP_TOSA_WHILE_LOOP, .run = run_while},
    {TC_OP_TOSA_YIELD, .run = NULL},
};

const TcOpTable tc_ops_tosa_control = {ops, TC_COUNT(ops)};
