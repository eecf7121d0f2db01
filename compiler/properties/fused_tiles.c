#include "compiler/build/scratch.h"
#include "compiler/build/tiles.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    const TcValue *tile = op->results.items[i];
    if (!tc_is_tensor_tile(tile) || !tile->uses) continue;
    if (tc_makes_whole_tiles(op) && !tc_spill_of(tile)) return false;
    if (tc_is_tile_read(op) && !tc_is_scratch(tc_op_operand(op, "base")) && !tc_value_has_one_use(tile)) return false;
  }
  return true;
}

const TcProperty tc_property_fused_tiles = {
    "fused-tiles", "Each tile is either put in scratch at once, or may be computed lane by lane where it is used.",
    allows};
