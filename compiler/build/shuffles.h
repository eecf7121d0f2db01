// Moving lanes by writing a tile to scratch and reading it back. See compiler/passes/cpu/lower_tile_shuffles.c.
#pragma once

#include "compiler/pass.h"

// A transpose, slice, insert or take; a reshape that regroups lanes; or a constant whose lanes differ.
bool tc_is_shuffle(const TcOp *op);
// Lowers those shuffles that `takes` accepts.
bool tc_lower_shuffles(TcPassRun *run, TcOp *root, bool (*takes)(const TcOp *op));
