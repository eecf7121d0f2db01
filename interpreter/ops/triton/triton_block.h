// Triton's block pointers.
#pragma once

#include "interpreter/step.h"

// A block pointer is a record of a base address, then a size, a stride and an offset for each dimension in turn.
bool tc_block_pointer_make(TcExec *exec, const TcStep *step);
bool tc_block_pointer_advance(TcExec *exec, const TcStep *step);
// The block pointer is the step's first operand.
bool tc_block_pointer_load(TcExec *exec, const TcStep *step, TcData *to);
bool tc_block_pointer_store(TcExec *exec, const TcStep *step, const TcData *from);
