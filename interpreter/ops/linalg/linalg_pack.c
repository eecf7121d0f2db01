// Packing a tensor into tiles, and unpacking it.
#include <inttypes.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/values/shapes.h"

// The plain tensor, padded to whole tiles, and a walk within that over the axes of the packed one.
typedef struct Tiling {
  TcShape padded;
  TcWalk walk;
} Tiling;

static bool read_tile_sizes(TcExec *exec, const TcStep *step, const TcData *packed, int64_t *by_axis) {
  TcIntList tiled = tc_op_ints(step->op, "inner_dims_pos");
  int rank = packed->rank - tiled.count;
  TcShape expected = tc_shape_of(packed);
  if (!tc_in_mixed(exec, step, "inner_tiles", "static_inner_tiles", expected.sizes + rank)) return false;
  for (int axis = 0; axis < rank; axis++) by_axis[axis] = 1;
  for (int i = 0; i < tiled.count; i++) {
    int64_t size = expected.sizes[rank + i];
    if (size <= 0) return tc_undefined(exec, TC_FINDING_SHAPE, -1, "has a tile of size %" PRId64, size);
    by_axis[tiled.items[i]] = size;
  }
  return tc_require_shape(exec, "a packed side", tc_shape_of(packed), expected);
}

static bool read_tiling(TcExec *exec, const TcStep *step, const TcData *plain, const TcData *packed, Tiling *tiling) {
  int64_t tiles[TC_MAX_RANK];
  if (!read_tile_sizes(exec, step, packed, tiles)) return false;
  TcIntList order = tc_op_ints(step->op, "outer_dims_perm");
  int64_t axes[TC_MAX_RANK];
  *tiling = (Tiling){.padded.rank = plain->rank};
  for (int outer = 0; outer < plain->rank; outer++) {
    int64_t axis = axes[outer] = order.count > 0 ? order.items[outer] : outer;
    tiling->padded.sizes[axis] = tc_multiply_add(packed->shape[outer], tiles[axis], 0);
    if (tiling->padded.sizes[axis] < plain->shape[axis])
      return tc_undefined(exec, TC_FINDING_SHAPE, -1, "has too few tiles for axis %" PRId64, axis);
  }
  TcWalk padded = tc_row_major(plain->rank, tiling->padded.sizes);
  for (int outer = 0; outer < plain->rank; outer++)
    tiling->walk.strides[outer] = tc_multiply_add(padded.strides[axes[outer]], tiles[axes[outer]], 0);
  TcIntList tiled = tc_op_ints(step->op, "inner_dims_pos");
  for (int i = 0; i < tiled.count; i++) tiling->walk.strides[plain->rank + i] = padded.strides[tiled.items[i]];
  return true;
}

static void copy_corner(TcData *to, const TcData *from, const TcData *smaller) {
  TcWalk to_walk = tc_row_major(to->rank, to->shape);
  TcWalk from_walk = tc_row_major(from->rank, from->shape);
  tc_copy_box(to, &to_walk, from, &from_walk, smaller->rank, smaller->shape);
}

static bool run_pack(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *dest = tc_in(exec, step, 1);
  const TcData *padding = tc_in_named(exec, step, "padding_value");
  Tiling tiling;
  if (!read_tiling(exec, step, source, dest, &tiling)) return false;
  if (!padding && source->count != dest->count)
    return tc_undefined(exec, TC_FINDING_SHAPE, -1, "has a partial tile and no padding value");
  TcData *padded = tc_data_create(exec, tiling.padded.rank, tiling.padded.sizes);
  if (!padded) return false;
  if (padding) tc_fill_lanes(padded, padding, 0);
  copy_corner(padded, source, source);
  TcData *packed = tc_data_walked(exec, padded, &tiling.walk, dest->rank, dest->shape);
  tc_data_release(padded);
  return tc_out_given(exec, step, 0, packed);
}

static bool run_unpack(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *dest = tc_in(exec, step, 1);
  Tiling tiling;
  if (!read_tiling(exec, step, dest, source, &tiling)) return false;
  TcData *padded = tc_data_create(exec, tiling.padded.rank, tiling.padded.sizes);
  TcData *out = padded ? tc_out_shaped(exec, step, 0, dest->rank, dest->shape) : NULL;
  if (out) {
    TcWalk in_order = tc_row_major(source->rank, source->shape);
    tc_copy_box(padded, &tiling.walk, source, &in_order, source->rank, source->shape);
    copy_corner(out, padded, out);
  }
  tc_data_release(padded);
  return out;
}

static const TcOpMeaning ops[] = {
    {TC_OP_LINALG_PACK, .run = run_pack},
    {TC_OP_LINALG_UNPACK, .run = run_unpack},
};

const TcOpTable tc_ops_linalg_pack = {ops, TC_COUNT(ops)};
