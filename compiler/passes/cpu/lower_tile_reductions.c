// Turns reductions and scans into loops, with the fused chain of their operands inside.
//
//   %s = tile.reduce %x axis 0 { addf }   =>   work[0..256) = %x[0..256) + %x[256..512)
//                                              work[0..128) += work[128..256), and so on down to one lane
//
// Several of those rounds take place in registers at once.
// That is the interpreter's order too, so even a combiner that depends on the order gives the same bits. A scan takes
// its lanes one after another, and its vectors run across the axis.
#include "compiler/build/combiners.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cpu/lane_loops.h"

// The sources are computed by a copy of their chain for each part, so the first step has fewer.
enum { MOST_SOURCE_PARTS = 4, MOST_PARTS = 8, LONG_ROW = 512 };

static const TcType *source_type(const TcOp *op) {
  return op->operands.items[0]->type;
}

static TcValueList mapped(TcLaneBuilder *lanes, const TcMapping *mapping, TcValueList values, int64_t count) {
  TcValueList list = {0};
  for (int i = 0; i < values.count; i++)
    TC_PUSH(lanes->run->scratch, &list, tc_lane_spread(lanes, tc_mapping_get(mapping, values.items[i]), count));
  return list;
}

// A copy of the region, on scalars or on vectors of `count` lanes.
static TcValueList combine(TcLaneBuilder *lanes, const TcOp *op, TcValueList so_far, TcValueList next, int64_t count) {
  const TcBlock *body = tc_op_body(op, 0);
  TcMapping mapping = {0};
  for (int i = 0; i < so_far.count; i++) {
    tc_mapping_put(&mapping, body->arguments.items[i], so_far.items[i]);
    tc_mapping_put(&mapping, body->arguments.items[so_far.count + i], next.items[i]);
  }
  for (const TcOp *inner = body->first; inner != body->last; inner = inner->next) {
    if (count == 1 || inner->operands.count == 0) {
      tc_op_move(tc_op_clone(inner, &mapping), lanes->builder.block, lanes->builder.before);
      continue;
    }
    const TcOp *copy = tc_lane_apply(lanes, inner, mapped(lanes, &mapping, inner->operands, 1));
    for (int i = 0; i < inner->results.count; i++)
      tc_mapping_put(&mapping, inner->results.items[i], copy->results.items[i]);
  }
  TcValueList combined = mapped(lanes, &mapping, body->last->operands, count);
  tc_mapping_free(&mapping);
  return combined;
}

static TcValueList compute_sources(TcLaneBuilder *lanes, const TcOp *op, const TcLaneRun *run) {
  TcValueList values = {0};
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *value = tc_compute_lanes(lanes, op->operands.items[i], run);
    TC_PUSH(lanes->run->scratch, &values, tc_lane_spread(lanes, value, run->count));
  }
  return values;
}

static void deliver(TcLaneBuilder *lanes, const TcOp *op, const TcLaneRun *run, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    TcValue *result = op->results.items[i];
    if (!tc_is_tensor_tile(result))
      tc_value_replace_uses(result, values.items[i]);
    else if (result->uses)
      tc_write_lanes(lanes, tc_spill_of(result), run, values.items[i]);
  }
}

static TcLaneRun run_across_axis(const TcOp *op, const TcChunk *chunk) {
  int lane_axis = tc_lane_axis(source_type(op));
  return tc_run_of_chunk(chunk, lane_axis == tc_axis_of(op) ? -1 : lane_axis);
}

static void scan_chunk(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const TcOp *op = subject;
  int axis = tc_axis_of(op);
  int64_t size = source_type(op)->shape[axis];
  bool is_reversed = tc_op_flag(op, "reverse");
  TcValue *first = tc_lane_index(lanes, is_reversed ? size - 1 : 0);
  TcLaneRun run = run_across_axis(op, chunk);
  run.index[axis] = first;
  TcValueList so_far = compute_sources(lanes, op, &run);
  deliver(lanes, op, &run, so_far);
  if (size == 1) return;

  TcCountedLoop loop = tc_lane_loop_begin(lanes, 1, size, 1, so_far);
  run.index[axis] =
      is_reversed ? tc_lane_arithmetic(lanes, TC_OP_ARITH_SUBI, TC_VALUES(first, loop.index)) : loop.index;
  so_far = combine(lanes, op, loop.carried, compute_sources(lanes, op, &run), run.count);
  deliver(lanes, op, &run, so_far);
  tc_lane_loop_end(lanes, &loop, so_far);
}

