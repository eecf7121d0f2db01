// Which parts of a program a block of threads can run.
#pragma once

#include "compiler/passes/cuda/blocks.h"

// The lanes of the largest tile that the ops take or give; 0 if they have none.
int64_t tc_largest_tile(TcOpList ops);

// The first op, in the root or in a function that it calls, that has to stay on one thread; NULL if there is none.
// A kernel of a grid was written for threads, so its prints and the lanes of its scatters need keep no order.
const TcOp *tc_obstacle_to_blocks(TcArena *arena, TcOp *root, bool is_grid_kernel);

// Puts each stretch of tile code that stands directly in the block into a parallel loop of one iteration.
void tc_wrap_tile_code(TcArena *arena, TcBlock *block);
