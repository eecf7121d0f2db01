// Reading a square of a tile whose columns, and not its rows, are contiguous in memory.
#pragma once

#include "compiler/passes/cpu/lane_loops.h"

// Whether the tile is made, lane by lane, of a load that steps by one element along its last axis but one, and by more
// along its last.
bool tc_lies_by_columns(const TcValue *tile);
// Replaces `count` vectors of `count` lanes by their transpose. The count is a power of two.
void tc_transpose_vectors(TcLaneBuilder *lanes, TcValue **vectors, int count);
