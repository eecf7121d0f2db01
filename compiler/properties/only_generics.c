#include "compiler/property.h"
#include "ir/dialects/linalg/structured.h"

static bool allows(const TcOp *op) {
  return !tc_is_structured(op) || tc_op_is(op, TC_OP_LINALG_GENERIC);
}

const TcProperty tc_property_only_generics = {
    .name = "only-generics",
    .summary = "Every structured linalg op is a linalg.generic.",
    .allows = allows,
};
