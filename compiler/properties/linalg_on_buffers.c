#include "compiler/build/containers.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_op_in_dialect(op, TC_DIALECT_LINALG) || !tc_values_have_tensor(op->operands);
}

const TcProperty tc_property_linalg_on_buffers = {
    .name = "linalg-on-buffers",
    .summary = "No linalg op takes a tensor.",
    .allows = allows,
};
