// The shape dialect. A witness has no users left by the time that its op is lowered.
#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/passes/stablehlo/lowering.h"

static TcValueList give_shape(TcHloLowering *lowering, TcValueList sizes) {
  return tc_hlo_one(
      lowering, tc_build_value(&lowering->builder, TC_OP_TENSOR_FROM_ELEMENTS, tc_hlo_result_type(lowering), sizes));
}

static TcValueList lower_shape_of(TcHloLowering *lowering) {
  return give_shape(lowering, tc_container_sizes(&lowering->builder, tc_hlo_operand(lowering, 0)));
}

static TcValueList lower_constant(TcHloLowering *lowering) {
  TcDims sizes = tc_hlo_attr_list(lowering->op, "shape");
  return give_shape(lowering, tc_hlo_constants(&lowering->builder, &sizes));
}

static TcValueList lower_broadcast(TcHloLowering *lowering) {
  const TcBuilder *builder = &lowering->builder;
  TcDims ones = tc_dims_filled((int)tc_hlo_result_type(lowering)->shape[0], 1);
  TcValueList sizes = tc_hlo_constants(builder, &ones);
  for (int operand = 0; operand < lowering->op->operands.count; operand++) {
    TcValue *shape = tc_hlo_operand(lowering, operand);
    for (int64_t i = 0; i < shape->type->shape[0]; i++) {
      TcValue **size = &sizes.items[sizes.count - shape->type->shape[0] + i];
      TcValue *other = tc_container_read(builder, shape, TC_VALUES(tc_build_index(builder, i)));
      TcValue *stretches = tc_build_comparison(builder, TC_OP_ARITH_CMPI, "eq", other, tc_build_index(builder, 1));
      *size = TC_EMIT(builder, TC_OP_ARITH_SELECT, stretches, *size, other);
    }
  }
  return give_shape(lowering, sizes);
}

// To break a constraint is undefined, so nothing checks it.
static TcValueList lower_witness(TcHloLowering *lowering) {
  return tc_op_result(lowering->op)->uses ? tc_hlo_refuse_op(lowering) : (TcValueList){0};
}

const TcHloRoute tc_hlo_shape_routes[] = {
    {TC_OP_SHAPE_SHAPE_OF, lower_shape_of, true},    {TC_OP_SHAPE_CONST_SHAPE, lower_constant, true},
    {TC_OP_SHAPE_BROADCAST, lower_broadcast, true},  {TC_OP_SHAPE_CSTR_BROADCASTABLE, lower_witness, true},
    {TC_OP_SHAPE_ASSUMING_ALL, lower_witness, true}, {0},
};
