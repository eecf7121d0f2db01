// What is known of a structured op before it runs.
#pragma once

#include "interpreter/step.h"
#include "ir/dialects/linalg/structured.h"

// How one axis of an operand is indexed. If it is linear, that is `line` walked over the loops.
typedef struct TcAxisPlan {
  const TcAffineExpr *index;
  bool is_linear;
  TcWalk line;
} TcAxisPlan;

typedef struct TcOperandPlan {
  const TcAxisPlan *axes;
  int rank;
  TcScalarType element;
  bool is_memref;
  bool is_read;
  bool is_covered; // Each axis has a loop of its own, so that every element is visited.
} TcOperandPlan;

typedef struct TcNestPlan {
  int loop_count;
  int input_count;
  int operand_count;
  const TcOperandPlan *operands;
  TcOperandAxis loop_sources[TC_MAX_LOOPS];
  bool can_span[TC_MAX_LOOPS];
  bool is_racy[TC_MAX_LOOPS]; // It is marked parallel, but all its points update one element.
  bool has_effects;
  bool has_vectors;
  bool is_linear;      // Each axis of each operand is.
  bool is_contraction; // As tc_contract defines it.
  bool is_packed_view; // It only copies its input, and its users take packed data.
} TcNestPlan;

// Gives a TcNestPlan.
const void *tc_prepare_loop_nest(const TcOp *op, TcArena *arena);
