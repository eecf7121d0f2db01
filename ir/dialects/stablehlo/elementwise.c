// StableHLO's element-wise ops.
#include "ir/dialects/stablehlo/rules.h"

static bool yields_its_element(const TcOp *op, TcHloYield yields, const TcType *operand) {
  const TcType *result = tc_hlo_element(tc_op_result(op)->type);
  switch (yields) {
  case TC_YIELDS_SAME: return result == operand;
  case TC_YIELDS_BOOL: return tc_type_is_bool(result);
  case TC_YIELDS_PART: return result == (operand->part ? operand->part : operand);
  case TC_YIELDS_COMPLEX: return result->part == operand;
  case TC_YIELDS_ANY: return true;
  }
  return false;
}

static bool may_be_scalar(TcOpId id, int operand) {
  return id == TC_OP_STABLEHLO_SELECT ? operand == 0 : id == TC_OP_STABLEHLO_CLAMP && operand != 1;
}

// As NumPy does, unless the op says where the axes of the smaller operand go.
static bool broadcast_shapes(TcHloShapes *shapes) {
  const TcOp *op = shapes->op;
  int rank = 0;
  for (int i = 0; i < op->operands.count; i++)
    rank = shapes->operands[i].count > rank ? shapes->operands[i].count : rank;
  TcDims *result = &shapes->results[0];
  *result = tc_dims_filled(rank, 1);
  for (int i = 0; i < op->operands.count; i++) {
    const TcDims *operand = &shapes->operands[i];
    TcDims axes = tc_hlo_broadcast_axes(op, operand->count, rank);
    if (!tc_hlo_need_axes(shapes, &axes, rank) ||
        !tc_hlo_need(shapes, axes.count == operand->count, "needs an axis for each of its operand's"))
      return false;
    for (int axis = 0; axis < axes.count; axis++) {
      int64_t *size = &result->at[axes.at[axis]];
      if (*size == 1) *size = operand->at[axis];
      if (operand->at[axis] != 1 && !tc_hlo_merge_size(size, operand->at[axis]))
        return tc_hlo_need(shapes, false, "has operands that do not broadcast to one shape");
    }
  }
  return true;
}

bool tc_infer_elementwise(TcHloShapes *shapes) {
  const TcOp *op = shapes->op;
  const TcHloRule *rule = op->info->def->details;
  TcOpId id = tc_hlo_applied_op(op);
  int first = id == TC_OP_STABLEHLO_SELECT;
  const TcType *element = tc_hlo_element(op->operands.items[first]->type);
  bool ok =
      tc_hlo_need_kind(shapes, first, rule->kinds) && (!first || tc_hlo_need_kind(shapes, 0, TC_HLO_BOOL)) &&
      tc_hlo_need(shapes, yields_its_element(op, rule->yields, element), "has a result of the wrong element type") &&
      tc_hlo_need(shapes, id != TC_OP_STABLEHLO_COMPARE || tc_hlo_direction(op) >= 0, "has an unknown direction");
  for (int i = first; ok && i < op->operands.count; i++)
    ok = tc_hlo_need(shapes, tc_hlo_element(op->operands.items[i]->type) == element,
                     "has operands of different element types");
  if (!ok || !tc_op_has_trait(op, TC_ELEMENTWISE)) return ok && broadcast_shapes(shapes);

  shapes->results[0] = shapes->operands[may_be_scalar(id, 0)];
  for (int i = 0; ok && i < op->operands.count; i++) {
    if (shapes->operands[i].count > 0 || !may_be_scalar(id, i))
      ok = tc_hlo_merge_shape(shapes, &shapes->results[0], &shapes->operands[i]);
  }
  return ok;
}

static bool infer_reduce_precision(TcHloShapes *shapes) {
  bool has_bits = tc_op_int(shapes->op, "exponent_bits", 0) > 0 && tc_op_int(shapes->op, "mantissa_bits", 0) >= 0;
  return tc_hlo_need(shapes, has_bits, "needs at least one bit of exponent") && tc_infer_elementwise(shapes);
}

#define TYPED(names) .results = "result:tensor", .syntax = names " attr-dict : custom", .print = tc_hlo_print_types
#define UNARY_FIELDS                                                                                                   \
  .operands = "operand:tensor", TYPED("$operand"), .parse = tc_hlo_parse_types, .traits = TC_ELEMENTWISE
