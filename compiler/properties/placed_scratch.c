#include "compiler/passes/cuda/blocks.h"
#include "compiler/property.h"

static bool holds_views(const TcOp *allocation) {
  return tc_is_shared_view(tc_op_result(allocation)->uses->user);
}

static bool allows(const TcOp *op) {
  return !tc_is_scratch_allocation(op) || !tc_op_result(op)->uses || tc_block_size(op) == 1 || holds_views(op);
}

const TcProperty tc_property_placed_scratch = {
    "placed-scratch", "The scratch buffers of a block lie in its one buffer of shared memory.", allows};
