// Rewrites tensor-level get and put with a staging tile in vector memory. support/staging.h flattens the box to rows
// and columns, and cuts it into chunks that fit.
//
//   %t = dist.get %w [0, 0] from %p    =>    scf.for %i step 4096 {
//                                              %s = dist.tile_get %w[%i] ... from %p into %staging
//                                              tile.store %s, %buffer[%i] ...
//                                            }
#include "compiler/passes/dist/staging.h"

static bool stage_transfers(TcPassRun *run, TcOp *root) {
  int64_t capacity = 0;
  if (!tc_staging_capacity(run, &capacity)) return false;
  tc_stage_transfers(run->scratch, root, capacity);
  return true;
}

const TcPass tc_pass_stage_transfers = {
    .name = "stage-transfers",
    .summary = "Rewrites get and put with tile gets and puts, through a staging tile of `capacity` bytes.",
    .needs = "plain-transfers linalg-on-buffers",
    .produces = "no-dist.get no-dist.put",
    .invalidates = "remote-vectors no-dist.tile_get no-dist.tile_put fused-tiles",
    .creates = "arith memref scf tile",
    .options = TC_STAGING_OPTION,
    .run = stage_transfers,
};
