#include "compiler/property.h"
#include "ir/dialects/tile/tile_ops.h"

static bool allows(const TcOp *op) {
  bool hands_on = tc_op_in_dialect(op, TC_DIALECT_SCF) || tc_op_in_dialect(op, TC_DIALECT_CF) ||
                  tc_op_in_dialect(op, TC_DIALECT_FUNC);
  for (int i = 0; hands_on && i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    if (type->kind == TC_TYPE_TENSOR && tc_type_is_tile(type)) return false;
  }
  return true;
}

const TcProperty tc_property_local_tiles = {"local-tiles", "No loop, branch or call hands on a tile.", allows};