#define BINARY_FIELDS .operands = "lhs:tensor rhs:tensor", TYPED("$lhs, $rhs")
#define RULE(takes, gives) TC_HLO_RULE(tc_infer_elementwise, .kinds = (takes), .yields = (gives))

#define UNARY(name, takes, text) {name, UNARY_FIELDS, RULE(takes, TC_YIELDS_SAME), .summary = (text)}
#define FUNCTION(name, text)                                                                                           \
  {name, UNARY_FIELDS, .hints = "result_accuracy", RULE(TC_HLO_INEXACT, TC_YIELDS_SAME), .summary = (text)}
#define BINARY(name, takes, text)                                                                                      \
  {name,                                                                                                               \
   BINARY_FIELDS,                                                                                                      \
   .parse = tc_hlo_parse_types,                                                                                        \
   .traits = TC_ELEMENTWISE,                                                                                           \
   RULE(takes, TC_YIELDS_SAME),                                                                                        \
   .summary = (text)}
#define COMMUTATIVE(name, takes, text)                                                                                 \
  {name,                                                                                                               \
   BINARY_FIELDS,                                                                                                      \
   .parse = tc_hlo_parse_types,                                                                                        \
   .traits = TC_ELEMENTWISE | TC_COMMUTATIVE,                                                                          \
   RULE(takes, TC_YIELDS_SAME),                                                                                        \
   .summary = (text)}

