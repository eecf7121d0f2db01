// Turns each write of a tile into loops over vectors, with the whole fused chain inside them.
//
//   %y = arith.addf %a, %b : tensor<512xf32>        scf.for %i = 0 to 512 step 16 {
//   tile.store %y, %p strides [1]              =>     ... %y = arith.addf %a, %b : vector<16xf32>
//                                                     tile.store %y, %p[%i] strides [1] }
//
// Atomics go one lane at a time.
#include "compiler/build/tiles.h"
#include "compiler/passes/cpu/lane_loops.h"

static void write_chunk(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const TcOp *op = subject;
  TcLaneRun run = tc_run_of_chunk(chunk, tc_lane_axis(tc_tile_access_type(op)));
  tc_write_lanes(lanes, op, &run, NULL);
}

static void update_lane(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const TcOp *op = subject;
  TcLaneRun run = tc_run_of_chunk(chunk, -1);
  TcValueList operands = {0};
  for (int i = 0; i < op->operands.count; i++)
    TC_PUSH(lanes->run->scratch, &operands, tc_compute_lanes(lanes, op->operands.items[i], &run));
  TcValue *old = tc_op_result(tc_lane_apply(lanes, op, operands));
  const TcOp *spill = tc_spill_of(tc_op_result(op));
  if (spill) tc_write_lanes(lanes, spill, &run, old);
}

static bool takes(const TcOp *op) {
  if (tc_makes_whole_tiles(op)) return tc_is_tensor_tile(tc_op_result(op));
  if (!tc_is_tile_write(op)) return false;
  const TcValue *value = tc_op_operand(op, "value");
  return tc_is_tensor_tile(value) && !tc_makes_whole_tiles(value->op);
}

static void lower(TcLaneBuilder *lanes, TcOp *op) {
  const TcType *tile = tc_tile_access_type(op);
  int64_t sizes[TC_MAX_RANK] = {0};
  int axis = tc_lane_axis(tile);
  if (tc_is_tile_write(op) && axis >= 0) sizes[axis] = lanes->lanes;
  tc_for_each_chunk(lanes, tile, sizes, tc_is_tile_write(op) ? write_chunk : update_lane, op);
}

static bool vectorize_tiles(TcPassRun *run, TcOp *root) {
  return tc_lower_to_lane_loops(run, root, takes, lower);
}

const TcPass tc_pass_vectorize_tiles = {
    .name = "vectorize-tiles",
    .summary = "Turns each write of a tile, with the chain fused into it, into loops over vectors.",
    .needs = "fused-tiles no-tile.dot no-tile.reduce no-tile.scan",
    .creates = "tile arith scf",
    .options = TC_LANES_OPTION,
    .run = vectorize_tiles,
};
