// MLIR's complex dialect. Its ops take scalars, and compute what StableHLO's do.
#include "ir/dialects/arith/elementwise.h"
#include "ir/dialects/stablehlo/rules.h"

static bool verify_scalars(const TcOp *op, TcError *error) {
  bool ok = !tc_type_is_shaped(tc_op_result(op)->type);
  for (int i = 0; i < op->operands.count; i++) ok &= !tc_type_is_shaped(op->operands.items[i]->type);
  return ok ? tc_hlo_verify(op, error) : tc_op_error(op, error, "takes and gives scalars");
}

// The text gives the type of the operand, whose part the result is.
static bool parse_part_type(TcParser *parser, TcOpDraft *draft) {
  const TcType *type = tc_parse_type(parser);
  if (!type || !tc_bind_type(parser, draft->operands[0].items[0], type)) return false;
  if (type->kind != TC_TYPE_COMPLEX) return tc_parse_fail(parser, "expected a complex type");
  TC_PUSH(parser->arena, &draft->results, type->part);
  return true;
}

static void print_operand_type(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " %s", op->operands.items[0]->type->spelling);
}

static bool verify_constant(const TcOp *op, TcError *error) {
  const TcType *type = tc_op_result(op)->type;
  TcAttrList parts = tc_op_attr(op, "value")->elements;
  if (type->kind == TC_TYPE_COMPLEX && !tc_type_is_complex(type))
    return tc_op_unsupported(op, error, "uses the type %s, which is not supported", type->spelling);
  bool ok = type->kind == TC_TYPE_COMPLEX && parts.count == 2;
  for (int i = 0; ok && i < parts.count; i++)
    ok = parts.items[i]->kind == TC_ATTR_FLOAT && parts.items[i]->type == type->part;
  return ok || tc_op_error(op, error, "needs two floats of the type of its parts");
}

#define RULE(takes, gives, op)                                                                                         \
  .traits = TC_ELEMENTWISE, .verify = verify_scalars, .details = &(const TcHloRule) {                                  \
    tc_infer_elementwise, .kinds = (takes), .yields = (gives), .applies = (op)                                         \
  }
#define UNARY(name, op, text)                                                                                          \
  {name, TC_UNARY_FIELDS("any", TC_FASTMATH_ATTRIBUTE, TC_FASTMATH_SYNTAX), RULE(TC_HLO_COMPLEX, TC_YIELDS_SAME, op),  \
   .summary = (text)}
#define BINARY(name, op, text)                                                                                         \
  {name, TC_BINARY_FIELDS("any", TC_FASTMATH_ATTRIBUTE, TC_FASTMATH_SYNTAX), RULE(TC_HLO_COMPLEX, TC_YIELDS_SAME, op), \
   .summary = (text)}
#define PART(name, op, text)                                                                                           \
  {name,                                                                                                               \
   .operands = "operand",                                                                                              \
   .results = "result",                                                                                                \
   .attributes = TC_FASTMATH_ATTRIBUTE,                                                                                \
   .syntax = "$operand " TC_FASTMATH_SYNTAX " attr-dict : custom",                                                     \
   .parse = parse_part_type,                                                                                           \
   .print = print_operand_type,                                                                                        \
   RULE(TC_HLO_COMPLEX, TC_YIELDS_PART, op),                                                                           \
   .summary = (text)}
#define COMPARE(name, text)                                                                                            \
  {name,                                                                                                               \
   .operands = "lhs rhs",                                                                                              \
   .results = "result",                                                                                                \
   .types = "rhs = lhs; result = i1",                                                                                  \
   .syntax = "$lhs, $rhs attr-dict : type($lhs)",                                                                      \
   RULE(TC_HLO_COMPLEX, TC_YIELDS_BOOL, TC_OP_STABLEHLO_COMPARE),                                                      \
   .summary = (text)}

static const TcOpDef ops[] = {
    {"complex.constant", .results = "result", .attributes = "value:array", .syntax = "$value attr-dict : type($result)",
     .verify = verify_constant, .summary = "A constant."},
    {"complex.create", .operands = "real imaginary", .results = "result",
     .syntax = "$real, $imaginary attr-dict : type($result)",
     RULE(TC_HLO_FLOAT, TC_YIELDS_COMPLEX, TC_OP_STABLEHLO_COMPLEX), .summary = "A complex number from its parts."},
    PART("complex.re", TC_OP_STABLEHLO_REAL, "The real part."),
    PART("complex.im", TC_OP_STABLEHLO_IMAG, "The imaginary part."),
    PART("complex.abs", TC_OP_STABLEHLO_ABS, "The distance from zero."),
    PART("complex.angle", TC_OP_UNKNOWN, "The angle from the positive real axis."),
    COMPARE("complex.eq", "Whether both parts are equal."),
    COMPARE("complex.neq", "Whether a part is not equal."),
    BINARY("complex.add", TC_OP_STABLEHLO_ADD, "Addition."),
    BINARY("complex.sub", TC_OP_STABLEHLO_SUBTRACT, "Subtraction."),
    BINARY("complex.mul", TC_OP_STABLEHLO_MULTIPLY, "Multiplication, by four products."),
    BINARY("complex.div", TC_OP_STABLEHLO_DIVIDE, "Division."),
    BINARY("complex.pow", TC_OP_STABLEHLO_POWER, "A power."),
    BINARY("complex.atan2", TC_OP_STABLEHLO_ATAN2, "The inverse tangent of a quotient."),
    UNARY("complex.neg", TC_OP_STABLEHLO_NEGATE, "Negation."),
    UNARY("complex.conj", TC_OP_CHLO_CONJ, "The conjugate."),
    UNARY("complex.sign", TC_OP_STABLEHLO_SIGN, "The operand over its size; a zero stays."),
    UNARY("complex.sqrt", TC_OP_STABLEHLO_SQRT, "The principal square root."),
    UNARY("complex.rsqrt", TC_OP_STABLEHLO_RSQRT, "One over that."),
    UNARY("complex.exp", TC_OP_STABLEHLO_EXPONENTIAL, "e to the power."),
    UNARY("complex.expm1", TC_OP_STABLEHLO_EXPONENTIAL_MINUS_ONE, "e to the power, less 1."),
    UNARY("complex.log", TC_OP_STABLEHLO_LOG, "The principal logarithm."),
    UNARY("complex.log1p", TC_OP_STABLEHLO_LOG_PLUS_ONE, "The principal logarithm of 1 more."),
    UNARY("complex.sin", TC_OP_STABLEHLO_SINE, "The sine."),
    UNARY("complex.cos", TC_OP_STABLEHLO_COSINE, "The cosine."),
    UNARY("complex.tan", TC_OP_STABLEHLO_TAN, "The tangent."),
    UNARY("complex.tanh", TC_OP_STABLEHLO_TANH, "The hyperbolic tangent."),
};

const TcDialect tc_dialect_complex = {"complex", .ops = ops, .op_count = TC_COUNT(ops)};
