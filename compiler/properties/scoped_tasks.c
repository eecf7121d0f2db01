#include "compiler/passes/dist/distributed.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_lacks_runtime_scope(op);
}

const TcProperty tc_property_scoped_tasks = {"scoped-tasks", "Each submit stands in a runtime scope.", allows};
