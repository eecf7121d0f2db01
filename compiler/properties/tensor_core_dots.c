#include "compiler/passes/cuda/layouts.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_is_plain_dot(op);
}

const TcProperty tc_property_tensor_core_dots = {"tensor-core-dots", "Tensor cores can take each dot.", allows};
