#include "ir/dialects/arith/elementwise.h"
#include "ir/text/parser.h"

static bool type_constant(TcParser *parser, TcOpDraft *draft) {
  const TcAttr *value = tc_attr_dict_get(draft->attributes, "value");
  bool is_typed =
      value && (value->kind == TC_ATTR_INTEGER || value->kind == TC_ATTR_FLOAT || value->kind == TC_ATTR_DENSE);
  if (!is_typed) return tc_parse_fail(parser, "a constant needs a number or dense elements");
  if (draft->results.count == 0) TC_PUSH(parser->arena, &draft->results, value->type);
  return true;
}

static bool verify_constant(const TcOp *op, TcError *error) {
  if (op->results.count == 1 && tc_op_attr(op, "value")->type == tc_op_result(op)->type) return true;
  return tc_op_error(op, error, "needs a value of its result's type");
}

static int width_of(const TcValue *value) {
  return tc_element_type(value->type)->width;
}

static bool verify_widens(const TcOp *op, TcError *error) {
  int width = width_of(tc_op_result(op));
  return width == 0 || width > width_of(op->operands.items[0]) || tc_op_error(op, error, "needs a wider result type");
}

static bool verify_narrows(const TcOp *op, TcError *error) {
  int width = width_of(op->operands.items[0]);
  return width == 0 || width > width_of(tc_op_result(op)) || tc_op_error(op, error, "needs a narrower result type");
}

static bool verify_bitcast(const TcOp *op, TcError *error) {
  return width_of(op->operands.items[0]) == width_of(tc_op_result(op)) ||
         tc_op_error(op, error, "needs types of one width");
}

static bool verify_select(const TcOp *op, TcError *error) {
  const TcType *condition = tc_op_operand(op, "condition")->type;
  if (!tc_type_is_shaped(condition) || tc_shapes_agree(condition, tc_op_result(op)->type)) return true;
  return tc_op_error(op, error, "needs a scalar condition, or one of its result's shape");
}

#define OVERFLOW_ATTRIBUTE "overflowFlags:#arith.overflow(none,nsw,nuw)?"
#define OVERFLOW_SYNTAX "{overflow$overflowFlags}"
#define WRAPPING TC_BINARY_FIELDS("int", OVERFLOW_ATTRIBUTE, OVERFLOW_SYNTAX)
#define EXACT TC_BINARY_FIELDS("int", "isExact:unit?", "{exact$isExact}")
#define ROUNDED                                                                                                        \
  TC_BINARY_FIELDS("float", TC_ROUNDING_ATTRIBUTE " " TC_FASTMATH_ATTRIBUTE, "{$roundingmode} " TC_FASTMATH_SYNTAX)
#define CAST(from, to) TC_CAST_FIELDS(from, to, NULL, ""), .traits = TC_ELEMENTWISE
#define UNSIGNED_CAST(to) TC_CAST_FIELDS("int", to, "nonNeg:unit?", "{nneg$nonNeg}"), .traits = TC_ELEMENTWISE
#define COMMUTATIVE .traits = (TC_ELEMENTWISE | TC_COMMUTATIVE)
#define DIVISION .traits = (TC_ELEMENTWISE | TC_MAY_TRAP)
#define EXTENDED_PRODUCT                                                                                               \
  .operands = "lhs:int rhs", .results = "low high", .types = "rhs = lhs; low = lhs; high = lhs",                       \
  .syntax = "$lhs, $rhs attr-dict : type($lhs)", COMMUTATIVE
#define SCALING                                                                                                        \
  .operands = "in:float scale:float", .results = "out:float",                                                          \
  .attributes = TC_ROUNDING_ATTRIBUTE " " TC_FASTMATH_ATTRIBUTE, .types = "scale = shape(in); out = shape(in)",        \
  .traits = TC_ELEMENTWISE,                                                                                            \
  .syntax = "$in, $scale {$roundingmode} " TC_FASTMATH_SYNTAX " attr-dict : type($in), type($scale) to type($out)"

static const char overflows[] = "Poison if it overflows under nsw or nuw.";
static const char by_zero[] = "The divisor is 0.";
static const char by_zero_or_overflow[] = "The divisor is 0, or MIN is divided by -1.";
static const char shifts_too_far[] = "Poison if the shift is the width or more, or breaks nsw, nuw or exact.";
static const char out_of_range[] = "Poison if the value is NaN or out of range.";

