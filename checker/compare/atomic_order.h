// Whether a GPU's choice of the order of atomics can change more than the rounding of what a program computes.
#pragma once

#include "ir/op.h"

// True if the module uses what an atomic returns, exchanges, or has a volatile load.
bool tc_depends_on_atomic_order(const TcOp *module);
// The same of one op.
bool tc_op_depends_on_order(const TcOp *op);
