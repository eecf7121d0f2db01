// Holds one op against all that its row declares.
#pragma once

#include "ir/op.h"

bool tc_verify_row(const TcOp *op, TcError *error);