static const TcOpDef ops[] = {
    {"arith.constant", .results = "result?", .attributes = "value", .syntax = "attr-dict $value",
     .upgrade = type_constant, .verify = verify_constant, .traits = TC_CONSTANT, .summary = "A constant."},

    {"arith.addi", WRAPPING, COMMUTATIVE, .summary = "Addition, wrapping.", .undefined = overflows},
    {"arith.subi", WRAPPING, .traits = TC_ELEMENTWISE, .summary = "Subtraction, wrapping.", .undefined = overflows},
    {"arith.muli", WRAPPING, COMMUTATIVE, .summary = "Multiplication, wrapping.", .undefined = overflows},
    {"arith.addui_extended", .operands = "lhs:int rhs", .results = "sum overflow",
     .types = "rhs = lhs; sum = lhs; overflow = bool(lhs)",
     .syntax = "$lhs, $rhs attr-dict : type($sum), type($overflow)", COMMUTATIVE,
     .summary = "Addition, with its carry."},
    {"arith.mulsi_extended", EXTENDED_PRODUCT, .summary = "Both halves of a signed product."},
    {"arith.mului_extended", EXTENDED_PRODUCT, .summary = "Both halves of an unsigned product."},
    {"arith.divsi", EXACT, DIVISION, .summary = "Signed division, rounding towards zero.",
     .undefined = by_zero_or_overflow},
    {"arith.divui", EXACT, DIVISION, .summary = "Unsigned division.", .undefined = by_zero},
    {"arith.ceildivsi", TC_INT_BINARY_FIELDS, DIVISION, .summary = "Signed division, rounding up.",
     .undefined = by_zero_or_overflow},
    {"arith.ceildivui", TC_INT_BINARY_FIELDS, DIVISION, .summary = "Unsigned division, rounding up.",
     .undefined = by_zero},
    {"arith.floordivsi", TC_INT_BINARY_FIELDS, DIVISION, .summary = "Signed division, rounding down.",
     .undefined = by_zero_or_overflow},
    {"arith.remsi", TC_INT_BINARY_FIELDS, DIVISION, .summary = "Remainder, with the sign of the dividend.",
     .undefined = by_zero_or_overflow},
    {"arith.remui", TC_INT_BINARY_FIELDS, DIVISION, .summary = "Unsigned remainder.", .undefined = by_zero},
    {"arith.andi", TC_INT_BINARY_FIELDS, COMMUTATIVE, .summary = "Bitwise and."},
    {"arith.ori", TC_INT_BINARY_FIELDS, COMMUTATIVE, .summary = "Bitwise or."},
    {"arith.xori", TC_INT_BINARY_FIELDS, COMMUTATIVE, .summary = "Bitwise exclusive or."},
    {"arith.shli", WRAPPING, .traits = TC_ELEMENTWISE, .summary = "Shift left.", .undefined = shifts_too_far},
    {"arith.shrsi", EXACT, .traits = TC_ELEMENTWISE, .summary = "Shift right, keeping the sign.",
     .undefined = shifts_too_far},
    {"arith.shrui", EXACT, .traits = TC_ELEMENTWISE, .summary = "Shift right, bringing in zeros.",
     .undefined = shifts_too_far},
    {"arith.maxsi", TC_INT_BINARY_FIELDS, COMMUTATIVE, .summary = "Signed maximum."},
    {"arith.maxui", TC_INT_BINARY_FIELDS, COMMUTATIVE, .summary = "Unsigned maximum."},
    {"arith.minsi", TC_INT_BINARY_FIELDS, COMMUTATIVE, .summary = "Signed minimum."},
    {"arith.minui", TC_INT_BINARY_FIELDS, COMMUTATIVE, .summary = "Unsigned minimum."},
    {"arith.cmpi", .operands = "lhs:int rhs", .results = "result",
     .attributes = "predicate:enum64(eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge)", .types = "rhs = lhs; result = bool(lhs)",
     .syntax = "$predicate, $lhs, $rhs attr-dict : type($lhs)", .traits = TC_ELEMENTWISE,
     .summary = "Compares integers."},

    {"arith.negf", TC_FLOAT_UNARY_FIELDS, .traits = TC_ELEMENTWISE, .summary = "Flips the sign."},
    {"arith.addf", ROUNDED, COMMUTATIVE, .summary = "Addition."},
    {"arith.subf", ROUNDED, .traits = TC_ELEMENTWISE, .summary = "Subtraction."},
    {"arith.mulf", ROUNDED, COMMUTATIVE, .summary = "Multiplication."},
    {"arith.divf", ROUNDED, .traits = TC_ELEMENTWISE, .summary = "Division."},
    {"arith.remf", TC_FLOAT_BINARY_FIELDS, .traits = TC_ELEMENTWISE,
     .summary = "Remainder, with the sign of the dividend."},
    {"arith.maximumf", .older_names = "arith.maxf", TC_FLOAT_BINARY_FIELDS, COMMUTATIVE,
     .summary = "Maximum; a NaN wins, and -0 is less than 0."},
    {"arith.minimumf", .older_names = "arith.minf", TC_FLOAT_BINARY_FIELDS, COMMUTATIVE,
     .summary = "Minimum; a NaN wins, and -0 is less than 0."},
    {"arith.maxnumf", TC_FLOAT_BINARY_FIELDS, COMMUTATIVE, .summary = "Maximum; a NaN loses."},
    {"arith.minnumf", TC_FLOAT_BINARY_FIELDS, COMMUTATIVE, .summary = "Minimum; a NaN loses."},
    {"arith.cmpf", .operands = "lhs:float rhs", .results = "result",
     .attributes =
         "predicate:enum64(false,oeq,ogt,oge,olt,ole,one,ord,ueq,ugt,uge,ult,ule,une,uno,true) " TC_FASTMATH_ATTRIBUTE,
     .types = "rhs = lhs; result = bool(lhs)",
     .syntax = "$predicate, $lhs, $rhs " TC_FASTMATH_SYNTAX " attr-dict : type($lhs)", .traits = TC_ELEMENTWISE,
     .summary = "Compares floats."},

    {"arith.extsi", CAST("int", "int"), .verify = verify_widens, .summary = "Widens, keeping the sign."},
    {"arith.extui", UNSIGNED_CAST("int"), .verify = verify_widens, .summary = "Widens with zeros."},
    {"arith.trunci", TC_CAST_FIELDS("int", "int", OVERFLOW_ATTRIBUTE, OVERFLOW_SYNTAX), .traits = TC_ELEMENTWISE,
     .verify = verify_narrows, .summary = "Drops the high bits.", .undefined = overflows},
    {"arith.index_cast", CAST("int", "int"), .summary = "To or from index, keeping the sign."},
    {"arith.index_castui", UNSIGNED_CAST("int"), .summary = "To or from index, unsigned."},
    {"arith.extf", TC_CAST_FIELDS("float", "float", TC_FASTMATH_ATTRIBUTE, TC_FASTMATH_SYNTAX),
     .traits = TC_ELEMENTWISE, .verify = verify_widens, .summary = "Widens a float."},
    {"arith.truncf",
     TC_CAST_FIELDS("float", "float", TC_ROUNDING_ATTRIBUTE " " TC_FASTMATH_ATTRIBUTE,
                    "{$roundingmode} " TC_FASTMATH_SYNTAX),
     .traits = TC_ELEMENTWISE, .verify = verify_narrows,
     .summary = "Narrows a float, rounding once and not saturating."},
    {"arith.scaling_extf", SCALING, .summary = "Widens, and multiplies by the scale's power of two."},
    {"arith.scaling_truncf", SCALING, .summary = "Divides by the scale's power of two, and narrows."},
    {"arith.sitofp", CAST("int", "float"), .summary = "Signed integer to float."},
    {"arith.uitofp", UNSIGNED_CAST("float"), .summary = "Unsigned integer to float."},
    {"arith.fptosi", CAST("float", "int"), .summary = "Float to signed integer, towards zero.",
     .undefined = out_of_range},
    {"arith.fptoui", CAST("float", "int"), .summary = "Float to unsigned integer, towards zero.",
     .undefined = out_of_range},
    {"arith.bitcast", CAST("int|float", "int|float"), .verify = verify_bitcast,
     .summary = "The same bits as another type."},

    {"arith.select", .operands = "condition:bool true_value false_value", .results = "result",
     .types = "false_value = true_value; result = true_value",
     .syntax = "$condition, $true_value, $false_value attr-dict : type($condition), type($true_value)",
     .older_syntax = {"$condition, $true_value, $false_value attr-dict : type($true_value)"}, .verify = verify_select,
     .traits = TC_ELEMENTWISE, .summary = "Chooses a value. Poison in the other is harmless."},
};

const TcDialect tc_dialect_arith = {"arith", .ops = ops, .op_count = TC_COUNT(ops)};
