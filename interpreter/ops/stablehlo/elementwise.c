// The element-wise ops of StableHLO, chlo and the complex dialect.
#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/values/complex.h"

// For real operands. It has no op unless the op is one lane op.
static TcBorrowed kernel_of(const TcOp *op, TcScalarType operand, TcScalarType result) {
  switch (tc_hlo_applied_op(op)) {
  case TC_OP_STABLEHLO_COMPARE:
    return tc_comparison_kernel(tc_hlo_direction(op), tc_attr_has_word(tc_op_attr(op, "compare_type"), "TOTALORDER"),
                                operand);
  case TC_OP_STABLEHLO_CONVERT:
    return operand.format && operand.format == result.format ? (TcBorrowed){0} : tc_conversion_kernel(operand, result);
  case TC_OP_STABLEHLO_REDUCE_PRECISION:
    return tc_precision_kernel(tc_op_int(op, "exponent_bits", 0), tc_op_int(op, "mantissa_bits", 0), operand);
  default: return tc_lane_kernel(tc_hlo_applied_op(op), operand);
  }
}

static bool is_plain(const TcValue *value) {
  return tc_type_is_static(value->type) && !tc_element_type(value->type)->part;
}

static const void *prepare(const TcOp *op, TcArena *arena) {
  bool is_direct = tc_op_has_trait(op, TC_ELEMENTWISE) && is_plain(tc_op_result(op));
  for (int i = 0; i < op->operands.count; i++) is_direct &= is_plain(op->operands.items[i]);
  if (!is_direct) return NULL;
  TcBorrowed kernel = kernel_of(op, tc_lane_type(op->operands.items[0]->type), tc_lane_type(tc_op_result(op)->type));
  return kernel.op ? tc_arena_copy(arena, &kernel, sizeof kernel) : NULL;
}

const TcBorrowed *tc_step_kernel(const TcStep *step) {
  return step->meaning && step->meaning->prepare == prepare ? step->plan : NULL;
}

static TcTensor compute(TcHloCall *call) {
  TcScope *scope = call->scope;
  const TcTensor *in = call->in;
  TcOpId id = tc_hlo_applied_op(call->op);
  if (!in[0].type.is_complex && !call->out[0].type.is_complex) {
    TcBorrowed kernel = kernel_of(call->op, in[0].type, call->out[0].type);
    if (kernel.op) return tc_applied(scope, &kernel, in);
  }
  switch (id) {
  case TC_OP_STABLEHLO_UNIFORM_QUANTIZE:
  case TC_OP_STABLEHLO_UNIFORM_DEQUANTIZE:
  case TC_OP_STABLEHLO_CONVERT: return tc_converted_to(scope, in[0], call->out[0].type);
  case TC_OP_STABLEHLO_COMPARE: return tc_compared(scope, tc_hlo_direction(call->op), in[0], in[1]);
  case TC_OP_STABLEHLO_SELECT: return tc_chosen(scope, in[0], in[1], in[2]);
  case TC_OP_STABLEHLO_CLAMP:
    return tc_binary(scope, TC_OP_STABLEHLO_MINIMUM, tc_binary(scope, TC_OP_STABLEHLO_MAXIMUM, in[1], in[0]), in[2]);
  default: return call->op->operands.count == 1 ? tc_unary(scope, id, in[0]) : tc_binary(scope, id, in[0], in[1]);
  }
}

static bool run_any(TcHloCall *call) {
  const TcDims *shape = &call->shapes.results[0];
  for (int i = 0; !tc_op_has_trait(call->op, TC_ELEMENTWISE) && i < call->op->operands.count; i++) {
    TcDims axes = tc_hlo_broadcast_axes(call->op, call->op->operands.items[i]->type->rank, shape->count);
    call->in[i] = tc_repeated(call->scope, call->in[i], &axes, shape);
  }
  return tc_give(call, compute(call));
}

static bool run_elementwise(TcExec *exec, const TcStep *step) {
  const TcBorrowed *kernel = step->plan;
  if (!kernel) return tc_run_hlo(exec, step);
  const TcData *in[TC_MAX_LANE_OPERANDS];
  for (int i = 0; i < kernel->op->arity; i++) in[i] = tc_in(exec, step, i);
  TcData *out = tc_out_lanewise(exec, step, 0, in, kernel->op->arity);
  if (!out || !tc_apply(exec, kernel->op, &kernel->types, in, out)) return false;
  tc_settle_open_lanes(exec, out, kernel->types.result);
  return true;
}

