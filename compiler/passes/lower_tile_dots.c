// Turns each dot into loops that keep a block of the result in registers.
//
//   %d = tile.dot %a, %b, %c   =>   for each block of 4 rows and one vector of columns:
//                                     scf.for %k iter_args(4 sums) { math.fma a[row, k], b[k, columns], sum }
#include "compiler/passes/support/lane_loops.h"

enum { BLOCK_ROWS = 4 };

static TcValue *multiply_add(TcLaneBuilder *lanes, TcValue *a, TcValue *b, TcValue *sum) {
  if (tc_element_type(sum->type)->format) return tc_lane_arithmetic(lanes, "math.fma", TC_VALUES(a, b, sum));
  TcValue *product = tc_lane_arithmetic(lanes, "arith.muli", TC_VALUES(a, b));
  return tc_lane_arithmetic(lanes, "arith.addi", TC_VALUES(sum, product));
}

static void lower_block(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const TcOp *op = subject;
  TcValue *a = tc_op_operand(op, "a");
  int columns = a->type->rank - 1;
  int rows = columns - 1;
  int row_count = (int)chunk->size[rows];
  TcLaneRun results[BLOCK_ROWS];
  TcValue *sums[BLOCK_ROWS];
  for (int i = 0; i < row_count; i++) {
    results[i] = tc_run_of_chunk(chunk, columns);
    results[i].index[rows] = tc_lane_add(lanes, chunk->index[rows], i);
    sums[i] = tc_lane_spread(lanes, tc_compute_lanes(lanes, tc_op_operand(op, "c"), &results[i]), results[i].count);
  }

  TcValueList sum_list = {sums, row_count, 0};
  TcCountedLoop loop = tc_lane_loop_begin(lanes, 0, a->type->shape[columns], 1, sum_list);
  TcLaneRun in_b = tc_run_of_chunk(chunk, columns);
  in_b.index[rows] = loop.index;
  TcValue *b_lanes = tc_compute_lanes(lanes, tc_op_operand(op, "b"), &in_b);
  for (int i = 0; i < row_count; i++) {
    TcLaneRun in_a = tc_run_of_chunk(chunk, -1);
    in_a.index[rows] = results[i].index[rows];
    in_a.index[columns] = loop.index;
    sums[i] = multiply_add(lanes, tc_compute_lanes(lanes, a, &in_a), b_lanes, loop.carried.items[i]);
  }
  TcValueList totals = tc_lane_loop_end(lanes, &loop, sum_list);
  for (int i = 0; i < row_count; i++)
    tc_write_lanes(lanes, tc_spill_of(tc_op_result(op)), &results[i], totals.items[i]);
}

static void lower(TcLaneBuilder *lanes, TcOp *op) {
  const TcType *tile = tc_op_result(op)->type;
  if (!tc_op_result(op)->uses) return;
  int64_t sizes[TC_MAX_RANK] = {0};
  sizes[tile->rank - 2] = BLOCK_ROWS;
  sizes[tile->rank - 1] = tile->element->width > 32 ? lanes->lanes / 2 : lanes->lanes;
  tc_for_each_chunk(lanes, tile, sizes, lower_block, op);
}

static bool takes(const TcOp *op) {
  return tc_op_is(op, "tile.dot");
}

static bool lower_tile_dots(TcPassRun *run, TcOp *root) {
  return tc_lower_to_lane_loops(run, root, takes, lower);
}

const TcPass tc_pass_lower_tile_dots = {
    .name = "lower-tile-dots",
    .summary = "Turns dots into loops that keep a block of the result in registers.",
    .needs = "fused-tiles uniform-dots",
    .produces = "no-tile.dot",
    .creates = "tile arith math scf",
    .options = TC_LANES_OPTION,
    .run = lower_tile_dots,
};
