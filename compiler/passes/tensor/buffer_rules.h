// How each op on tensors becomes ops on memrefs. Control flow and calls need no rule.
#pragma once

#include "compiler/passes/tensor/buffers.h"

// Builds before the op, and binds its tensor results. Returns the op that holds its regions from now on, whose ops are
// converted next; or NULL. The op is then erased, unless it is the one returned.
typedef TcOp *TcBufferRule(TcBuffers *buffers, const TcBuilder *builder, TcOp *op);

// NULL if there is none.
TcBufferRule *tc_buffer_rule(const TcOp *op);
