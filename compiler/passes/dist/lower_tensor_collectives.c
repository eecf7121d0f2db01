// Rewrites broadcast, allgather, reduce_scatter and barrier with tensor-level get, put, notify and wait.
//
//   dist.broadcast %w root %r    =>    (notify and wait)
//                                      scf.if %rank != %r { dist.put (dist.get %w [0] from %r), %w [0] }
//                                      (notify and wait)
//
// Those of host functions are left for lower-host-collectives.
#include "compiler/pass.h"
#include "compiler/passes/dist/collectives.h"
#include "compiler/passes/dist/distributed.h"

static bool lower_tensor_collectives(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (tc_is_tensor_collective(op) && !tc_is_host_level(op)) tc_lower_tensor_collective(op);
  }
  return true;
}

const TcPass tc_pass_lower_tensor_collectives = {
    .name = "lower-tensor-collectives",
    .summary = "Rewrites broadcast, allgather, reduce_scatter and barrier with get, put, notify and wait.",
    .produces = "plain-transfers",
    .invalidates = "no-dist.get no-dist.put explicit-contexts fused-tiles local-tiles",
    .creates = "arith scf",
    .run = lower_tensor_collectives,
};
