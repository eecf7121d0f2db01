// How the lanes of a tile of integers or pointers relate to each other: the analysis behind strided accesses.
//
// It builds the scalars that it needs right after the ops that they describe, so that they are valid wherever those
// ops' results are. The caller erases those that end up unused.
#pragma once

#include "ir/builder.h"

// A set of dimensions, one bit for each.
typedef unsigned TcDimensions;

// How much a value grows from one lane to the next along a dimension.
typedef struct TcStride {
  TcValue *step;       // A scalar of the lanes' type; for pointers, an index that counts elements. NULL if irregular.
  const TcOp *blocker; // The op that makes it irregular; NULL for an argument.
  TcValue *guard;      // If not NULL, the step holds only when this i1 is true.
  // A narrower integer on the way was not proven never to wrap from one lane to the next. If one does, the step is
  // wrong by 2^32 or more.
  bool may_wrap;
} TcStride;

typedef struct TcLanes {
  TcContext *context;
  int first_built; // The ops that the analysis builds have ids from this on.
  TcArena *arena;
  TcMap strides;
  TcMap anchors;
  int depth;
} TcLanes;

TcLanes tc_lanes_create(TcContext *context, TcArena *arena);
void tc_lanes_free(TcLanes *lanes);

TcStride tc_lane_stride(TcLanes *lanes, TcValue *value, int dimension);
// Whether the lanes are equal along the dimension, whatever happens at run time.
bool tc_lanes_repeat(TcLanes *lanes, TcValue *value, int dimension);
// The scalar that all lanes equal; NULL if they may differ.
TcValue *tc_lanes_uniform(TcLanes *lanes, TcValue *value);
// Whether no lane wraps around, counting up from the first by steps that are constants.
bool tc_lanes_never_wrap(TcLanes *lanes, TcValue *value, bool is_signed);

// The lanes whose index is 0 in each of the dimensions, which get size 1. A scalar if that leaves one lane.
TcValue *tc_lanes_anchor(TcLanes *lanes, TcValue *value, TcDimensions dimensions);
// The first lane.
TcValue *tc_lanes_first(TcLanes *lanes, TcValue *value);

// Whether the op only repeats or reorders dimensions, or adds or drops some of size 1.
bool tc_is_dimension_view(const TcOp *op);
// The dimension of such an op's source that a dimension of its result runs along; -1 if none.
int tc_view_source_dimension(const TcOp *view, int dimension);

// For the analysis's own files.
enum { TC_MAX_LANE_DEPTH = 400 };
TcSpan tc_lanes_key(TcLanes *lanes, const TcValue *value, unsigned detail);
// Stands after the value's definition, and after all that the analysis has built there.
TcBuilder tc_lanes_builder(const TcLanes *lanes, const TcValue *value);
