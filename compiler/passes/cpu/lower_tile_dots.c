// Turns each dot into loops that keep a block of the result in registers. The second factor is first packed into
// panels one vector wide, so that the innermost loop reads it from consecutive addresses.
//
//   %d = tile.dot %a, %b, %c   =>   packed[panel, k, :] = b[k, columns of the panel]
//                                   for each block of 6 rows and one panel:
//                                     scf.for %k iter_args(6 sums) { math.fma a[row, k], packed[panel, k, :], sum }
#include "compiler/passes/cpu/host_vectors.h"
#include "compiler/passes/cpu/transposed_lanes.h"

enum { MOST_ROWS = 32, LARGEST_SQUARE = 16 };

typedef struct Dot {
  const TcOp *op;
  int rows; // The dimensions of the operands. A batch dimension comes before them.
  int columns;
  int64_t depth;
  int64_t panel_width;
  int64_t padded_width; // Of all panels together.
  TcValue *packed;      // NULL if there is one block of rows, which reads each lane of the second factor once.
} Dot;

// Of a run of the second factor, which lies in a row of a panel.
static TcTileAccess packed_place(TcLaneBuilder *lanes, const Dot *dot, const TcLaneRun *run) {
  TcValue *offset = tc_lane_index(lanes, 0);
  if (dot->rows > 0) offset = tc_lane_add_multiple(lanes, offset, run->index[0], dot->depth * dot->padded_width);
  // Only the runs of the last panel may start within it, and their columns are constants.
  int64_t column = 0;
  int64_t within = tc_value_is_int_constant(run->index[dot->columns], &column) ? column % dot->panel_width : 0;
  offset = tc_lane_add_multiple(lanes, offset, tc_lane_add(lanes, run->index[dot->columns], -within), dot->depth);
  offset = tc_lane_add(lanes, offset, within);
  offset = tc_lane_add_multiple(lanes, offset, run->index[dot->rows], dot->panel_width);
  return (TcTileAccess){dot->packed, offset, .strides = {{.constant = 1}}};
}

static void pack_chunk(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const Dot *dot = subject;
  TcLaneRun run = tc_run_of_chunk(chunk, dot->columns);
  TcValue *value = tc_lane_spread(lanes, tc_compute_lanes(lanes, tc_op_operand(dot->op, "b"), &run), run.count);
  TcTileAccess place = packed_place(lanes, dot, &run);
  tc_build_tile_write(&lanes->builder, &place, value);
}

// The chunk is one panel wide, and as deep as each of its squares.
static void pack_squares(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const Dot *dot = subject;
  int side = (int)chunk->size[dot->rows];
  TcLaneRun corner = tc_run_of_chunk(chunk, dot->rows);
  TcTileAccess place = packed_place(lanes, dot, &corner);
  TcValue *start = place.offset;
  for (int first = 0; first < chunk->size[dot->columns]; first += side) {
    TcValue *vectors[LARGEST_SQUARE];
    for (int i = 0; i < side; i++) {
      TcLaneRun column = corner;
      column.index[dot->columns] = tc_lane_add(lanes, corner.index[dot->columns], first + i);
      vectors[i] = tc_lane_spread(lanes, tc_compute_lanes(lanes, tc_op_operand(dot->op, "b"), &column), side);
    }
    tc_transpose_vectors(lanes, vectors, side);
    for (int i = 0; i < side; i++) {
      place.offset = tc_lane_add(lanes, start, i * dot->panel_width + first);
      tc_build_tile_write(&lanes->builder, &place, vectors[i]);
    }
  }
}

// Gathering a row takes far longer than reading columns, one register each, and transposing them. 0 if that cannot be.
static int64_t side_of_squares(const Dot *dot, const TcValue *b) {
  int64_t side = dot->panel_width / 2;
  bool fits = side > 1 && side <= LARGEST_SQUARE && dot->depth % side == 0 && b->type->shape[dot->columns] % side == 0;
  return fits && tc_lies_by_columns(b) ? side : 0;
}

static void pack(TcLaneBuilder *lanes, Dot *dot) {
  const TcValue *b = tc_op_operand(dot->op, "b");
  const TcType *tile = b->type;
  dot->padded_width = (tile->shape[dot->columns] + dot->panel_width - 1) / dot->panel_width * dot->panel_width;
  int64_t size = (dot->rows > 0 ? tile->shape[0] : 1) * dot->depth * dot->padded_width;
  const TcType *panels = tc_type_shaped(lanes->builder.context, TC_TYPE_TENSOR, 1, &size, tile->element);
  dot->packed = tc_build_stack_buffer(&lanes->builder, panels);
  int64_t sizes[TC_MAX_RANK] = {0};
  sizes[dot->columns] = dot->panel_width;
  sizes[dot->rows] = side_of_squares(dot, b);
  // This loop waits for memory itself, so the prefetches are left for the next.
  TcOpList prefetches = lanes->prefetches;
  lanes->prefetches = (TcOpList){0};
  tc_for_each_chunk(lanes, tile, sizes, sizes[dot->rows] > 0 ? pack_squares : pack_chunk, dot);
  lanes->prefetches = prefetches;
}

