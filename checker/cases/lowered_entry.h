// What a run of a function in the LLVM dialect or in PTX starts from: see ir/dialects/llvm/abi.h.
#pragma once

#include "checker/cases/inputs.h"

// Gives any other function as it is. `earlier` is the entry of an earlier version, and may be NULL: the types of a
// comment in the text, or else those of the request's arrays, then say what the pointers hold.
const TcOp *tc_wrap_entry(const TcOp *function, const TcOp *earlier, const TcInputRequest *request, TcError *error);

// The text of the entry's module. After that of a lowered one comes the comment that gives the entry's type.
void tc_print_with_entry_type(TcText *out, const TcOp *entry);
