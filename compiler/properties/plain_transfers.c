#include "compiler/passes/dist/distributed.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_is_tensor_collective(op) || tc_is_host_level(op);
}

const TcProperty tc_property_plain_transfers = {"plain-transfers",
                                                "Outside host functions, no collective but allreduce is left.", allows};
