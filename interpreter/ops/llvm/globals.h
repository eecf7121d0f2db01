// The globals of the LLVM dialect.
#pragma once

#include "interpreter/memory/memory.h"

// Made and filled in on first use. NULL after a finding.
TcBuffer *tc_llvm_global_buffer(TcExec *exec, const TcOp *global);
// The array that one with a value is, without bytes.
TcArray tc_llvm_global_form(const TcOp *global);
// Its value, as a temporary.
TcData *tc_llvm_global_value(TcExec *exec, const TcOp *global);
