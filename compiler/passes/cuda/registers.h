// What one thread holds of a tile: a vector with a lane for each of tc_register_bits's positions, in rising order.
#pragma once

#include "compiler/build/vectors.h"
#include "compiler/conversion.h"
#include "compiler/passes/cuda/layouts.h"

// Any other type stays as it is.
const TcType *tc_registers_type(TcContext *context, const TcType *type);
const TcType *tc_row_type(TcContext *context, const TcType *element, int64_t count);
// The positions of a tile that a thread's registers hold, beside what its id adds.
TcIntList tc_register_positions(const TcBuilder *builder, const TcType *tile);

// Vectors.

TcValue *tc_row_constant(const TcBuilder *builder, TcIntList indices);
// A vector of `count` copies of a scalar. A vector stays as it is.
TcValue *tc_row_spread(const TcBuilder *builder, TcValue *value, int64_t count);
TcValue *tc_row_lane(const TcBuilder *builder, TcValue *row, int64_t lane);
TcValue *tc_row_of(const TcBuilder *builder, TcValueList lanes);
TcValue *tc_row_pick(const TcBuilder *builder, TcValue *row, TcIntList lanes);
TcValue *tc_row_part(const TcBuilder *builder, TcValue *row, int64_t first, int64_t count);
// Of a power of two of vectors of one type.
TcValue *tc_row_join(const TcBuilder *builder, TcValueList rows);
// An op on a vector and a scalar or a vector.
TcValue *tc_row_apply(const TcBuilder *builder, TcOpId id, TcValue *row, TcValue *other);
TcValue *tc_row_is_below(const TcBuilder *builder, TcValue *row, TcValue *bound);
// `a` and `b`, where `b` may be poison if `a` is false. Either may be NULL, for true.
TcValue *tc_and_then(const TcBuilder *builder, TcValue *a, TcValue *b);

// Registers.

// Those that hold the positions, out of registers that cover `bits`.
TcValue *tc_registers_at(const TcBuilder *builder, TcValue *registers, int64_t bits, TcIntList positions);
// Those of the map's target that go with positions of its source.
TcValue *tc_mapped_registers(const TcBuilder *builder, TcValue *registers, const TcLaneMap *map, TcIntList positions);
// A tile's registers, out of a vector whose lanes hold the positions.
TcValue *tc_sort_registers(const TcBuilder *builder, TcValue *row, const TcType *tile, TcIntList positions);

// Threads.

// The thread's id with all but these bits cleared.
TcValue *tc_thread_bits(const TcBuilder *builder, int64_t bits);
// Whether those bits are all 0; NULL if there are none.
TcValue *tc_thread_lacks_bits(const TcBuilder *builder, int64_t bits);
// Whether this is the first of the threads that hold the same lanes of a tile or a scalar; NULL if each is alone.
TcValue *tc_thread_is_owner(const TcBuilder *builder, const TcType *type);
// The coordinates along an axis, which may lie in its padding.
TcValue *tc_padded_coordinates(const TcBuilder *builder, const TcType *tile, int axis, TcIntList positions);
// The coordinates of the lanes that the positions hold.
TcValue *tc_lane_coordinates(const TcBuilder *builder, const TcType *tile, int axis, TcIntList positions);

// The rules of map-to-threads.

bool tc_map_access(TcRewriter *rewriter, TcOp *op);
bool tc_map_atomic(TcRewriter *rewriter, TcOp *op);
bool tc_map_reduce(TcRewriter *rewriter, TcOp *op);
bool tc_map_scan(TcRewriter *rewriter, TcOp *op);
bool tc_map_dot(TcRewriter *rewriter, TcOp *op);

// Puts an op on scalars under a condition, which may be NULL. Gives its result, if any, which is otherwise poison.
TcValue *tc_guard(TcOp *op, TcValue *condition);
