// Which ops a pass made, as far as the two texts show.
#pragma once

#include "ir/op.h"

// Of the op's name and attributes, and those of the ops that make its operands. Types and names of values play no part.
uint64_t tc_structure_hash(const TcOp *op);

// The outermost ops that never ran, in functions that did. `reached` is by op id.
TcOpList tc_unreached_ops(TcArena *arena, const TcOp *module, const bool *reached);
// Those, and the ops within them, that the earlier version does not have.
TcOpList tc_unreached_new_ops(TcArena *arena, const TcOp *module, const bool *reached, const TcOp *earlier);

int tc_count_ops(const TcOp *module, bool (*test)(const TcOp *op));
