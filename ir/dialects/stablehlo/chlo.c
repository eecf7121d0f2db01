// chlo, the ops that frameworks use above StableHLO.
#include "ir/dialects/stablehlo/rules.h"
#include "ir/verify.h"

static bool infer_top_k(TcHloShapes *shapes) {
  TcDims shape = shapes->operands[0];
  int64_t k = tc_op_int(shapes->op, "k", 0);
  int last = shape.count - 1;
  if (!tc_hlo_need(shapes, last >= 0 && k >= 0 && (shape.at[last] == TC_DYNAMIC || k <= shape.at[last]),
                   "needs a last axis of at least k elements"))
    return false;
  shape.at[last] = k;
  shapes->results[0] = shapes->results[1] = shape;
  return tc_hlo_need_kind(shapes, 0, TC_HLO_BITS | TC_HLO_FLOAT) && tc_hlo_need_one_element(shapes, 1) &&
         tc_hlo_need(shapes, tc_hlo_kind(shapes->op->results.items[1]->type) & TC_HLO_INTEGER, "gives integer indices");
}

static bool infer_constant_like(TcHloShapes *shapes) {
  const TcAttr *value = tc_op_attr(shapes->op, "value");
  shapes->results[0] = shapes->operands[0];
  bool is_number = value->kind == TC_ATTR_INTEGER || value->kind == TC_ATTR_FLOAT;
  return tc_hlo_need(shapes, is_number && value->type == tc_op_result(shapes->op)->type->element,
                     "needs a number of its result's element type");
}

static bool parse_scan_end(TcParser *parser, TcOpDraft *draft) {
  return tc_parse_keyword_attr_dict(parser, &draft->attributes) && tc_parse_region(parser, draft, (TcArgumentList){0});
}

static const TcType *without_axis(TcContext *context, const TcType *type, int64_t axis) {
  TcDims shape = tc_dims_of(type);
  TcDims dropped = tc_dims_filled(1, axis);
  TcDims kept = tc_dims_others(shape.count, &dropped, NULL);
  shape = tc_dims_pick(&shape, &kept);
  return tc_type_with_shape(context, type, shape.count, shape.at);
}

// The region takes a slice of each input and then the carried values, and gives one of each output and then those.
static bool verify_scan(const TcOp *op, TcError *error) {
  TcArena *arena = &op->context->arena;
  TcValueList inits = tc_op_operands(op, "inits");
  int64_t axis = tc_op_int(op, "dimension", 0);
  int64_t length = tc_op_int(op, "scan_dim_size", TC_DYNAMIC);
  TcTypeList types[2] = {0};
  for (int side = 0; side < 2; side++) {
    TcValueList values = side == 0 ? op->operands : op->results;
    int scanned = values.count - inits.count;
    if (scanned < 0) return tc_op_error(op, error, "needs a result for each carried value");
    for (int i = 0; i < scanned; i++) {
      const TcType *type = values.items[i]->type;
      if (!tc_type_is_static(type)) return tc_op_unsupported(op, error, "has dynamic shapes, which are not supported");
      if (axis < 0 || axis >= type->rank || !tc_hlo_merge_size(&length, type->shape[axis]))
        return tc_op_error(op, error, "needs its inputs and outputs to have one size along its axis");
      TC_PUSH(arena, &types[side], without_axis(op->context, type, axis));
    }
    for (int i = 0; i < inits.count; i++) TC_PUSH(arena, &types[side], inits.items[i]->type);
  }
  return tc_verify_types(op, "carried results", tc_values_from(op->results, op->results.count - inits.count),
                         tc_types_of(arena, inits), error) &&
         tc_verify_arguments(op, 0, types[0], error) && tc_verify_yield(op, 0, types[1], error);
}

#define RULE(takes, gives, op) TC_HLO_RULE(tc_infer_elementwise, .kinds = (takes), .yields = (gives), .applies = (op))
#define UNARY_FIELDS                                                                                                   \
  .operands = "operand:tensor", .results = "result:tensor", .traits = TC_ELEMENTWISE,                                  \
  .syntax = "$operand attr-dict : type($operand) -> type($result)"
