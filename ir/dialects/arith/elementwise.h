// The fields that element-wise rows share.
#pragma once

#include "ir/op.h"

#define TC_FASTMATH_ATTRIBUTE "fastmath:#arith.fastmath(none,reassoc,nnan,ninf,nsz,arcp,contract,afn,fast)?"
#define TC_ROUNDING_ATTRIBUTE "roundingmode:enum32(to_nearest_even,downward,upward,toward_zero,to_nearest_away)?"
#define TC_FASTMATH_SYNTAX "{fastmath$fastmath}"

// `kind` constrains the operands. `flags` and `flag_syntax` declare and spell optional attributes.
#define TC_UNARY_FIELDS(kind, flags, flag_syntax)                                                                      \
  .operands = "operand:" kind, .results = "result", .attributes = (flags), .types = "result = operand",                \
  .syntax = "$operand " flag_syntax " attr-dict : type($operand)"

#define TC_BINARY_FIELDS(kind, flags, flag_syntax)                                                                     \
  .operands = "lhs:" kind " rhs", .results = "result", .attributes = (flags), .types = "rhs = lhs; result = lhs",      \
  .syntax = "$lhs, $rhs " flag_syntax " attr-dict : type($lhs)"

#define TC_CAST_FIELDS(from, to, flags, flag_syntax)                                                                   \
  .operands = "in:" from, .results = "out:" to, .attributes = (flags), .types = "out = shape(in)",                     \
  .syntax = "$in " flag_syntax " attr-dict : type($in) to type($out)"

#define TC_INT_UNARY_FIELDS TC_UNARY_FIELDS("int", NULL, "")
#define TC_INT_BINARY_FIELDS TC_BINARY_FIELDS("int", NULL, "")
#define TC_FLOAT_UNARY_FIELDS TC_UNARY_FIELDS("float", TC_FASTMATH_ATTRIBUTE, TC_FASTMATH_SYNTAX)
#define TC_FLOAT_BINARY_FIELDS TC_BINARY_FIELDS("float", TC_FASTMATH_ATTRIBUTE, TC_FASTMATH_SYNTAX)
