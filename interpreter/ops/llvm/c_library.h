// The functions of C's library, and of MLIR's runtime, that lowered code calls.
#pragma once

#include "interpreter/memory/memory.h"

// NULL if the declaration is none of them.
TcRunOp *tc_find_in_c_library(const TcOp *function);

TcBuffer *tc_allocate_bytes(TcExec *exec, TcStorage storage, int64_t size);
// Both take a target, then a source or a byte, then a length.
TcRunOp tc_run_byte_copy, tc_run_byte_fill;
