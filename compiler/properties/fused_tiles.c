#include "compiler/passes/support/scratch.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  bool reads = tc_op_is(op, "tile.load") || tc_op_is(op, "tile.gather");
  for (int i = 0; i < op->results.count; i++) {
    const TcValue *tile = op->results.items[i];
    if (!tc_is_tensor_tile(tile) || !tile->uses) continue;
    if (tc_makes_whole_tiles(op) && !tc_spill_of(tile)) return false;
    if (reads && !tc_is_scratch(tc_op_operand(op, "base")) && !tc_value_has_one_use(tile)) return false;
  }
  return true;
}

const TcProperty tc_property_fused_tiles = {
    "fused-tiles", "Each tile is either put in scratch at once, or may be computed lane by lane where it is used.",
    allows};
