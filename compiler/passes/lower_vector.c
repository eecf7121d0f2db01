// Turns vector ops into tile ops on the same vectors, of any rank.
//
//   %v = vector.transfer_read %m[%i], %pad    =>    %left = arith.subi %size, %i
//                                                   %v = tile.load %m[%i] strides [1] valid [%left] fill %pad
#include "compiler/passes/support/vectors.h"

static bool lower_vector(TcPassRun *run, TcOp *root) {
  return tc_lower_vector_memory(run, root) && tc_lower_vector_math(run, root) && tc_lower_vector_shapes(run, root);
}

const TcPass tc_pass_lower_vector = {
    .name = "lower-vector",
    .summary = "Turns vector ops on vectors and memrefs into tile ops, and drops vector.print.",
    .produces = "no-vector",
    .creates = "arith math memref tile",
    .run = lower_vector,
};
