// The rows of functions, calls and returns, which func and tt share.
#pragma once

#include "ir/op.h"

bool tc_parse_function(TcParser *parser, TcOpDraft *draft);
void tc_print_function(TcPrinter *printer, const TcOp *op);
// The function that an op with the trait TC_CALL names. NULL if the module lacks it.
const TcOp *tc_called_symbol(const TcOp *call);
bool tc_verify_function(const TcOp *op, TcError *error);
bool tc_verify_call(const TcOp *op, TcError *error);
bool tc_verify_return(const TcOp *op, TcError *error);

#define TC_FUNCTION_FIELDS TC_FUNCTION_FIELDS_WITH(tc_parse_function, tc_print_function)

#define TC_FUNCTION_FIELDS_WITH(parse_hook, print_hook)                                                                \
  .attributes = "sym_name:string function_type:type sym_visibility:string? arg_attrs:array? res_attrs:array?",         \
  .regions = 1, .syntax = "custom", .parse = (parse_hook), .print = (print_hook), .verify = tc_verify_function,        \
  .traits = TC_FUNCTION | TC_ISOLATED | TC_BRANCHING_REGIONS, .summary = "A function."

#define TC_CALL_FIELDS                                                                                                 \
  .operands = "operands*", .results = "results*", .attributes = "callee:symbol",                                       \
  .hints = "arg_attrs res_attrs no_inline", .syntax = "$callee($operands) attr-dict : functional-type",                \
  .verify = tc_verify_call, .traits = TC_CALL | TC_MAY_TRAP, .effects = TC_ANY_EFFECT,                                 \
  .summary = "Calls a function of the module."

// The fields of any terminator that hands values on.
#define TC_YIELD_FIELDS                                                                                                \
  .operands = "operands*", .syntax = "attr-dict {$operands : type($operands)}",                                        \
  .older_syntax = {"$operands attr-dict : type($operands)"}

#define TC_RETURN_FIELDS                                                                                               \
  TC_YIELD_FIELDS, .verify = tc_verify_return, .traits = TC_TERMINATOR | TC_RETURN,                                    \
      .summary = "Returns from the function."
