#include "compiler/property.h"

static bool allows(const TcOp *op) {
  return !tc_op_is(op, TC_OP_TILE_SHARED);
}

const TcProperty tc_property_whole_blocks = {
    "whole-blocks", "Scratch belongs to tile code, and is not yet shared among threads.", allows};
