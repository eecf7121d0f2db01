// The functions and globals that passes add or change.
#pragma once

#include "ir/edit.h"

// The first of STEM_0, STEM_1, ... that the module does not define.
const char *tc_symbol_fresh_name(const TcOp *module, const char *stem);
// How many calls in its module name the function.
int tc_symbol_call_count(TcArena *arena, const TcOp *function);
// Gives a function with no results the type that its entry block's arguments make.
void tc_symbol_update_type(TcOp *function);
