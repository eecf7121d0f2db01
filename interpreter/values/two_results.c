#include "interpreter/values/two_results.h"

bool tc_run_two_results(TcExec *exec, const TcStep *step) {
  const TcLaneOp *const *ops = (const TcLaneOp *const *)step->meaning->details;
  const TcData *in[TC_MAX_LANE_OPERANDS] = {0};
  for (int i = 0; i < step->op->operands.count; i++) in[i] = tc_in(exec, step, i);
  TcLaneTypes types = tc_lane_types_of(step->op);
  for (int i = 0; i < 2; i++) {
    types.result = tc_lane_type(step->op->results.items[i]->type);
    if (!tc_apply_to_result(exec, step, i, ops[i], &types, in)) return false;
  }
  return true;
}
