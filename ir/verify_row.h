// Holds one op against all that its row declares.
#pragma once

#include "ir/op.h"

bool tc_verify_row(const TcOp *op, TcError *error);
// Only the numbers and the constraints of its operands and results.
bool tc_verify_groups(const TcOp *op, TcError *error);
