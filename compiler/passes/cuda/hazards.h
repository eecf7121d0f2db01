// A hazard is two accesses of a block that may touch the same bytes, of which one writes, with no barrier between.
#pragma once

#include "ir/op.h"

bool tc_has_hazards(TcArena *arena, const TcOp *module);
// Adds barriers until there is none.
void tc_separate_hazards(TcArena *arena, TcOp *module);
