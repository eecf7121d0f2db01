// Lowers the collectives of host functions as those of kernels were, straight to the tile level.
//
//   dist.broadcast %w root %r    =>    notify, wait, and chunks of dist.tile_get and dist.tile_put
#include "compiler/passes/dist/collectives.h"
#include "compiler/passes/dist/distributed.h"
#include "compiler/passes/dist/staging.h"

static bool lower_host_collectives(TcPassRun *run, TcOp *root) {
  int64_t capacity = 0;
  if (!tc_staging_capacity(run, &capacity)) return false;
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_collective_domain(op)) return tc_op_unsupported(op, run->error, "needs a scope for its domain first");
    if (tc_is_tensor_collective(op) && tc_is_host_level(op)) tc_lower_tensor_collective(op);
    if (tc_op_is(op, TC_OP_DIST_ALLREDUCE) && tc_is_host_level(op)) tc_lower_allreduce(op, capacity);
  }
  tc_stage_transfers(run->scratch, root, capacity);
  return true;
}

const TcPass tc_pass_lower_host_collectives = {
    .name = "lower-host-collectives",
    .summary = "Lowers the collectives of host functions to signals and tile accesses of `capacity` bytes.",
    .needs = "scoped-domains plain-transfers linalg-on-buffers no-dist.get no-dist.put",
    .produces = "no-dist.barrier no-dist.broadcast no-dist.allgather no-dist.reduce_scatter",
    .invalidates = "remote-vectors explicit-contexts no-dist.tile_get no-dist.tile_put no-dist.remote_load fused-tiles "
                   "local-tiles",
    .creates = "arith memref scf tile",
    .options = TC_STAGING_OPTION,
    .run = lower_host_collectives,
};
