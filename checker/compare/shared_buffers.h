// Which of a Triton function's accesses could be to one buffer.
#pragma once

#include "ir/op.h"

// Whether a store and another load or store may go through the same argument.
bool tc_may_revisit_stored_buffer(const TcOp *entry);
