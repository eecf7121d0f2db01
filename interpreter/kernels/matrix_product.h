// The arithmetic of a contraction, on matrices that tables of offsets pick out of their tensors.
#pragma once

#include "interpreter/step.h"

enum { TC_FEWEST_SHARED_PRODUCTS = 1 << 17 };

// Element (line, k) of a factor is at lines[line] + terms[k], among lanes or else among bytes that hold f32.
typedef struct TcFactor {
  const TcLane *lanes;
  const uint8_t *bytes;
  const int64_t *lines;
  const int64_t *terms;
  int64_t line_count;
  const int64_t *sum_offsets; // For each line. Those of the two factors add up to the place of a sum.
  double *sizes;              // If not NULL, gets the root of the mean square of each line, from a sample of its terms.
} TcFactor;

typedef struct TcMatrixProduct {
  TcFactor rows;
  TcFactor columns;
  int64_t depth;
  TcLane *sums;
} TcMatrixProduct;

// Each sum takes its products in order of k, and rounds both the product and the sum. Vectors and threads go across
// sums, so the bits depend on neither. With no `exec`, it keeps to the calling thread.
void tc_multiply_matrices(const TcExec *exec, const TcMatrixProduct *product);
