// Sines and cosines as a range reduction and two polynomials, in f64 and with no branch.
//
//   x * 2/pi = quadrant + r, with |r| <= 1/2
//   y = one of sin(r pi/2), cos(r pi/2) and their negations
#pragma once

#include "ir/builder.h"

// The value of a tile.sin or a tile.cos. For f32 and narrower formats the error is below 0.501 ULP over the whole
// range. f64 goes to math.sin and math.cos.
TcValue *tc_build_sine_or_cosine(const TcBuilder *builder, const TcOp *op);
