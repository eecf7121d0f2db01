// The layouts that suit each kind of op.
#pragma once

#include "compiler/passes/cuda/blocks.h"
#include "compiler/passes/cuda/positions.h"

// Whether the layouts of an op's tiles follow from one of them. Calls and branches use the default layout instead.
bool tc_works_on_lanes(const TcOp *op);
// The type of that tile.
const TcType *tc_worked_type(const TcOp *op);

// For a tile of which nothing is known but its type.
TcLayout tc_default_layout(const TcType *tile, int thread_count);

// The axis along which an access is contiguous, or may be at run time; -1 if there is none.
int tc_contiguous_axis(const TcOp *access);
// The most lanes along that axis that one instruction could move.
int64_t tc_widest_access(const TcType *tile, int axis);
// Neighbouring threads touch neighbouring addresses, each as many as one instruction moves.
TcLayout tc_access_layout(const TcOp *access);

// Each thread holds lanes that follow those of the thread before it.
TcLayout tc_ordered_layout(const TcType *tile, int thread_count);

// Whether a tile.dot has types that tensor cores take, and whole warps to run on.
bool tc_uses_tensor_cores(const TcOp *dot);
// Whether the op is a dot that does not.
bool tc_is_plain_dot(const TcOp *op);
// Sets the steps within a warp: four threads share a line along one axis, each with `run` neighbours, and eight such
// lines lie across.
void tc_place_fragment(TcLayout *layout, const TcType *tile, int along, int64_t run, int across);
// Of the accumulator. With `keeps_rows`, each row stays within a warp, as suits a reduction or a next dot.
TcLayout tc_dot_layout(const TcOp *dot, bool keeps_rows);
// From the accumulator's lanes to those of a factor, at the start of the summed axis.
TcLaneMap tc_factor_map(const TcOp *dot, int factor);
// Where tensor cores want a factor, for an accumulator in that layout.
TcLayout tc_factor_layout(const TcOp *dot, int factor, const TcLayout *accumulator);

// Whether the op is such a change as the next function builds, and moves lanes between threads.
bool tc_changes_layout(const TcOp *op);
// A tile.reshape that changes only the layout; the tile itself if it has that layout.
TcValue *tc_build_layout_change(const TcBuilder *builder, TcValue *tile, const TcLayout *layout);
// The type with size 1 along an axis, in the layout from which it broadcasts.
const TcType *tc_collapsed_type(TcContext *context, const TcType *tile, int axis);
// The map's target, in the layout that goes with that of its source.
const TcType *tc_mapped_type(TcContext *context, TcLaneMap map);
