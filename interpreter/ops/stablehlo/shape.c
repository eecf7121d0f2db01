// The shape dialect. A witness holds nothing, since a constraint that fails ends the run.
#include <inttypes.h>

#include "interpreter/ops/control/loops.h"
#include "interpreter/ops/stablehlo/call.h"

static bool give_witness(TcExec *exec, const TcStep *step) {
  return tc_out_int(exec, step, 0, 0);
}

static bool give_shape(TcExec *exec, const TcStep *step, TcDims sizes) {
  TcData *shape = tc_out_shaped(exec, step, 0, 1, &(int64_t){sizes.count});
  for (int i = 0; shape && i < sizes.count; i++) shape->lanes[i].integer = sizes.at[i];
  return shape != NULL;
}

static bool run_shape_of(TcExec *exec, const TcStep *step) {
  return give_shape(exec, step, tc_dims_of_data(tc_in(exec, step, 0)));
}

static bool run_constant(TcExec *exec, const TcStep *step) {
  return give_shape(exec, step, tc_hlo_attr_list(step->op, "shape"));
}

static bool run_broadcast(TcExec *exec, const TcStep *step) {
  bool gives_shape = tc_op_is(step->op, TC_OP_SHAPE_BROADCAST);
  TcDims sizes = tc_dims_filled(gives_shape ? (int)tc_op_result(step->op)->type->shape[0] : TC_MAX_RANK, 1);
  for (int operand = 0; operand < step->op->operands.count; operand++) {
    const TcData *shape = tc_in(exec, step, operand);
    if (!tc_require_defined(exec, shape, NULL, "shape")) return false;
    for (int64_t i = 0; i < shape->count; i++) {
      int64_t *size = &sizes.at[sizes.count - shape->count + i];
      int64_t other = shape->lanes[i].integer;
      if (*size == 1) *size = other;
      if (other != 1 && other != *size)
        return tc_undefined(exec, TC_FINDING_SHAPE, -1, "cannot broadcast the sizes %" PRId64 " and %" PRId64, *size,
                            other);
    }
  }
  return gives_shape ? give_shape(exec, step, sizes) : give_witness(exec, step);
}

static bool run_assuming(TcExec *exec, const TcStep *step) {
  return tc_run_chosen_region(exec, step, 0);
}

static const TcOpMeaning ops[] = {
    {TC_OP_SHAPE_SHAPE_OF, .run = run_shape_of},     {TC_OP_SHAPE_CONST_SHAPE, .run = run_constant},
    {TC_OP_SHAPE_BROADCAST, .run = run_broadcast},   {TC_OP_SHAPE_CSTR_BROADCASTABLE, .run = run_broadcast},
    {TC_OP_SHAPE_ASSUMING_ALL, .run = give_witness}, {TC_OP_SHAPE_ASSUMING, .run = run_assuming},
    {TC_OP_SHAPE_ASSUMING_YIELD, .run = NULL},
};

const TcOpTable tc_ops_shape = {ops, TC_COUNT(ops)};
