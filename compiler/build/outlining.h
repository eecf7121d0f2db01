// Moving ops into a function of their own.
#pragma once

#include "ir/builder.h"

// The values that the ops from `first` to `last` of a block use and do not define, each once.
TcValueList tc_captured_values(TcArena *arena, const TcOp *first, const TcOp *last);

// Moves those ops into a private function, named after the one that they were in and `role`, and gives it. A call takes
// their place. Constants are copied, and the other captured values become arguments. Only the results of `last` may be
// used elsewhere; the function returns those that are.
TcOp *tc_outline(TcArena *arena, TcOp *first, TcOp *last, const char *role);
