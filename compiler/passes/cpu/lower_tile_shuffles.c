// Moves lanes by writing a tile to scratch and reading it back with other strides.
//
//   %t = tile.transpose %x [1, 0]   =>   tile.store %x, %scratch strides [8, 1]
//                                        %t = tile.load %scratch strides [1, 8]
//
// Constants whose lanes differ become globals.
#include "compiler/build/shuffles.h"

static bool lower_tile_shuffles(TcPassRun *run, TcOp *root) {
  return tc_lower_shuffles(run, root, tc_is_shuffle);
}

const TcPass tc_pass_lower_tile_shuffles = {
    .name = "lower-tile-shuffles",
    .summary = "Turns transposes, slices and other shuffles into strided accesses to scratch buffers.",
    .needs = "no-tt no-linalg no-vector local-tiles",
    .produces = "no-tile.transpose no-tile.slice no-tile.insert no-tile.take",
    .invalidates = "fused-tiles",
    .creates = "tile memref arith",
    .needs_module = true,
    .run = lower_tile_shuffles,
};
