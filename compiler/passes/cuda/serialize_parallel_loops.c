// Turns each parallel loop into a nest of loops that run in row-major order.
//
//   scf.parallel (%i, %j) = ... { ... }    =>    scf.for %i = ... { scf.for %j = ... { ... } }
#include "compiler/build/parallel_loops.h"
#include "compiler/pass.h"

static bool serialize_parallel_loops(TcPassRun *run, TcOp *root) {
  tc_serialize_parallel_loops(run->scratch, root);
  return true;
}

const TcPass tc_pass_serialize_parallel_loops = {
    .name = "serialize-parallel-loops",
    .summary = "Turns each scf.parallel into a nest of scf.for.",
    .produces = "no-scf.parallel outlined-parallel-loops",
    .creates = "arith",
    .run = serialize_parallel_loops,
};
