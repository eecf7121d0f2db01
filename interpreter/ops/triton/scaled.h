// Narrow floats that are packed into bytes, with a scale for each group of them.
#pragma once

#include "interpreter/step.h"

// Gives `to` one float for each of its lanes, from those packed in `from` along the axis, low bits first.
void tc_unpack_floats(const TcData *from, TcScalarType type, const TcFloatFormat *format, int axis, TcData *to);

typedef struct TcScaledOperand {
  const TcData *packed;
  TcScalarType type; // Of `packed`.
  const TcFloatFormat *format;
  bool packs_depth;        // Else two e2m1 floats of a byte are of neighbouring rows or columns.
  const TcData *scales;    // [..., rows or columns, groups]. May be NULL.
  TcScalarType scale_type; // Integers are e8m0.
} TcScaledOperand;

// Adds the product of the two to `sum`, as tc_dot does. The step's plan is what tc_prepare_scaling gave.
bool tc_scaled_dot(TcExec *exec, const TcScaledOperand operands[2], TcScalarType result, TcData *sum);
const void *tc_prepare_scaling(const TcOp *op, TcArena *arena);
