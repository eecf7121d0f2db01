#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_op_is(op, TC_OP_SCF_FORALL) || op->results.count == 0;
}

const TcProperty tc_property_foralls_on_buffers = {
    .name = "foralls-on-buffers",
    .summary = "No scf.forall gives a tensor.",
    .allows = allows,
};
