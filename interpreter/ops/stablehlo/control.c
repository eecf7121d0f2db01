// StableHLO's control flow, calls, tuples and tokens.
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/control/loops.h"
#include "interpreter/ops/stablehlo/call.h"

static bool run_while(TcExec *exec, const TcStep *step) {
  const TcCode *condition = step->regions[0];
  const TcCode *body = step->regions[1];
  TcRange carried = {0, step->op->operands.count};
  for (const TcStep *source = step; source; source = tc_run_code(exec, body)) {
    tc_pass_arguments(exec, source, carried, body, 0);
    for (int i = 0; i < carried.count; i++) tc_set_argument(exec, condition, i, exec->slots[body->arguments[i]]);
    const TcStep *test = tc_run_code(exec, condition);
    int64_t goes_on = 0;
    if (!test || !tc_in_int(exec, test, 0, "condition", &goes_on)) return false;
    // The body can then update its arguments in place.
    for (int i = 0; i < carried.count; i++) tc_set_argument(exec, condition, i, NULL);
    if (goes_on) continue;
    for (int i = 0; i < carried.count; i++) tc_out_share(exec, step, i, exec->slots[body->arguments[i]]);
    return true;
  }
  return false;
}

static bool run_if(TcExec *exec, const TcStep *step) {
  int64_t condition = 0;
  return tc_in_int(exec, step, 0, "condition", &condition) && tc_run_chosen_region(exec, step, condition ? 0 : 1);
}

static bool run_case(TcExec *exec, const TcStep *step) {
  int last = step->op->regions.count - 1;
  int64_t index = 0;
  return tc_in_int(exec, step, 0, "choice of case", &index) &&
         tc_run_chosen_region(exec, step, index >= 0 && index < last ? (int)index : last);
}

static bool run_at_once(TcExec *exec, const TcStep *step) {
  tc_pass_arguments(exec, step, (TcRange){0, step->op->operands.count}, step->regions[0], 0);
  return tc_run_chosen_region(exec, step, 0);
}

static bool give_operands(TcExec *exec, const TcStep *step) {
  for (int i = 0; i < step->op->results.count; i++) tc_out_share(exec, step, i, tc_in(exec, step, i));
  return true;
}

static bool give_token(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, 0);
}

// A tuple is a record. For each member it has the rank, the sizes and then the lanes.
static bool make_tuple(TcExec *exec, const TcStep *step) {
  int64_t length = 0;
  for (int i = 0; i < step->op->operands.count; i++) {
    const TcData *member = tc_in(exec, step, i);
    if (member->view) return tc_unchecked(exec, "holds a buffer, which is not supported");
    length += 1 + member->rank + member->count;
  }
  TcData *tuple = tc_out_shaped(exec, step, 0, 1, &length);
  int64_t next = 0;
  for (int i = 0; tuple && i < step->op->operands.count; i++) {
    const TcData *member = tc_in(exec, step, i);
    tuple->lanes[next++].integer = member->rank;
    for (int axis = 0; axis < member->rank; axis++) tuple->lanes[next++].integer = member->shape[axis];
    tc_copy_lanes(tuple, next, member, 0, member->count);
    next += member->count;
  }
  return tuple != NULL;
}

static bool take_member(TcExec *exec, const TcStep *step) {
  const TcData *tuple = tc_in(exec, step, 0);
  const TcOp *maker = step->op->operands.items[0]->op;
  if (tuple->rank != 1 || tc_lane_poison(tuple, 0) || tc_op_is(maker, TC_OP_BUILTIN_UNREALIZED_CONVERSION_CAST))
    return tc_unchecked(exec, "takes a tuple that stablehlo.tuple did not make");
  TcDims shape = {0};
  int64_t next = 0;
  for (int64_t i = 0; i <= tc_op_int(step->op, "index", 0); i++) {
    if (i > 0) next += tc_dims_product(&shape);
    shape.count = (int)tuple->lanes[next++].integer;
    for (int axis = 0; axis < shape.count; axis++) shape.at[axis] = tuple->lanes[next++].integer;
  }
  TcData *member = tc_out_shaped(exec, step, 0, shape.count, shape.at);
  if (member) tc_copy_lanes(member, 0, tuple, next, member->count);
  return member != NULL;
}

static bool custom_call(TcHloCall *call) {
  if (tc_hlo_is_annotation(call->op)) return tc_give(call, call->in[0]);
  if (tc_starts_with(tc_op_string(call->op, "call_target_name"), "lapack_")) return tc_run_lapack(call);
  return tc_run_assertion(call, tc_op_string(call->op, "call_target_name"));
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_RETURN, .run = NULL},
    {TC_OP_STABLEHLO_WHILE, .run = run_while},
    {TC_OP_STABLEHLO_IF, .run = run_if},
    {TC_OP_STABLEHLO_CASE, .run = run_case},
    {TC_OP_STABLEHLO_COMPOSITE, .run = tc_run_call},
    {TC_OP_STABLEHLO_CUSTOM_CALL, TC_HLO(custom_call, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_OPTIMIZATION_BARRIER, .run = give_operands},
    {TC_OP_STABLEHLO_TUPLE, .run = make_tuple},
    {TC_OP_STABLEHLO_GET_TUPLE_ELEMENT, .run = take_member},
    {TC_OP_STABLEHLO_AFTER_ALL, .run = give_token},
    {TC_OP_STABLEHLO_CREATE_TOKEN, .run = give_token},
    {TC_OP_STABLEHLO_ASYNC_START, .run = run_at_once},
    {TC_OP_STABLEHLO_ASYNC_DONE, .run = give_operands},
    {TC_OP_SDY_SHARDING_CONSTRAINT, .run = give_operands},
};

const TcOpTable tc_ops_stablehlo_control = {ops, TC_COUNT(ops)};
