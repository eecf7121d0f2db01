#include "ir/dialects/arith/elementwise.h"

#define UNARY TC_FLOAT_UNARY_FIELDS, .traits = TC_ELEMENTWISE
#define BINARY TC_FLOAT_BINARY_FIELDS, .traits = TC_ELEMENTWISE
#define INT_UNARY TC_INT_UNARY_FIELDS, .traits = TC_ELEMENTWISE
#define ON_ONE_FLOAT                                                                                                   \
  .operands = "operand:float", .attributes = TC_FASTMATH_ATTRIBUTE,                                                    \
  .syntax = "$operand " TC_FASTMATH_SYNTAX " attr-dict : type($operand)", .traits = TC_ELEMENTWISE
#define CLASSIFIER ON_ONE_FLOAT, .results = "result", .types = "result = bool(operand)"

static const TcOpDef ops[] = {
    {"math.absf", UNARY, .summary = "Clears the sign."},
    {"math.copysign", BINARY, .summary = "The first operand with the sign of the second."},
    {"math.ceil", UNARY, .summary = "Rounds up to an integer."},
    {"math.floor", UNARY, .summary = "Rounds down to an integer."},
    {"math.round", UNARY, .summary = "Rounds to the nearest integer, ties away from zero."},
    {"math.roundeven", UNARY, .summary = "Rounds to the nearest integer, ties to even."},
    {"math.trunc", UNARY, .summary = "Rounds towards zero to an integer."},
    {"math.fma", .operands = "a:float b c", .results = "result",
     .attributes = TC_ROUNDING_ATTRIBUTE " " TC_FASTMATH_ATTRIBUTE, .types = "b = a; c = a; result = a",
     .syntax = "$a, $b, $c {$roundingmode} " TC_FASTMATH_SYNTAX " attr-dict : type($a)", .traits = TC_ELEMENTWISE,
     .summary = "a * b + c, rounded once."},
    {"math.clampf", .operands = "value:float min max", .results = "result", .attributes = TC_FASTMATH_ATTRIBUTE,
     .types = "min = value; max = value; result = value",
     .syntax = "$value to [$min, $max] " TC_FASTMATH_SYNTAX " attr-dict : type($value)", .traits = TC_ELEMENTWISE,
     .summary = "Limits a value to a range.", .undefined = "Poison if min is above max."},

    {"math.sqrt", UNARY, .summary = "Square root."},
    {"math.rsqrt", UNARY, .summary = "One over the square root."},
    {"math.cbrt", UNARY, .summary = "Cube root."},
    {"math.exp", UNARY, .summary = "e to a power."},
    {"math.exp2", UNARY, .summary = "2 to a power."},
    {"math.expm1", UNARY, .summary = "e to a power, less 1."},
    {"math.log", UNARY, .summary = "Natural logarithm."},
    {"math.log2", UNARY, .summary = "Logarithm to base 2."},
    {"math.log10", UNARY, .summary = "Logarithm to base 10."},
    {"math.log1p", UNARY, .summary = "Natural logarithm of 1 plus the operand."},
    {"math.powf", BINARY, .summary = "A float to a float's power."},
    {"math.fpowi", .operands = "lhs:float rhs:int", .results = "result", .attributes = TC_FASTMATH_ATTRIBUTE,
     .types = "rhs = shape(lhs); result = lhs",
     .syntax = "$lhs, $rhs " TC_FASTMATH_SYNTAX " attr-dict : type($lhs), type($rhs)", .traits = TC_ELEMENTWISE,
     .summary = "A float to an integer's power."},
    {"math.sin", UNARY, .summary = "Sine."},
    {"math.cos", UNARY, .summary = "Cosine."},
    {"math.sincos", ON_ONE_FLOAT, .results = "sin cos", .types = "sin = operand; cos = operand",
     .summary = "Sine and cosine."},
    {"math.tan", UNARY, .summary = "Tangent."},
    {"math.asin", UNARY, .summary = "Inverse sine."},
    {"math.acos", UNARY, .summary = "Inverse cosine."},
    {"math.atan", UNARY, .summary = "Inverse tangent."},
    {"math.atan2", BINARY, .summary = "The angle of the point (rhs, lhs)."},
    {"math.sinh", UNARY, .summary = "Hyperbolic sine."},
    {"math.cosh", UNARY, .summary = "Hyperbolic cosine."},
    {"math.tanh", UNARY, .summary = "Hyperbolic tangent."},
    {"math.asinh", UNARY, .summary = "Inverse hyperbolic sine."},
    {"math.acosh", UNARY, .summary = "Inverse hyperbolic cosine."},
    {"math.atanh", UNARY, .summary = "Inverse hyperbolic tangent."},
    {"math.erf", UNARY, .summary = "The error function."},
    {"math.erfc", UNARY, .summary = "1 less the error function."},

    {"math.isfinite", CLASSIFIER, .summary = "Whether a float is neither infinite nor NaN."},
    {"math.isinf", CLASSIFIER, .summary = "Whether a float is infinite."},
    {"math.isnan", CLASSIFIER, .summary = "Whether a float is NaN."},
    {"math.isnormal", CLASSIFIER, .summary = "Whether a float is finite, not zero and not subnormal."},

    {"math.absi", INT_UNARY, .summary = "Absolute value; MIN stays MIN."},
    {"math.ctlz", INT_UNARY, .summary = "Counts leading zeros."},
    {"math.cttz", INT_UNARY, .summary = "Counts trailing zeros."},
    {"math.ctpop", INT_UNARY, .summary = "Counts ones."},
    {"math.ipowi", TC_INT_BINARY_FIELDS, .traits = TC_ELEMENTWISE | TC_MAY_TRAP,
     .summary = "An integer to a signed power, wrapping.", .undefined = "0 is raised to a negative power."},
};

const TcDialect tc_dialect_math = {"math", .ops = ops, .op_count = TC_COUNT(ops)};
