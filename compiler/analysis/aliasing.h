// Which memrefs may be views of one buffer.
#pragma once

#include "ir/op.h"

// False only if each element of the memref has an address of its own.
bool tc_may_overlap_itself(TcValue *memref);
// False only if the two cannot share an element at a point where both are in scope.
bool tc_may_alias(TcArena *arena, TcValue *a, TcValue *b);

// Whether a linalg.generic has the attribute TC_INDEPENDENT, or can be shown to deserve it.
bool tc_is_independent(TcArena *arena, const TcOp *op);
