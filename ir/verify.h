// The verifier. What it accepts, the interpreter and the passes may rely on.
#pragma once

#include "ir/op.h"

bool tc_verify(const TcOp *root, TcError *error);

// For the hooks of rows. Each fails with a message placed at the op that is at fault.

// `what` names the values in the message: "operands".
bool tc_verify_types(const TcOp *op, const char *what, TcValueList values, TcTypeList expected, TcError *error);
// The region has a block, which takes arguments of these types.
bool tc_verify_arguments(const TcOp *op, int region, TcTypeList expected, TcError *error);
// The region's block ends with the row's terminator, whose operands have these types.
bool tc_verify_yield(const TcOp *op, int region, TcTypeList expected, TcError *error);
// A pair read by `mixed`: the group has one operand for each TC_DYNAMIC in the attribute, which has `count` entries.
bool tc_verify_mixed(const TcOp *op, const char *group, const char *attribute, int count, TcError *error);
// The attribute lists each of 0 to count - 1 once.
bool tc_verify_permutation(const TcOp *op, const char *attribute, int count, TcError *error);
