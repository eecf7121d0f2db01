// Puts a barrier between two accesses of a block that may touch the same bytes, if one of them writes. The ops of tile
// code happen one after another, and once threads share them only barriers keep that order.
//
//   tile.store %x, %scratch            tile.store %x, %scratch
//   %y = tile.load %scratch      =>    gpu.barrier
//                                      %y = tile.load %scratch
//
// An atomic or a volatile load may order this program against others, so it counts as writing all of global memory.
#include "compiler/pass.h"
#include "compiler/passes/cuda/hazards.h"

static bool insert_barriers(TcPassRun *run, TcOp *module) {
  tc_separate_hazards(run->scratch, module);
  return true;
}

const TcPass tc_pass_insert_barriers = {
    .name = "insert-barriers",
    .summary = "Separates the accesses of a block that could otherwise race between its threads.",
    .needs = "no-scf.parallel whole-blocks",
    .produces = "ordered-accesses",
    .creates = "gpu",
    .needs_module = true,
    .run = insert_barriers,
};
