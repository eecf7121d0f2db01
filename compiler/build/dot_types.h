// Giving a dot one element type. See compiler/passes/cpu/widen_dots.c.
#pragma once

#include "ir/builder.h"

// Whether the op is a dot with tf32, with several element types, or with floats narrower than f32.
bool tc_dot_needs_widening(const TcOp *op);
// Gives what replaces such a dot.
TcValue *tc_build_widened_dot(const TcBuilder *builder, const TcOp *op);
