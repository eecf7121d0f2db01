// Between floats and the integers that stand for them. Each step is in the type that they express.
#include "interpreter/ops/stablehlo/call.h"
#include "ir/quantization.h"

// The scale or the zero point of each element.
static TcTensor steps_like(TcScope *scope, TcTensor like, const TcQuantization *quantization, bool takes_scales) {
  TcScalarType type = takes_scales ? tc_lane_type(quantization->expressed) : (TcScalarType){.width = 64};
  if (scope->has_failed) return (TcTensor){NULL, type};
  TcDims shape = tc_dims_of_data(like.data);
  int64_t axis = quantization->axis;
  if (axis >= 0 && (axis >= shape.count || shape.at[axis] != quantization->steps.count)) {
    tc_undefined(scope->exec, TC_FINDING_SHAPE, -1,
                 "has a quantised type without one scale for each index of its axis");
    return tc_hold(scope, NULL, type);
  }
  TcDims count = tc_dims_filled(axis >= 0, quantization->steps.count);
  TcData *data = tc_scope_create(scope, &count);
  for (int i = 0; data && i < data->count; i++) {
    TcQuantizationStep step = quantization->steps.items[i];
    data->lanes[i] = takes_scales ? (TcLane){.real = tc_float_round(type.format, step.scale, TC_ROUND_NEAREST_EVEN)}
                                  : (TcLane){.integer = step.zero_point};
  }
  TcDims axes = tc_dims_filled(1, axis);
  return axis < 0 ? (TcTensor){data, type} : tc_repeated(scope, (TcTensor){data, type}, &axes, &shape);
}

TcTensor tc_dequantized(TcScope *scope, TcTensor stored, const TcType *element) {
  TcTensor zeros = steps_like(scope, stored, element->quantization, false);
  TcTensor scales = steps_like(scope, stored, element->quantization, true);
  TcTensor steps = tc_binary(scope, TC_OP_STABLEHLO_SUBTRACT, tc_converted_to(scope, stored, zeros.type), zeros);
  return tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, tc_converted_to(scope, steps, scales.type), scales);
}

TcTensor tc_quantized(TcScope *scope, TcTensor value, const TcType *element) {
  const TcQuantization *quantization = element->quantization;
  TcTensor zeros = tc_converted_to(scope, steps_like(scope, value, quantization, false), value.type);
  TcTensor steps = tc_binary(scope, TC_OP_STABLEHLO_DIVIDE, value, steps_like(scope, value, quantization, true));
  steps = tc_binary(scope, TC_OP_STABLEHLO_ADD, steps, zeros);
  steps = tc_binary(scope, TC_OP_STABLEHLO_MAXIMUM, steps, tc_number(scope, value.type, (double)quantization->least));
  steps = tc_binary(scope, TC_OP_STABLEHLO_MINIMUM, steps, tc_number(scope, value.type, (double)quantization->most));
  return tc_converted_to(scope, tc_unary(scope, TC_OP_STABLEHLO_ROUND_NEAREST_EVEN, steps), tc_lane_type(element));
}
