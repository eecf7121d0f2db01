#include "compiler/passes/dist/distributed.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_lacks_context(op);
}

const TcProperty tc_property_explicit_contexts = {"explicit-contexts", "Each access to a window names its context.",
                                                  allows};