#define UNARY(name, takes, text) {name, UNARY_FIELDS, RULE(takes, TC_YIELDS_SAME, TC_OP_UNKNOWN), .summary = (text)}
#define TEST(name, text) {name, UNARY_FIELDS, RULE(TC_HLO_FLOAT, TC_YIELDS_BOOL, TC_OP_UNKNOWN), .summary = (text)}
#define BINARY(name, takes, text)                                                                                      \
  {name,                                                                                                               \
   .operands = "lhs:tensor rhs:tensor",                                                                                \
   .results = "result:tensor",                                                                                         \
   .traits = TC_ELEMENTWISE,                                                                                           \
   .syntax = "$lhs, $rhs attr-dict : type($lhs), type($rhs) -> type($result)",                                         \
   RULE(takes, TC_YIELDS_SAME, TC_OP_UNKNOWN),                                                                         \
   .summary = (text)}
#define BROADCAST_FIELDS(more)                                                                                         \
  .operands = "lhs:tensor rhs:tensor", .results = "result:tensor", .attributes = "broadcast_dimensions:ints? " more,   \
  .syntax = "$lhs, $rhs attr-dict : functional-type", .upgrade = tc_hlo_upgrade_lists, .summary = broadcasts
#define BROADCAST(name, takes, op) {name, BROADCAST_FIELDS(""), RULE(takes, TC_YIELDS_SAME, op)}

static const char broadcasts[] = "The op of that name, on operands that are broadcast to one shape.";