static TcValue *second_factor(TcLaneBuilder *lanes, const Dot *dot, const TcLaneRun *run) {
  TcValue *b = tc_op_operand(dot->op, "b");
  if (!dot->packed) return tc_compute_lanes(lanes, b, run);
  TcTileAccess place = packed_place(lanes, dot, run);
  return tc_build_tile_read(&lanes->builder, &place, tc_register_type(dot->op->context, b->type->element, run->count));
}

static TcValue *multiply_add(TcLaneBuilder *lanes, TcValue *a, TcValue *b, TcValue *sum) {
  if (tc_element_type(sum->type)->format) return tc_lane_arithmetic(lanes, TC_OP_MATH_FMA, TC_VALUES(a, b, sum));
  TcValue *product = tc_lane_arithmetic(lanes, TC_OP_ARITH_MULI, TC_VALUES(a, b));
  return tc_lane_arithmetic(lanes, TC_OP_ARITH_ADDI, TC_VALUES(sum, product));
}

static void lower_block(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const Dot *dot = subject;
  const TcOp *op = dot->op;
  int row_count = (int)chunk->size[dot->rows];
  TcLaneRun results[MOST_ROWS];
  TcValue *sums[MOST_ROWS];
  for (int i = 0; i < row_count; i++) {
    results[i] = tc_run_of_chunk(chunk, dot->columns);
    results[i].index[dot->rows] = tc_lane_add(lanes, chunk->index[dot->rows], i);
    sums[i] = tc_lane_spread(lanes, tc_compute_lanes(lanes, tc_op_operand(op, "c"), &results[i]), results[i].count);
  }

  TcValueList sum_list = {sums, row_count, 0};
  TcCountedLoop loop = tc_lane_loop_begin(lanes, 0, dot->depth, 1, sum_list);
  TcLaneRun in_b = tc_run_of_chunk(chunk, dot->columns);
  in_b.index[dot->rows] = loop.index;
  TcValue *b_lanes = second_factor(lanes, dot, &in_b);
  for (int i = 0; i < row_count; i++) {
    TcLaneRun in_a = tc_run_of_chunk(chunk, -1);
    in_a.index[dot->rows] = results[i].index[dot->rows];
    in_a.index[dot->columns] = loop.index;
    sums[i] =
        multiply_add(lanes, tc_compute_lanes(lanes, tc_op_operand(op, "a"), &in_a), b_lanes, loop.carried.items[i]);
  }
  TcValueList totals = tc_lane_loop_end(lanes, &loop, sum_list);
  for (int i = 0; i < row_count; i++)
    tc_write_lanes(lanes, tc_spill_of(tc_op_result(op)), &results[i], totals.items[i]);
}

static void lower(TcLaneBuilder *lanes, TcOp *op) {
  const TcType *tile = tc_op_result(op)->type;
  if (!tc_op_result(op)->uses) return;
  Dot dot = {op, .rows = tile->rank - 2, .columns = tile->rank - 1};
  dot.depth = tc_op_operand(op, "a")->type->shape[dot.columns];
  dot.panel_width = tile->element->width > 32 && lanes->lanes > 1 ? lanes->lanes / 2 : lanes->lanes;
  int64_t rows = tc_pass_int_option(lanes->run, "rows");
  int64_t sizes[TC_MAX_RANK] = {0};
  sizes[dot.rows] = rows > 0 ? rows : tc_host_vectors().dot_rows;
  sizes[dot.columns] = dot.panel_width;
  if (tile->shape[dot.rows] > sizes[dot.rows]) pack(lanes, &dot);
  tc_for_each_chunk(lanes, tile, sizes, lower_block, &dot);
}

static bool takes(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_DOT);
}

static bool lower_tile_dots(TcPassRun *run, TcOp *root) {
  if (tc_pass_int_option(run, "rows") > MOST_ROWS)
    return tc_error(run->error, "the option 'rows' must be at most %d, or 0 for the host's", MOST_ROWS);
  return tc_lower_to_lane_loops(run, root, takes, lower);
}

const TcPass tc_pass_lower_tile_dots = {
    .name = "lower-tile-dots",
    .summary = "Turns dots into loops that pack a factor and keep a block of the result in registers.",
    .needs = "fused-tiles uniform-dots",
    .produces = "no-tile.dot",
    .creates = "tile arith math memref scf vector",
    .options = TC_LANES_OPTION " rows=0",
    .run = lower_tile_dots,
};
