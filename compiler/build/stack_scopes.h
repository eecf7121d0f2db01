// A function, a memref.alloca_scope and an iteration of scf.for free their stack buffers when they end.
#pragma once

#include "ir/op.h"

// Whether a memref.alloca lies within the op.
bool tc_holds_stack_buffer(TcArena *arena, const TcOp *op);
// Whether the stack could grow without end if the body of such a scope stood in the place of an op.
bool tc_needs_own_stack(TcArena *arena, const TcOp *scope, const TcOp *place);