static bool complex_constant(TcHloCall *call) {
  TcAttrList values = tc_op_attr(call->op, "value")->elements;
  TcData *out = tc_fresh_result(call, 0);
  TcData *imaginary = tc_scope_create(call->scope, &call->shapes.results[0]);
  if (!imaginary || !tc_data_from_attr(call->exec, values.items[0], out) ||
      !tc_data_from_attr(call->exec, values.items[1], imaginary))
    return false;
  tc_set_imaginary_part(out, imaginary);
  return true;
}

static const TcHloDefinition definition = {run_any, TC_SEES_FLOATS};

#define ELEMENTWISE(id) {id, run_elementwise, prepare, .is_lanewise = true, .details = &definition}

static const TcOpMeaning ops[] = {
    {TC_OP_COMPLEX_CONSTANT, TC_HLO(complex_constant, TC_SEES_STORAGE), .is_lanewise = true},
    ELEMENTWISE(TC_OP_STABLEHLO_ADD),
    ELEMENTWISE(TC_OP_STABLEHLO_MULTIPLY),
    ELEMENTWISE(TC_OP_STABLEHLO_MAXIMUM),
    ELEMENTWISE(TC_OP_STABLEHLO_MINIMUM),
    ELEMENTWISE(TC_OP_STABLEHLO_AND),
    ELEMENTWISE(TC_OP_STABLEHLO_OR),
    ELEMENTWISE(TC_OP_STABLEHLO_XOR),
    ELEMENTWISE(TC_OP_STABLEHLO_SUBTRACT),
    ELEMENTWISE(TC_OP_STABLEHLO_DIVIDE),
    ELEMENTWISE(TC_OP_STABLEHLO_REMAINDER),
    ELEMENTWISE(TC_OP_STABLEHLO_POWER),
    ELEMENTWISE(TC_OP_STABLEHLO_ATAN2),
    ELEMENTWISE(TC_OP_STABLEHLO_SHIFT_LEFT),
    ELEMENTWISE(TC_OP_STABLEHLO_SHIFT_RIGHT_ARITHMETIC),
    ELEMENTWISE(TC_OP_STABLEHLO_SHIFT_RIGHT_LOGICAL),
    ELEMENTWISE(TC_OP_STABLEHLO_NEGATE),
    ELEMENTWISE(TC_OP_STABLEHLO_SIGN),
    ELEMENTWISE(TC_OP_STABLEHLO_NOT),
    ELEMENTWISE(TC_OP_STABLEHLO_POPCNT),
    ELEMENTWISE(TC_OP_STABLEHLO_COUNT_LEADING_ZEROS),
    ELEMENTWISE(TC_OP_STABLEHLO_CEIL),
    ELEMENTWISE(TC_OP_STABLEHLO_FLOOR),
    ELEMENTWISE(TC_OP_STABLEHLO_ROUND_NEAREST_AFZ),
    ELEMENTWISE(TC_OP_STABLEHLO_ROUND_NEAREST_EVEN),
    ELEMENTWISE(TC_OP_STABLEHLO_UNIFORM_QUANTIZE),
    ELEMENTWISE(TC_OP_STABLEHLO_UNIFORM_DEQUANTIZE),
    ELEMENTWISE(TC_OP_STABLEHLO_CBRT),
    ELEMENTWISE(TC_OP_STABLEHLO_SQRT),
    ELEMENTWISE(TC_OP_STABLEHLO_RSQRT),
    ELEMENTWISE(TC_OP_STABLEHLO_EXPONENTIAL),
    ELEMENTWISE(TC_OP_STABLEHLO_EXPONENTIAL_MINUS_ONE),
    ELEMENTWISE(TC_OP_STABLEHLO_EXP2),
    ELEMENTWISE(TC_OP_STABLEHLO_LOG),
    ELEMENTWISE(TC_OP_STABLEHLO_LOG2),
    ELEMENTWISE(TC_OP_STABLEHLO_LOG_PLUS_ONE),
    ELEMENTWISE(TC_OP_STABLEHLO_LOGISTIC),
    ELEMENTWISE(TC_OP_STABLEHLO_SINE),
    ELEMENTWISE(TC_OP_STABLEHLO_COSINE),
    ELEMENTWISE(TC_OP_STABLEHLO_TAN),
    ELEMENTWISE(TC_OP_STABLEHLO_TANH),
    ELEMENTWISE(TC_OP_STABLEHLO_ABS),
    ELEMENTWISE(TC_OP_STABLEHLO_REAL),
    ELEMENTWISE(TC_OP_STABLEHLO_IMAG),
    ELEMENTWISE(TC_OP_STABLEHLO_IS_FINITE),
    ELEMENTWISE(TC_OP_STABLEHLO_CONVERT),
    ELEMENTWISE(TC_OP_STABLEHLO_COMPLEX),
    ELEMENTWISE(TC_OP_STABLEHLO_FMA),
    ELEMENTWISE(TC_OP_STABLEHLO_CLAMP),
    ELEMENTWISE(TC_OP_STABLEHLO_SELECT),
    ELEMENTWISE(TC_OP_STABLEHLO_COMPARE),
    ELEMENTWISE(TC_OP_STABLEHLO_REDUCE_PRECISION),
    ELEMENTWISE(TC_OP_CHLO_ACOS),
    ELEMENTWISE(TC_OP_CHLO_ACOSH),
    ELEMENTWISE(TC_OP_CHLO_ASIN),
    ELEMENTWISE(TC_OP_CHLO_ASINH),
    ELEMENTWISE(TC_OP_CHLO_ATAN),
    ELEMENTWISE(TC_OP_CHLO_ATANH),
    ELEMENTWISE(TC_OP_CHLO_COSH),
    ELEMENTWISE(TC_OP_CHLO_SINH),
    ELEMENTWISE(TC_OP_CHLO_CONJ),
    ELEMENTWISE(TC_OP_CHLO_SQUARE),
    ELEMENTWISE(TC_OP_CHLO_BESSEL_I1E),
    ELEMENTWISE(TC_OP_CHLO_DIGAMMA),
    ELEMENTWISE(TC_OP_CHLO_LGAMMA),
    ELEMENTWISE(TC_OP_CHLO_ERF),
    ELEMENTWISE(TC_OP_CHLO_ERFC),
    ELEMENTWISE(TC_OP_CHLO_ERF_INV),
    ELEMENTWISE(TC_OP_CHLO_TAN),
    ELEMENTWISE(TC_OP_CHLO_IS_INF),
    ELEMENTWISE(TC_OP_CHLO_IS_NEG_INF),
    ELEMENTWISE(TC_OP_CHLO_IS_POS_INF),
    ELEMENTWISE(TC_OP_CHLO_NEXT_AFTER),
    ELEMENTWISE(TC_OP_CHLO_POLYGAMMA),
    ELEMENTWISE(TC_OP_CHLO_ZETA),
    ELEMENTWISE(TC_OP_CHLO_MULHI),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_ADD),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_SUBTRACT),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_MULTIPLY),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_DIVIDE),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_REMAINDER),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_POWER),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_ATAN2),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_MAXIMUM),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_MINIMUM),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_AND),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_OR),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_XOR),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_SHIFT_LEFT),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_SHIFT_RIGHT_ARITHMETIC),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_SHIFT_RIGHT_LOGICAL),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_NEXT_AFTER),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_POLYGAMMA),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_ZETA),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_COMPLEX),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_COMPARE),
    ELEMENTWISE(TC_OP_CHLO_BROADCAST_SELECT),
    ELEMENTWISE(TC_OP_COMPLEX_CREATE),
    ELEMENTWISE(TC_OP_COMPLEX_RE),
    ELEMENTWISE(TC_OP_COMPLEX_IM),
    ELEMENTWISE(TC_OP_COMPLEX_ABS),
    ELEMENTWISE(TC_OP_COMPLEX_ANGLE),
    ELEMENTWISE(TC_OP_COMPLEX_EQ),
    ELEMENTWISE(TC_OP_COMPLEX_NEQ),
    ELEMENTWISE(TC_OP_COMPLEX_ADD),
    ELEMENTWISE(TC_OP_COMPLEX_SUB),
    ELEMENTWISE(TC_OP_COMPLEX_MUL),
    ELEMENTWISE(TC_OP_COMPLEX_DIV),
    ELEMENTWISE(TC_OP_COMPLEX_POW),
    ELEMENTWISE(TC_OP_COMPLEX_ATAN2),
    ELEMENTWISE(TC_OP_COMPLEX_NEG),
    ELEMENTWISE(TC_OP_COMPLEX_CONJ),
    ELEMENTWISE(TC_OP_COMPLEX_SIGN),
    ELEMENTWISE(TC_OP_COMPLEX_SQRT),
    ELEMENTWISE(TC_OP_COMPLEX_RSQRT),
    ELEMENTWISE(TC_OP_COMPLEX_EXP),
    ELEMENTWISE(TC_OP_COMPLEX_EXPM1),
    ELEMENTWISE(TC_OP_COMPLEX_LOG),
    ELEMENTWISE(TC_OP_COMPLEX_LOG1P),
    ELEMENTWISE(TC_OP_COMPLEX_SIN),
    ELEMENTWISE(TC_OP_COMPLEX_COS),
    ELEMENTWISE(TC_OP_COMPLEX_TAN),
    ELEMENTWISE(TC_OP_COMPLEX_TANH),
};

const TcOpTable tc_ops_stablehlo_elementwise = {ops, TC_COUNT(ops)};