static const TcOpDef ops[] = {
    UNARY("chlo.acos", TC_HLO_INEXACT, "The inverse cosine."),
    UNARY("chlo.acosh", TC_HLO_INEXACT, "The inverse hyperbolic cosine."),
    UNARY("chlo.asin", TC_HLO_INEXACT, "The inverse sine."),
    UNARY("chlo.asinh", TC_HLO_INEXACT, "The inverse hyperbolic sine."),
    UNARY("chlo.atan", TC_HLO_INEXACT, "The inverse tangent."),
    UNARY("chlo.atanh", TC_HLO_INEXACT, "The inverse hyperbolic tangent."),
    UNARY("chlo.cosh", TC_HLO_INEXACT, "The hyperbolic cosine."),
    UNARY("chlo.sinh", TC_HLO_INEXACT, "The hyperbolic sine."),
    UNARY("chlo.conj", TC_HLO_INEXACT, "The complex conjugate."),
    UNARY("chlo.square", TC_HLO_NUMBER, "The square."),
    UNARY("chlo.bessel_i1e", TC_HLO_FLOAT, "The modified Bessel function of order 1, times exp(-abs x)."),
    UNARY("chlo.digamma", TC_HLO_FLOAT, "The derivative of lgamma."),
    UNARY("chlo.lgamma", TC_HLO_FLOAT, "The logarithm of the size of the gamma function."),
    UNARY("chlo.erf", TC_HLO_FLOAT, "The error function."),
    UNARY("chlo.erfc", TC_HLO_FLOAT, "1 less the error function."),
    UNARY("chlo.erf_inv", TC_HLO_FLOAT, "The inverse of the error function."),
    {"chlo.tan", UNARY_FIELDS, RULE(TC_HLO_INEXACT, TC_YIELDS_SAME, TC_OP_STABLEHLO_TAN), .summary = "The tangent."},
    TEST("chlo.is_inf", "Whether it is infinite."),
    TEST("chlo.is_neg_inf", "Whether it is minus infinity."),
    TEST("chlo.is_pos_inf", "Whether it is plus infinity."),
    BINARY("chlo.next_after", TC_HLO_FLOAT, "The next float after lhs, towards rhs."),
    BINARY("chlo.polygamma", TC_HLO_FLOAT, "Derivative number lhs of digamma, at rhs."),
    BINARY("chlo.zeta", TC_HLO_FLOAT, "Hurwitz's zeta function."),
    BINARY("chlo.mulhi", TC_HLO_INTEGER, "The high half of the product."),

    BROADCAST("chlo.broadcast_add", TC_HLO_ANY, TC_OP_STABLEHLO_ADD),
    BROADCAST("chlo.broadcast_subtract", TC_HLO_NUMBER, TC_OP_STABLEHLO_SUBTRACT),
    BROADCAST("chlo.broadcast_multiply", TC_HLO_ANY, TC_OP_STABLEHLO_MULTIPLY),
    BROADCAST("chlo.broadcast_divide", TC_HLO_NUMBER, TC_OP_STABLEHLO_DIVIDE),
    BROADCAST("chlo.broadcast_remainder", TC_HLO_NUMBER, TC_OP_STABLEHLO_REMAINDER),
    BROADCAST("chlo.broadcast_power", TC_HLO_NUMBER, TC_OP_STABLEHLO_POWER),
    BROADCAST("chlo.broadcast_atan2", TC_HLO_INEXACT, TC_OP_STABLEHLO_ATAN2),
    BROADCAST("chlo.broadcast_maximum", TC_HLO_ANY, TC_OP_STABLEHLO_MAXIMUM),
    BROADCAST("chlo.broadcast_minimum", TC_HLO_ANY, TC_OP_STABLEHLO_MINIMUM),
    BROADCAST("chlo.broadcast_and", TC_HLO_BITS, TC_OP_STABLEHLO_AND),
    BROADCAST("chlo.broadcast_or", TC_HLO_BITS, TC_OP_STABLEHLO_OR),
    BROADCAST("chlo.broadcast_xor", TC_HLO_BITS, TC_OP_STABLEHLO_XOR),
    BROADCAST("chlo.broadcast_shift_left", TC_HLO_INTEGER, TC_OP_STABLEHLO_SHIFT_LEFT),
    BROADCAST("chlo.broadcast_shift_right_arithmetic", TC_HLO_INTEGER, TC_OP_STABLEHLO_SHIFT_RIGHT_ARITHMETIC),
    BROADCAST("chlo.broadcast_shift_right_logical", TC_HLO_INTEGER, TC_OP_STABLEHLO_SHIFT_RIGHT_LOGICAL),
    BROADCAST("chlo.broadcast_next_after", TC_HLO_FLOAT, TC_OP_CHLO_NEXT_AFTER),
    BROADCAST("chlo.broadcast_polygamma", TC_HLO_FLOAT, TC_OP_CHLO_POLYGAMMA),
    BROADCAST("chlo.broadcast_zeta", TC_HLO_FLOAT, TC_OP_CHLO_ZETA),
    {"chlo.broadcast_complex", BROADCAST_FIELDS(""), RULE(TC_HLO_FLOAT, TC_YIELDS_COMPLEX, TC_OP_STABLEHLO_COMPLEX)},
    {"chlo.broadcast_compare", BROADCAST_FIELDS("comparison_direction compare_type?"),
     RULE(TC_HLO_ANY, TC_YIELDS_BOOL, TC_OP_STABLEHLO_COMPARE)},
    {"chlo.broadcast_select", .operands = "pred:tensor on_true:tensor on_false:tensor", .results = "result:tensor",
     .syntax = "$pred, $on_true, $on_false attr-dict : functional-type",
     RULE(TC_HLO_ANY, TC_YIELDS_SAME, TC_OP_STABLEHLO_SELECT), .summary = broadcasts},

    {"chlo.constant_like", .operands = "operand:tensor", .results = "result:tensor", .attributes = "value",
     TC_HLO_RULE(.infer = infer_constant_like), .summary = "A number in each element of its operand's shape."},
    {"chlo.top_k", .operands = "operand:tensor", .results = "values:tensor indices:tensor",
     .attributes = "k:i64 is_stable:bool?",
     .syntax =
         "($operand, k = $k {, is_stable = $is_stable}) attr-dict : type($operand) -> (type($values), type($indices))",
     TC_HLO_RULE(.infer = infer_top_k),
     .summary = "The largest along the last axis, in total order, and their indices."},
    {"chlo.scan", .operands = "inputs:tensor* inits:tensor*", .results = "results:tensor*",
     .attributes = "dimension:i64 scan_dim_size:i64? is_reverse:bool?", .hints = "is_associative", .regions = 1,
     .terminator = TC_OP_STABLEHLO_RETURN,
     .syntax = "($inputs) inits($inits) dimension = $dimension custom : functional-type", .parse = parse_scan_end,
     .verify = verify_scan, .summary = "Runs its region on each slice along an axis, carrying values."},
};

const TcDialect tc_dialect_chlo = {"chlo", .ops = ops, .op_count = TC_COUNT(ops)};
