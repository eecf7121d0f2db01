// Moving ops into a function of their own.
#pragma once

#include "ir/builder.h"

// The values that the ops from `first` to `last` of a block use and do not define, each once.
TcValueList tc_captured_values(TcArena *arena, const TcOp *first, const TcOp *last);

// Moves those ops, whose results nothing else may use, into a private function named after the one that they were in
// and `role`. A call takes their place. Constants are copied, and the other captured values become arguments.
// Gives the new function.
TcOp *tc_outline(TcArena *arena, TcOp *first, TcOp *last, const char *role);
