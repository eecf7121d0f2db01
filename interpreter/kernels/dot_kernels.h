// The arithmetic of one matrix product, on bare row-major lanes. Each function adds a * b to `sum`.
#pragma once

#include "interpreter/values/data.h"

typedef struct TcDotSizes {
  int64_t rows;
  int64_t columns;
  int64_t depth;
} TcDotSizes;

void tc_dot_integers(int width, TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum);
// The plain definition.
void tc_dot_floats(const TcFloatFormat *format, TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum);

// The same bits as tc_dot_floats gives in f32, for operands that f32 holds, many times faster.
void tc_dot_f32(TcDotSizes sizes, const TcLane *a, const TcLane *b, TcLane *sum, float *scratch);
// How many floats of scratch that needs.
int64_t tc_dot_scratch_count(TcDotSizes sizes);