static const TcOpDef ops[] = {
    COMMUTATIVE("stablehlo.add", TC_HLO_ANY, "Addition; of booleans, or."),
    COMMUTATIVE("stablehlo.multiply", TC_HLO_ANY, "Multiplication; of booleans, and."),
    COMMUTATIVE("stablehlo.maximum", TC_HLO_ANY, "The larger, or NaN. Complex numbers go by their real parts first."),
    COMMUTATIVE("stablehlo.minimum", TC_HLO_ANY, "The smaller, or NaN."),
    COMMUTATIVE("stablehlo.and", TC_HLO_BITS, "Bitwise and."),
    COMMUTATIVE("stablehlo.or", TC_HLO_BITS, "Bitwise or."),
    COMMUTATIVE("stablehlo.xor", TC_HLO_BITS, "Bitwise exclusive or."),
    BINARY("stablehlo.subtract", TC_HLO_NUMBER, "Subtraction."),
    BINARY("stablehlo.divide", TC_HLO_NUMBER, "Division. An integer over zero has all bits set."),
    BINARY("stablehlo.remainder", TC_HLO_NUMBER, "The remainder, with the dividend's sign. Over zero, the dividend."),
    BINARY("stablehlo.power", TC_HLO_NUMBER, "A power."),
    BINARY("stablehlo.atan2", TC_HLO_INEXACT, "The angle of the point (rhs, lhs)."),
    BINARY("stablehlo.shift_left", TC_HLO_INTEGER, "Shifts left; by the width or more, to zero."),
    BINARY("stablehlo.shift_right_arithmetic", TC_HLO_INTEGER, "Shifts right, copying the top bit."),
    BINARY("stablehlo.shift_right_logical", TC_HLO_INTEGER, "Shifts right; by the width or more, to zero."),

    UNARY("stablehlo.negate", TC_HLO_NUMBER, "Negation."),
    UNARY("stablehlo.sign", TC_HLO_SIGNED | TC_HLO_INEXACT, "The operand over its size; a zero stays."),
    UNARY("stablehlo.not", TC_HLO_BITS, "Flips each bit."),
    UNARY("stablehlo.popcnt", TC_HLO_INTEGER, "Counts the bits that are set."),
    UNARY("stablehlo.count_leading_zeros", TC_HLO_INTEGER, "Counts the zeros above the highest bit that is set."),
    UNARY("stablehlo.ceil", TC_HLO_FLOAT, "Rounds up."),
    UNARY("stablehlo.floor", TC_HLO_FLOAT, "Rounds down."),
    UNARY("stablehlo.round_nearest_afz", TC_HLO_FLOAT, "Rounds to nearest, with ties away from zero."),
    UNARY("stablehlo.round_nearest_even", TC_HLO_FLOAT, "Rounds to nearest, with ties to even."),
    UNARY("stablehlo.uniform_quantize", TC_HLO_FLOAT, "Rounds to the steps of a quantised type."),
    UNARY("stablehlo.uniform_dequantize", TC_HLO_FLOAT, "The floats that a quantised tensor stands for."),
    FUNCTION("stablehlo.cbrt", "The cube root."),
    FUNCTION("stablehlo.sqrt", "The square root."),
    FUNCTION("stablehlo.rsqrt", "One over the square root."),
    FUNCTION("stablehlo.exponential", "e to the power."),
    FUNCTION("stablehlo.exponential_minus_one", "e to the power, less 1."),
    FUNCTION("stablehlo.exp2", "2 to the power."),
    FUNCTION("stablehlo.log", "The natural logarithm."),
    FUNCTION("stablehlo.log2", "The logarithm to base 2."),
    FUNCTION("stablehlo.log_plus_one", "The natural logarithm of 1 more."),
    FUNCTION("stablehlo.logistic", "1 / (1 + exp(-x))."),
    FUNCTION("stablehlo.sine", "The sine."),
    FUNCTION("stablehlo.cosine", "The cosine."),
    FUNCTION("stablehlo.tan", "The tangent."),
    FUNCTION("stablehlo.tanh", "The hyperbolic tangent."),

    {"stablehlo.abs", UNARY_FIELDS, RULE(TC_HLO_SIGNED | TC_HLO_INEXACT, TC_YIELDS_PART), .summary = "The size."},
    {"stablehlo.real", UNARY_FIELDS, RULE(TC_HLO_INEXACT, TC_YIELDS_PART), .summary = "The real part."},
    {"stablehlo.imag", UNARY_FIELDS, RULE(TC_HLO_INEXACT, TC_YIELDS_PART), .summary = "The imaginary part."},
    {"stablehlo.is_finite", UNARY_FIELDS, RULE(TC_HLO_FLOAT, TC_YIELDS_BOOL), .summary = "Neither infinite nor NaN."},
    {"stablehlo.convert", UNARY_FIELDS, RULE(TC_HLO_ANY, TC_YIELDS_ANY),
     .summary = "Converts to another element type. A float saturates as an integer, and NaN gives 0."},
    {"stablehlo.complex", BINARY_FIELDS, .parse = tc_hlo_parse_complex_types, .traits = TC_ELEMENTWISE,
     RULE(TC_HLO_FLOAT, TC_YIELDS_COMPLEX), .summary = "A complex number from its parts."},
    {"stablehlo.fma", .operands = "a:tensor b:tensor c:tensor", TYPED("$a, $b, $c"), .parse = tc_hlo_parse_types,
     .traits = TC_ELEMENTWISE, RULE(TC_HLO_FLOAT, TC_YIELDS_SAME), .summary = "a * b + c, with one rounding."},
    {"stablehlo.clamp", .operands = "min:tensor operand:tensor max:tensor", TYPED("$min, $operand, $max"),
     .parse = tc_hlo_parse_types, .traits = TC_ELEMENTWISE, RULE(TC_HLO_ANY, TC_YIELDS_SAME),
     .summary = "minimum(maximum(operand, min), max)."},
    {"stablehlo.select", .operands = "pred:tensor on_true:tensor on_false:tensor", TYPED("$pred, $on_true, $on_false"),
     .parse = tc_hlo_parse_select_types, .traits = TC_ELEMENTWISE, RULE(TC_HLO_ANY, TC_YIELDS_SAME),
     .summary = "Chooses each element."},
    {"stablehlo.compare", .operands = "lhs:tensor rhs:tensor", .results = "result:tensor",
     .attributes = "comparison_direction compare_type?", .syntax = "custom attr-dict : functional-type",
     .parse = tc_hlo_parse_compare, .traits = TC_ELEMENTWISE, RULE(TC_HLO_ANY, TC_YIELDS_BOOL),
     .summary = "Compares, as IEEE 754 does or in its total order."},
    {"stablehlo.reduce_precision", .operands = "operand:tensor", .results = "result:tensor",
     .attributes = "exponent_bits:i32 mantissa_bits:i32", .syntax = "$operand, format = custom",
     .parse = tc_hlo_parse_format, .traits = TC_ELEMENTWISE, TC_HLO_RULE(infer_reduce_precision, .kinds = TC_HLO_FLOAT),
     .summary = "Rounds as a narrower format with no subnormals would."},
};

const TcDialect tc_dialect_stablehlo_elementwise = {"stablehlo", .ops = ops, .op_count = TC_COUNT(ops)};