// The reduction of one run of results. Each position along the axis has `run.count` lanes of the work buffers.
typedef struct Reduction {
  const TcOp *op;
  TcLaneRun run;
  TcValueList work; // One buffer for each operand.
  int parts;        // The current step combines so many runs of lanes, each this far from the last.
  int64_t distance;
} Reduction;

static TcTileAccess work_at(const Reduction *reduction, int operand, TcValue *offset) {
  return (TcTileAccess){reduction->work.items[operand], offset, .strides = {{.constant = 1}}};
}

static TcValueList read_work(TcLaneBuilder *lanes, const Reduction *reduction, TcValue *offset, int64_t count) {
  TcValueList values = {0};
  for (int i = 0; i < reduction->work.count; i++) {
    TcTileAccess access = work_at(reduction, i, offset);
    const TcType *type = tc_register_type(lanes->builder.context, access.base->type->element, count);
    TC_PUSH(lanes->run->scratch, &values, tc_build_tile_read(&lanes->builder, &access, type));
  }
  return values;
}

static void write_work(TcLaneBuilder *lanes, const Reduction *reduction, TcValue *offset, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    TcTileAccess access = work_at(reduction, i, offset);
    tc_build_tile_write(&lanes->builder, &access, values.items[i]);
  }
}

static TcValueList fold_parts(TcLaneBuilder *lanes, const Reduction *reduction, TcValueList *parts, int64_t count) {
  for (int half = reduction->parts / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; i++) parts[i] = combine(lanes, reduction->op, parts[i], parts[half + i], count);
  }
  return parts[0];
}

static void fill_work(TcLaneBuilder *lanes, const TcChunk *positions, const void *subject) {
  const Reduction *reduction = subject;
  TcLaneRun run = reduction->run;
  TcValue *offset =
      tc_lane_arithmetic(lanes, TC_OP_ARITH_MULI, TC_VALUES(positions->index[0], tc_lane_index(lanes, run.count)));
  if (positions->size[0] > 1) {
    run.axis = tc_axis_of(reduction->op);
    run.count = positions->size[0];
  }
  TcValueList parts[MOST_PARTS] = {0};
  for (int i = 0; i < reduction->parts; i++) {
    int64_t position = i * reduction->distance / reduction->run.count;
    run.index[tc_axis_of(reduction->op)] = tc_lane_add(lanes, positions->index[0], position);
    parts[i] = compute_sources(lanes, reduction->op, &run);
  }
  write_work(lanes, reduction, offset, fold_parts(lanes, reduction, parts, run.count));
}

static void fold_work(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const Reduction *reduction = subject;
  TcValueList parts[MOST_PARTS] = {0};
  for (int i = 0; i < reduction->parts; i++)
    parts[i] =
        read_work(lanes, reduction, tc_lane_add(lanes, chunk->index[0], i * reduction->distance), chunk->size[0]);
  write_work(lanes, reduction, chunk->index[0], fold_parts(lanes, reduction, parts, chunk->size[0]));
}

// Into how many equal parts to cut `size` positions: at most `most`, and more than two only if each fills a vector.
static int part_count(const TcLaneBuilder *lanes, const Reduction *reduction, int64_t size, int most) {
  if (!tc_combines_lanewise(reduction->op)) return 1;
  int parts = most;
  while (size % parts != 0 || (parts > 2 && size / parts * reduction->run.count < lanes->lanes)) parts /= 2;
  return parts;
}

