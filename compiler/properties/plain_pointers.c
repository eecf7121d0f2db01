#include "compiler/property.h"
#include "ir/dialects/triton/triton.h"

static bool any_is_block(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (tc_triton_block_type(values.items[i]->type)) return true;
  }
  return false;
}

static bool has_plain_pointers(const TcOp *op) {
  return !any_is_block(op->operands) && !any_is_block(op->results);
}

const TcProperty tc_property_plain_pointers = {
    .name = "plain-pointers",
    .summary = "No op takes or gives a block pointer or a tensor descriptor.",
    .allows = has_plain_pointers,
};
