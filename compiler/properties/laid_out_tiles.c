#include "compiler/build/tiles.h"
#include "compiler/passes/cuda/layouts.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    const TcValue *result = op->results.items[i];
    if (tc_is_tensor_tile(result) && tc_block_size(op) > 1 && tc_layout_of(result->type).bit_count == 0) return false;
  }
  return true;
}

const TcProperty tc_property_laid_out_tiles = {"laid-out-tiles",
                                               "Each tile that a block of threads shares has a layout.", allows};
