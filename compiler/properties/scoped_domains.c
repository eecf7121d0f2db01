#include "compiler/passes/dist/distributed.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_collective_domain(op);
}

const TcProperty tc_property_scoped_domains = {"scoped-domains", "No collective names a domain.", allows};
