// The rows of branches, which cf and the LLVM dialect share.
#pragma once

#include "ir/op.h"

bool tc_verify_branch(const TcOp *op, TcError *error);
bool tc_verify_conditional_branch(const TcOp *op, TcError *error);
bool tc_verify_switch(const TcOp *op, TcError *error);
// `1: ^bb1, 2: ^bb2(%a : f32)`, or nothing. With `follows_default`, a comma comes before the first too.
bool tc_parse_switch_cases(TcParser *parser, TcOpDraft *draft, bool follows_default);
void tc_print_switch_cases(TcPrinter *printer, const TcOp *op, bool follows_default);

#define TC_BRANCH_FIELDS                                                                                               \
  .operands = "destOperands*", .successors = 1, .syntax = "branch($destOperands) attr-dict",                           \
  .verify = tc_verify_branch, .traits = TC_TERMINATOR, .summary = "Goes to another block."

#define TC_CONDITIONAL_BRANCH_FIELDS                                                                                   \
  .operands = "condition:i1 trueDestOperands* falseDestOperands*", .attributes = "branch_weights:ints?",               \
  .types = "condition = i1", .successors = 2,                                                                          \
  .syntax = "$condition {weights($branch_weights)}, branch($trueDestOperands), branch($falseDestOperands) attr-dict",  \
  .verify = tc_verify_conditional_branch, .traits = TC_TERMINATOR, .summary = "Goes to one of two blocks.",            \
  .undefined = "The condition is poison."

// All but the syntax.
#define TC_SWITCH_FIELDS                                                                                               \
  .operands = "flag:integer defaultOperands* caseOperands*",                                                           \
  .attributes = "case_values:any? case_operand_segments:ints", .successors = TC_VARIADIC,                              \
  .custom_attributes = "case_values case_operand_segments", .verify = tc_verify_switch, .traits = TC_TERMINATOR,       \
  .summary = "Goes to the block of the matching case, or the default.", .undefined = "The flag is poison."
