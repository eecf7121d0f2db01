#include "compiler/passes/dist/distributed.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_accesses_whole_remote_tile(op);
}

const TcProperty tc_property_remote_vectors = {"remote-vectors", "Each tile access to a window moves one short vector.",
                                               allows};
