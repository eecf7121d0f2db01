// Values of the LLVM dialect's types. A struct or an array is a list of lanes, one for each leaf.
#pragma once

#include "interpreter/memory/memory.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/llvm/llvm_types.h"

// The first result, whatever its type.
TcData *tc_out_leaves(TcExec *exec, const TcStep *step);
// Fills the data from an attribute that fits the type.
void tc_fill_from_llvm_constant(TcExec *exec, const TcAttr *value, const TcType *type, TcData *data);
// The buffer and the offset of an operand that is a pointer.
bool tc_in_address(TcExec *exec, const TcStep *step, int operand, TcBuffer **buffer, int64_t *offset);
