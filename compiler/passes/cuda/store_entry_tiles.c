// Makes each function that nothing calls take and give memrefs in place of tiles, as compiled code must. Vectors become
// tensors, which leaves vectors for the registers of a thread.
//
//   func.func @main(%v: vector<8xf32>)    =>    func.func @main(%m: memref<8xf32>) { %v = tile.load %m strides [1]
#include "compiler/build/tile_signatures.h"
#include "compiler/passes/cuda/blocks.h"
#include "ir/dialects/tile/threads.h"

static bool store_entry_tiles(TcPassRun *run, TcOp *module) {
  TcOpList functions = tc_functions_in(run->scratch, module);
  for (int i = 0; i < functions.count; i++) {
    TcOp *function = functions.items[i];
    if (tc_function_threads(function) > 0) continue;
    if (!tc_turn_vectors_into_tensors(run, function)) return false;
    if (tc_is_called(run->scratch, function)) continue;
    tc_take_tiles_as_memrefs(function);
    TC_EACH_BLOCK (block, function->regions.items[0]) {
      if (tc_op_is(block->last, TC_OP_FUNC_RETURN)) tc_send_as_memrefs(block->last);
    }
  }
  return true;
}

const TcPass tc_pass_store_entry_tiles = {
    .name = "store-entry-tiles",
    .summary = "Hands tiles to and from entry functions through memory, and turns vectors into tensors.",
    .needs = "no-tt no-linalg no-vector",
    .creates = "tile memref",
    .needs_module = true,
    .run = store_entry_tiles,
};
