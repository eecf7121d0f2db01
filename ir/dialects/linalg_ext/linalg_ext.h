// The ops of torch-mlir's tm_tensor and IREE's iree_linalg_ext, which grew from one dialect. Their operands are
// tensors or memrefs: the group `inputs`, then `outputs`. On tensors there is a result for each output.
#pragma once

#include "ir/op.h"

// How the axes of a scatter's updates, or of a gather's output, go with its indices. The first `batch_rank` pick an
// index, and the rest are the last axes of the indexed operand.
typedef struct TcIndexing {
  int batch_rank;
  bool has_depth_axis; // The indices have a last axis, with an entry for each of `axes`.
  TcIntList axes;      // Of the indexed operand.
} TcIndexing;

TcIndexing tc_indexing_of(const TcOp *op);

// The operands of an attention. The mask and the scale may be absent, at -1.
typedef struct TcAttention {
  int loop_count;
  int scale;
  int mask;
  int output;
  unsigned key_loops;      // Bits for the loops that the softmax goes over.
  const TcAffineMap *maps; // For each operand. Each result is a loop.
} TcAttention;

enum { TC_QUERY, TC_KEY, TC_VALUE };

TcAttention tc_attention_of(TcArena *arena, const TcOp *op);
// A bit for each loop that the map uses.
unsigned tc_loops_of_map(const TcAffineMap *map);
