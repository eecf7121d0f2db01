// Sums of products over any linear indexing: matrix products, their batches, and convolutions.
#pragma once

#include "interpreter/step.h"

// At each point of the loops, in order: sum = sum + a * b, with two roundings to f32.
typedef struct TcContraction {
  int loop_count;
  const int64_t *sizes;
  const TcData *factors[2]; // With no poison. Each may be packed, as f32.
  TcData *sum;              // With no poison. Points that differ in a loop that moves it meet different elements.
  TcWalk factor_walks[2];   // Over the loops.
  TcWalk sum_walk;
} TcContraction;

bool tc_contract(TcExec *exec, const TcContraction *contraction);
