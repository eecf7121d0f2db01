// Tiles and Triton's blocks have tensor types too, so the passes on whole tensors first ask what a program is.
#pragma once

#include "ir/op.h"

// The ops within the root, in the order of tc_op_collect. Empty if its module has a Triton op, or a tile op on tensors.
TcOpList tc_tensor_level_ops(TcArena *arena, const TcOp *root);
