// Loops over the lanes of tiles, and the scalars and vectors that a fused tile has at one place in them.
#pragma once

#include "compiler/build/scratch.h"

#define TC_LANES_OPTION "lanes=0"

typedef struct TcLaneBuilder {
  TcBuilder builder;
  TcPassRun *run;
  int lanes; // In a vector.
  const TcOp *function;
  TcMap constants;     // Of that function, by their text.
  TcOpList prefetches; // Yet to be spread over a nest of loops: see prefetches.h.
} TcLaneBuilder;

// Replaces each op that `takes` accepts by what `lower` builds before it. The pass must declare TC_LANES_OPTION.
// `lower` replaces the uses of scalar results. The spills of tile results are erased along with the op.
bool tc_lower_to_lane_loops(TcPassRun *run, TcOp *root, bool (*takes)(const TcOp *op),
                            void (*lower)(TcLaneBuilder *lanes, TcOp *op));

// Scalars and vectors. Where an op has both kinds of operand, the scalars serve every lane.

const TcType *tc_register_type(TcContext *context, const TcType *element, int64_t count);
TcValue *tc_lane_constant(TcLaneBuilder *lanes, const TcType *type, int64_t bits);
TcValue *tc_lane_index(TcLaneBuilder *lanes, int64_t value);
TcValue *tc_lane_add(TcLaneBuilder *lanes, TcValue *index, int64_t amount);
TcValue *tc_lane_add_multiple(TcLaneBuilder *lanes, TcValue *sum, TcValue *index, int64_t factor);
// An op whose result has its operands' type.
TcValue *tc_lane_arithmetic(TcLaneBuilder *lanes, TcOpId id, TcValueList operands);
// A copy of an element-wise op, on other operands.
TcOp *tc_lane_apply(TcLaneBuilder *lanes, const TcOp *op, TcValueList operands);
// The value as a vector of `count` lanes, unless `count` is 1.
TcValue *tc_lane_spread(TcLaneBuilder *lanes, TcValue *value, int64_t count);

typedef struct TcCountedLoop {
  TcOp *op;
  TcValue *index;
  TcValueList carried;
} TcCountedLoop;

// From begin to end, the builder is inside the loop. The end gives the final values of those that the loop carries.
TcCountedLoop tc_lane_loop_begin(TcLaneBuilder *lanes, int64_t from, int64_t to, int64_t step, TcValueList initial);
TcValueList tc_lane_loop_end(TcLaneBuilder *lanes, const TcCountedLoop *loop, TcValueList next);

// A box of a tile.
typedef struct TcChunk {
  TcValue *index[TC_MAX_RANK];
  int64_t size[TC_MAX_RANK];
} TcChunk;

typedef void TcChunkVisitor(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject);

// Builds loops that cut the tile into boxes, in row-major order. `sizes` of 0 mean 1; boxes at an edge may be smaller.
// Along the lane axis, an edge is cut into powers of two.
void tc_for_each_chunk(TcLaneBuilder *lanes, const TcType *tile, const int64_t *sizes, TcChunkVisitor *visit,
                       const void *subject);

// `count` neighbouring lanes along one axis, which is -1 if `count` is 1.
typedef struct TcLaneRun {
  TcValue *index[TC_MAX_RANK];
  int axis;
  int64_t count;
} TcLaneRun;

// The chunk's first run along the axis, which may be -1.
TcLaneRun tc_run_of_chunk(const TcChunk *chunk, int axis);

// Computes lanes of a tile from the ops that it is fused of. The result is a scalar if they are all the same.
TcValue *tc_compute_lanes(TcLaneBuilder *lanes, TcValue *tile, const TcLaneRun *run);
// Does the part of a store or a scatter that covers the run. `value` stands for the lanes; if NULL, they are computed.
void tc_write_lanes(TcLaneBuilder *lanes, const TcOp *write, const TcLaneRun *run, TcValue *value);
// Whether tc_compute_lanes knows the op.
bool tc_computes_lanes_of(const TcOp *op);
