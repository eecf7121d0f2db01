// Chooses a layout for each tile of a function, so that few have to change it.
#pragma once

#include "compiler/passes/cuda/layouts.h"

typedef struct TcLayoutChoice TcLayoutChoice;

// The choice lives in the arena, and knows only the values that exist now.
const TcLayoutChoice *tc_choose_layouts(TcArena *arena, const TcOp *function);

// Whether a tile comes from constants, ranges and scalars alone. It has no layout: each user computes it in its own.
bool tc_is_recomputed(const TcLayoutChoice *choice, const TcValue *tile);
// The layout in which a result or a block argument is made.
TcLayout tc_defined_layout(const TcLayoutChoice *choice, const TcValue *tile);
// The layout in which an op needs a tile operand.
TcLayout tc_needed_layout(const TcLayoutChoice *choice, const TcOp *op, int operand);
