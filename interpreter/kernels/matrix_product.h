// The arithmetic of a contraction, on matrices that tables of offsets pick out of their tensors.
#pragma once

#include "interpreter/step.h"

// Element (line, k) of a factor is at lines[line] + terms[k], among lanes or else among bytes that hold f32.
typedef struct TcFactor {
  const TcLane *lanes;
  const uint8_t *bytes;
  const int64_t *lines;
  const int64_t *terms;
  int64_t line_count;
  const int64_t *sum_offsets; // For each line. Those of the two factors add up to the place of a sum.
} TcFactor;

typedef struct TcMatrixProduct {
  TcFactor rows;
  TcFactor columns;
  int64_t depth;
  TcLane *sums;
} TcMatrixProduct;

static inline float tc_factor_at(const TcFactor *factor, int64_t offset) {
  if (factor->lanes) return (float)factor->lanes[offset].real;
  float value;
  memcpy(&value, factor->bytes + offset * (int64_t)sizeof value, sizeof value);
  return value;
}

// Each sum takes its products in order of k, and rounds both the product and the sum. Vectors and threads go across
// sums, so the bits depend on neither.
void tc_multiply_matrices(const TcExec *exec, const TcMatrixProduct *product);
