#include "compiler/passes/cuda/layouts.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_changes_layout(op);
}

const TcProperty tc_property_staged_exchanges = {"staged-exchanges", "No op moves a tile's lanes between threads.",
                                                 allows};
