// What the attributes of affine ops say, for verified ops.
#pragma once

#include "ir/op.h"

// Some results of a map, whose dimensions and symbols are operands of the op. A lower bound is the largest of them,
// and an upper bound the smallest.
typedef struct TcAffineBound {
  const TcAffineMap *map;
  TcRange results;
  int first_operand;
} TcAffineBound;

typedef struct TcAffineLoop {
  TcAffineBound lower;
  TcAffineBound upper;
  int64_t step;
} TcAffineLoop;

// The loop of an affine.for, or one of those of an affine.parallel.
TcAffineLoop tc_affine_loop(const TcOp *op, int dimension);

typedef struct TcAffineReduction {
  const char *kind;
  TcOpId combiner; // An arith op.
  bool is_float;
} TcAffineReduction;

// How an affine.parallel makes one of its results.
const TcAffineReduction *tc_affine_reduction(const TcOp *op, int result);
