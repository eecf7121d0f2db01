// The functions and globals that passes add or change.
#pragma once

#include "ir/edit.h"

// The first of STEM_0, STEM_1, ... that the module does not define.
const char *tc_symbol_fresh_name(const TcOp *module, const char *stem);
// How many calls in its module name the function.
int tc_symbol_call_count(TcArena *arena, const TcOp *function);
// The calls of each function, by its op's id.
TcOpList *tc_calls_by_callee(TcArena *arena, const TcOp *module);
// Gives a function with no results the type that its entry block's arguments make.
void tc_symbol_update_type(TcOp *function);

// What a call or a launch names; NULL for any other op.
TcOp *tc_callee_of(const TcOp *op);
// The ops within the root, and within each function that they lead to. The root and those functions are among them.
TcOpList tc_reachable_ops(TcArena *arena, const TcOp *root);
