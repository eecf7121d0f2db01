// Building linalg.generic, and asking what one does.
#pragma once

#include "ir/builder.h"
#include "ir/dialects/linalg/structured.h"

// A unit attribute of a linalg.generic on memrefs: no iteration writes an element that another reads, but through the
// same output. Ops that come from tensors have it, since they never see their own writes.
#define TC_INDEPENDENT "tile.independent"

// Builds the op of `shape`, whose body is not used. `inside` builds in the new body, which has its arguments only.
TcOp *tc_generic_build(const TcBuilder *builder, const TcStructured *shape, TcBuilder *inside);
// The same, with parallel loops and identity maps. Scalar inputs are the same at every point.
TcOp *tc_generic_build_map(const TcBuilder *builder, TcValueList inputs, TcValueList outputs, TcBuilder *inside);
void tc_generic_yield(const TcBuilder *inside, TcValueList values);
// A linalg.index for each of the first loops.
TcValueList tc_generic_indices(const TcBuilder *inside, int count);
// What the op's only output holds after it: its result, or the memref.
TcValue *tc_generic_outcome(const TcOp *op);
// Puts `value` in every element, and returns the outcome.
TcValue *tc_generic_fill(const TcBuilder *builder, TcValue *value, TcValue *output);

// The trip count of each loop.
TcValueList tc_generic_extents(const TcBuilder *builder, const TcOp *op, const TcStructured *structured);
// The linalg.index ops that ask about this op's loops.
TcOpList tc_generic_index_ops(TcArena *arena, const TcOp *op);

// Whether each result of the map is a different loop, and each loop is among them.
bool tc_generic_map_is_bijective(const TcAffineMap *map);
// Whether every element of an output is written, and its old value never read.
bool tc_generic_overwrites(const TcStructured *structured, int output);
