// Arithmetic on the positions of a tile's lanes (see tile_layout.h), and how ops relate the positions of two tiles.
#pragma once

#include "ir/dialects/tile/tile_layout.h"
#include "ir/op.h"

// The low bits of a thread's id, which name it within its warp.
enum { TC_LANE_BITS = 5 };

// The position of a coordinate along an axis. Its bits beyond the axis's are dropped.
int64_t tc_position(const TcType *tile, int axis, int64_t coordinate);
int64_t tc_coordinate(const TcType *tile, int axis, int64_t position);
// The axis that a step runs along; -1 for a step of 0.
int tc_axis_of_step(const TcType *tile, int64_t step);
// Whether the size along the axis is not a power of two. The positions beyond it repeat the first lanes.
bool tc_is_padded(const TcType *tile, int axis);

// All the positions that these bits can make, in rising order.
TcIntList tc_positions_in(TcArena *arena, int64_t bits);
// Where in that list a position stands. Its other bits are ignored.
int64_t tc_rank_in(int64_t bits, int64_t position);

bool tc_layouts_equal(const TcLayout *a, const TcLayout *b);
// The bits of a position that tell warps apart.
int64_t tc_warp_bits(const TcLayout *layout);
// The axis along which neighbouring threads differ; -1 if a warp's threads all hold the same lanes.
int tc_fastest_axis(const TcType *tile, const TcLayout *layout);
// Whether several threads, or several registers of one, hold the same lane.
bool tc_has_copies(const TcType *type, int thread_count);

// For each lane of one tile, the lane of another that goes with it.
typedef struct TcLaneMap {
  const TcType *from;
  const TcType *to;
  bool keeps_positions;
  int axes[TC_MAX_RANK]; // Otherwise: the axis of `to` for each of `from`, or -1.
} TcLaneMap;

// Of tiles of one rank. The second may have size 1 along any axis.
TcLaneMap tc_same_axes(const TcType *from, const TcType *to);
TcLaneMap tc_without_axis(const TcType *from, const TcType *to, int axis);
// From the lanes that an op works on, which are of type `from`, to those of a tile operand. Not for a dot's factors.
TcLaneMap tc_operand_map(const TcOp *op, const TcType *from, int operand);
// The map must be one to one.
TcLaneMap tc_inverse_map(const TcLaneMap *map);

int64_t tc_map_position(const TcLaneMap *map, int64_t position);
// The layout of `to` in which each thread holds what goes with its lanes of `from`.
TcLayout tc_map_layout(const TcLaneMap *map, const TcLayout *layout);

// Whether each lane has the same position before and after a tile.reshape.
bool tc_reshape_keeps_positions(const TcOp *reshape);
// Whether a broadcast, a reshape or a transpose of a tile needs more than each thread's own registers.
bool tc_moves_between_threads(const TcOp *view);
