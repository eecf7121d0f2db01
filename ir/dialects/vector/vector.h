// What the attributes of vector ops say, for verified ops.
#pragma once

#include "ir/op.h"

enum { TC_BROADCAST = -1 };

// A vector.transfer_read or vector.transfer_write.
typedef struct TcTransfer {
  const TcType *vector;
  // The leading dimensions of the vector, along which it moves. Any others are those of the base's own element.
  int rank;
  int dimensions[TC_MAX_RANK];      // For each, the dimension of the base, or TC_BROADCAST.
  int mask_dimensions[TC_MAX_RANK]; // Likewise of the mask, whose dimensions stand in the base's order.
  bool in_bounds[TC_MAX_RANK];
} TcTransfer;

TcTransfer tc_vector_transfer(const TcOp *op);

// The iteration space of a vector.contract.
typedef struct TcContraction {
  int rank;
  int64_t sizes[TC_MAX_RANK];
  bool is_reduction[TC_MAX_RANK];
  int dimensions[3][TC_MAX_RANK]; // For each dimension of lhs, rhs and acc, the one of the iteration space.
} TcContraction;

TcContraction tc_vector_contraction(const TcOp *op);

// The arith op that the attribute `kind` stands for, given the type of the first result. NULL if there is none.
TcOpId tc_vector_combiner(const TcOp *op);
// What a vector.print writes after any value.
const char *tc_vector_print_ending(const TcOp *op);
// The shape that a vector.mask around the op must have. False if the op cannot be masked.
bool tc_vector_mask_shape(const TcOp *op, int *rank, int64_t *shape);
