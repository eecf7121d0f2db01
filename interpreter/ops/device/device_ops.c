#include "interpreter/ops/device/device_ops.h"

#include <fenv.h>
#include <math.h>

#pragma STDC FENV_ACCESS ON

static int processor_mode(TcRounding rounding) {
  switch (rounding) {
  case TC_ROUND_DOWN: return FE_DOWNWARD;
  case TC_ROUND_UP: return FE_UPWARD;
  case TC_ROUND_TOWARD_ZERO: return FE_TOWARDZERO;
  default: return FE_TONEAREST;
  }
}

// The thread rounds to f64 in the given direction. Rounding on to f32 in the same direction is then as good as once.
#define DIRECTED(name, operand_count, expression, error_rule)                                                          \
  TC_DEVICE_OP(name##_inner, operand_count, real, expression, .rule = (error_rule));                                   \
  static int name##_loop(const TcLaneTypes *types, const TcLane *const *in, TcLane *out, int64_t count) {              \
    fesetround(processor_mode(types->rounding));                                                                       \
    int faults = name##_inner_op.loop(types, in, out, count);                                                          \
    fesetround(FE_TONEAREST);                                                                                          \
    return faults;                                                                                                     \
  }                                                                                                                    \
  static const TcLaneOp name##_op = {.loop = name##_loop, .arity = (operand_count), .rule = (error_rule)}

DIRECTED(sum, 2, in[0].real + in[1].real, TC_RULE_ROUNDED);
DIRECTED(difference, 2, in[0].real - in[1].real, TC_RULE_ROUNDED);
DIRECTED(product, 2, in[0].real *in[1].real, TC_RULE_ROUNDED);
DIRECTED(quotient, 2, in[0].real / in[1].real, TC_RULE_ROUNDED);
DIRECTED(fused, 3, fma(in[0].real, in[1].real, in[2].real), TC_RULE_ROUNDED);
DIRECTED(root, 1, sqrt(in[0].real), TC_RULE_ROUNDED);
DIRECTED(reciprocal, 1, 1 / in[0].real, TC_RULE_ROUNDED);
DIRECTED(from_signed, 1, (double)in[0].integer, TC_RULE_FROM_INTEGER);
DIRECTED(from_unsigned, 1, (double)tc_unsigned(types->operand, in[0].integer), TC_RULE_FROM_INTEGER);

static const TcDeviceOp directed_ops[] = {
    {"arith.addf", &sum_op},           {"arith.subf", &difference_op},
    {"arith.mulf", &product_op},       {"arith.divf", &quotient_op},
    {"math.fma", &fused_op},           {"math.sqrt", &root_op},
    {"arith.sitofp", &from_signed_op}, {"arith.uitofp", &from_unsigned_op},
    {"rcp", &reciprocal_op},           {NULL, NULL},
};

static const TcLaneOp *find(const TcDeviceOp *table, const char *name) {
  while (table->name && strcmp(table->name, name) != 0) table++;
  return table->op;
}

const TcLaneOp *tc_device_op(const char *name, TcRounding rounding) {
  const TcLaneOp *op = rounding == TC_ROUND_NEAREST_EVEN ? NULL : find(directed_ops, name);
  if (!op) op = find(tc_device_integer_ops, name);
  if (!op) op = find(tc_device_float_ops, name);
  if (!op) op = find(tc_device_special_ops, name);
  return op ? op : tc_lane_op(tc_op_id_named(name));
}

bool tc_device_rounding(TcSpan name, TcRounding *rounding) {
  static const struct {
    const char *name;
    TcRounding rounding;
  } modes[] = {{"rn", TC_ROUND_NEAREST_EVEN}, {"rz", TC_ROUND_TOWARD_ZERO}, {"rd", TC_ROUND_DOWN},
               {"rm", TC_ROUND_DOWN},         {"ru", TC_ROUND_UP},          {"rp", TC_ROUND_UP}};
  for (int i = 0; i < TC_COUNT(modes); i++) {
    if (!tc_span_is(name, modes[i].name)) continue;
    *rounding = modes[i].rounding;
    return true;
  }
  return false;
}
