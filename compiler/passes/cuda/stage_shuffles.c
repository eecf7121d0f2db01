// Like lower-tile-shuffles, but leaves transposes and most reshapes, which a layout can absorb.
//
//   %row = tile.slice %x [%i, 0]    =>    tile.store %x, %scratch strides [8, 1]
//                                         %row = tile.load %scratch[8 * %i] strides [8, 1]
#include "compiler/build/shuffles.h"
#include "compiler/passes/cuda/positions.h"

static bool needs_scratch(const TcOp *op) {
  if (tc_op_is(op, TC_OP_TILE_RESHAPE)) return !tc_reshape_keeps_positions(op);
  return !tc_op_is(op, TC_OP_TILE_TRANSPOSE) && tc_is_shuffle(op);
}

static bool stage_shuffles(TcPassRun *run, TcOp *root) {
  return tc_lower_shuffles(run, root, needs_scratch);
}

const TcPass tc_pass_stage_shuffles = {
    .name = "stage-shuffles",
    .summary = "Turns the shuffles that no layout can absorb into accesses to scratch buffers.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel",
    .produces = "no-tile.slice no-tile.insert no-tile.take",
    .invalidates = "placed-scratch ordered-accesses",
    .creates = "tile memref arith",
    .needs_module = true,
    .run = stage_shuffles,
};
