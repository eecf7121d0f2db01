// The LLVM dialect's atomic updates.
#pragma once

#include "interpreter/values/lanewise.h"

// What llvm.atomicrmw combines with; NULL for an exchange.
const TcLaneOp *tc_llvm_atomic_update(const TcOp *op);
