// Deciding how a linalg.generic on memrefs is cut into tiles.
#pragma once

#include "ir/dialects/linalg/structured.h"

typedef enum TcTilingKind {
  TC_TILING_LANES,  // Tiles span loops of the outputs. Any other loop takes one step at a time, in order.
  TC_TILING_DOT,    // The body is `output + lhs * rhs`, and the folded loop is the sum of a tile.dot.
  TC_TILING_REDUCE, // The body combines each output with a term, and the folded loop is the axis of a tile.reduce.
} TcTilingKind;

typedef struct TcTilingPlan {
  TcOp *op;
  TcStructured generic;
  TcTilingKind kind;
  unsigned output_loops; // A bit for each loop that indexes the outputs.
  int64_t axes[2];       // The loops that the tiles of the outputs span.
  int axis_count;
  int folded_loop;
  TcValue *factors[2];           // Of a dot: the first does not vary along axes[1], nor the second along axes[0].
  int64_t extents[TC_MAX_LOOPS]; // TC_DYNAMIC where unknown.
  int64_t sizes[TC_MAX_LOOPS];   // Of the tiles; 1 for a loop that they do not span.
} TcTilingPlan;

typedef struct TcTilingLimits {
  int64_t capacity;  // The bytes that all the values of the body may take together.
  int64_t row_lanes; // The most of a row that a tile takes, unless it is a dot's.
} TcTilingLimits;

// Returns NULL, or why the op cannot be tiled.
const char *tc_tiling_plan(TcArena *arena, TcOp *op, TcTilingLimits limits, TcTilingPlan *plan);

// The op that combines an output with a term, in a dot or a reduction; and that term.
const TcOp *tc_tiling_combiner(const TcTilingPlan *plan, int output);
TcValue *tc_tiling_term(const TcTilingPlan *plan, int output);
// The constant that a combiner leaves the other operand unchanged by. NULL if it is no combiner that may be reordered.
const TcAttr *tc_tiling_neutral(const TcOp *combiner);