static bool reads_memory(const TcValue *tile) {
  if (!tc_is_tensor_tile(tile)) return false;
  const TcOp *op = tile->op;
  if (tc_is_tile_read(op)) return !tc_op_is(tc_op_operand(op, "base")->op, TC_OP_MEMREF_ALLOCA);
  for (int i = 0; i < op->operands.count; i++) {
    if (reads_memory(op->operands.items[i])) return true;
  }
  return false;
}

// The processor fetches ahead only if a long row in memory is read in order.
static int most_source_parts(const TcOp *op) {
  bool is_long_row =
      tc_lane_axis(source_type(op)) == tc_axis_of(op) && source_type(op)->shape[tc_axis_of(op)] >= LONG_ROW;
  return is_long_row && reads_memory(op->operands.items[0]) ? 1 : MOST_SOURCE_PARTS;
}

static const TcType *row_type(const TcOp *op, int operand, int64_t size) {
  return tc_type_shaped(op->context, TC_TYPE_TENSOR, 1, &size, op->operands.items[operand]->type->element);
}

static TcLaneRun without_axis(TcLaneRun run, int axis) {
  for (int i = axis; i + 1 < TC_MAX_RANK; i++) run.index[i] = run.index[i + 1];
  if (run.axis > axis) run.axis--;
  return run;
}

static void reduce_chunk(TcLaneBuilder *lanes, const TcChunk *chunk, const void *subject) {
  const TcOp *op = subject;
  int axis = tc_axis_of(op);
  int64_t size = source_type(op)->shape[axis];
  Reduction reduction = {op, .run = run_across_axis(op, chunk)};
  int64_t width = reduction.run.count;
  reduction.parts = part_count(lanes, &reduction, size, most_source_parts(op));
  size /= reduction.parts;
  reduction.distance = size * width;
  for (int i = 0; i < op->operands.count; i++)
    TC_PUSH(lanes->run->scratch, &reduction.work,
            tc_build_stack_buffer(&lanes->builder, row_type(op, i, size * width)));
  int64_t positions = tc_lane_axis(source_type(op)) == axis ? lanes->lanes : 1;
  tc_for_each_chunk(lanes, row_type(op, 0, size), &positions, fill_work, &reduction);

  int64_t count = tc_combines_lanewise(op) ? lanes->lanes : 1;
  while (size > 1) {
    // Of an odd number, the position in the middle waits for the next step.
    int parts = part_count(lanes, &reduction, size, MOST_PARTS);
    reduction.parts = parts > 1 ? parts : 2;
    int64_t folded = size / reduction.parts;
    size -= folded * (reduction.parts - 1);
    reduction.distance = size * width;
    tc_for_each_chunk(lanes, row_type(op, 0, folded * width), &count, fold_work, &reduction);
  }
  TcLaneRun run = without_axis(reduction.run, axis);
  deliver(lanes, op, &run, read_work(lanes, &reduction, tc_lane_index(lanes, 0), width));
}

static void lower(TcLaneBuilder *lanes, TcOp *op) {
  const TcType *tile = source_type(op);
  int64_t sizes[TC_MAX_RANK] = {0};
  int lane_axis = tc_lane_axis(tile);
  if (lane_axis >= 0 && tc_combines_lanewise(op)) sizes[lane_axis] = lanes->lanes;
  sizes[tc_axis_of(op)] = tile->shape[tc_axis_of(op)];
  tc_for_each_chunk(lanes, tile, sizes, tc_op_is(op, TC_OP_TILE_SCAN) ? scan_chunk : reduce_chunk, op);
}

static bool takes(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_REDUCE) || tc_op_is(op, TC_OP_TILE_SCAN);
}

static bool lower_tile_reductions(TcPassRun *run, TcOp *root) {
  return tc_lower_to_lane_loops(run, root, takes, lower);
}

const TcPass tc_pass_lower_tile_reductions = {
    .name = "lower-tile-reductions",
    .summary = "Turns reductions and scans into loops over vectors.",
    .needs = "fused-tiles",
    .produces = "no-tile.reduce no-tile.scan",
    .creates = "tile arith memref scf",
    .options = TC_LANES_OPTION,
    .run = lower_tile_reductions,
};
