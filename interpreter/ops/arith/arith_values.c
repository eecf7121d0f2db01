// The arith ops that make or choose values without computing.
#include "interpreter/values/packed.h"
#include "interpreter/values/regular.h"

const void *tc_prepare_constant(const TcOp *op, TcArena *arena) {
  const TcAttr *value = tc_op_attr(op, "value");
  const TcType *type = tc_op_result(op)->type;
  if (value->kind != TC_ATTR_DENSE || value->dense.is_splat || !value->dense.bytes ||
      !tc_users_take_packed(tc_op_result(op)))
    return NULL;
  TcPacked packed = {value->dense.bytes, tc_lane_type(type), tc_row_major(type->rank, type->shape)};
  return tc_arena_copy(arena, &packed, sizeof packed);
}

bool tc_run_constant(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  if (step->plan && tc_may_pack(exec))
    return tc_make_packed(tc_out_shaped(exec, step, 0, 0, NULL), step->plan, type->rank, type->shape);
  const TcAttr *value = tc_op_attr(step->op, "value");
  if (value->kind == TC_ATTR_DENSE && value->dense.is_splat && value->dense.bytes && tc_type_is_int(type->element)) {
    TcRegular regular = {.first = tc_lane_from_bits(tc_lane_type(type), (uint64_t)tc_attr_bits(value, 0)).integer};
    if (tc_bound_regular(&regular, type->rank, type->shape))
      return tc_out_regular(exec, step, &regular, type->rank, type->shape);
  }
  TcData *out = tc_out(exec, step, 0);
  return out && tc_data_from_attr(exec, value, out);
}

static bool select_value(TcExec *exec, const TcStep *step) {
  const TcData *in[] = {tc_in(exec, step, 0), tc_in(exec, step, 1), tc_in(exec, step, 2)};
  const TcData *condition = in[0];
  const TcType *type = tc_op_result(step->op)->type;
  const TcData *taken = condition->count > 0 && condition->lanes[0].integer ? in[1] : in[2];
  // Views and records are chosen whole, as are tensors of different sizes.
  bool is_whole = taken->view || type->kind == TC_TYPE_DIALECT ||
                  (type->kind == TC_TYPE_POINTER && tc_type_is_shaped(type->element));
  if (condition->rank == 0 && (is_whole || (tc_type_is_shaped(type) && !tc_type_is_static(type)))) {
    tc_out_share(exec, step, 0, taken);
    return tc_require_defined(exec, condition, NULL, "condition");
  }
  if (condition->rank == 0 && !condition->poison && !condition->shadows && in[1]->count == in[2]->count) {
    tc_out_share(exec, step, 0, taken);
    return true;
  }
  TcData *out = tc_out_lanewise(exec, step, 0, in, TC_COUNT(in));
  return out && tc_select(exec, condition, in[1], in[2], tc_lane_type(type), out);
}

static const TcOpMeaning ops[] = {
    {TC_OP_ARITH_CONSTANT, tc_run_constant, .prepare = tc_prepare_constant},
    {TC_OP_ARITH_SELECT, .run = select_value, .is_lanewise = true},
};

const TcOpTable tc_ops_arith_values = {ops, TC_COUNT(ops)};
