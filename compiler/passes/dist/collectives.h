// Collectives as one-sided accesses between barriers. Each function replaces an op that names no domain.
//
// A rank reads the others' windows and writes only its own. Members are combined from the first to the last.
#pragma once

#include "ir/op.h"

// To tensor-level get, put, notify and wait.
void tc_lower_tensor_collective(TcOp *op);
// To remote loads and tile stores, in chunks of at most `capacity` bytes.
void tc_lower_allreduce(TcOp *op, int64_t capacity);
