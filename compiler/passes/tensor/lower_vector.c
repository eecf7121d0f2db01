// Turns vector ops into tile ops on the same vectors, of any rank.
//
//   %v = vector.transfer_read %m[%i], %pad    =>    %left = arith.subi %size, %i
//                                                   %v = tile.load %m[%i] strides [1] valid [%left] fill %pad
#include "compiler/build/combiners.h"
#include "compiler/build/tile_properties.h"
#include "compiler/build/vectors.h"

static bool check_elements(const TcOp *op, TcValueList values, TcError *error) {
  for (int i = 0; i < values.count; i++) {
    const TcType *type = values.items[i]->type;
    if (type->kind == TC_TYPE_VECTOR && !tc_has_constants(type))
      return tc_op_unsupported(op, error, "cannot be compiled for %s", type->spelling);
  }
  return true;
}

static bool lower_vector(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (!tc_op_in_dialect(op, TC_DIALECT_VECTOR)) continue;
    if (!check_elements(op, op->operands, run->error) || !check_elements(op, op->results, run->error)) return false;
  }
  return tc_lower_vector_elements(run, root) && tc_lower_vector_memory(run, root) && tc_lower_vector_math(run, root) &&
         tc_lower_vector_shapes(run, root);
}

const TcPass tc_pass_lower_vector = {
    .name = "lower-vector",
    .summary = "Turns vector ops on vectors and memrefs into tile ops.",
    .produces = "no-vector",
    .invalidates = TC_LOWERED_TILE_PROPERTIES,
    .creates = "arith math memref tile",
    .run = lower_vector,
};
