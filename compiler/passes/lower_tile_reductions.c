// Turns reductions and scans into loops, with the fused chain of their operands inside.
//
//   %s = tile.reduce %x axis 0 { addf }   =>   %v = scf.for ... iter_args(%sum) { addf : vector<16xf32> }
//                                              %s = the halves of %v added, until one lane is left
//
// Only a combiner that is one commutative op is reordered like this. Any other sees its lanes in order, and vectors
// then run across the axis.
#include "compiler/passes/support/lane_loops.h"

static const TcType *source_type(const TcOp *op) {
  return op->operands.items[0]->type;
}

static int axis_of(const TcOp *op) {
  return (int)tc_op_int(op, "axis", 0);
}

static bool takes_vectors(const TcOp *op) {
  TC_EACH_OP (inner, tc_op_body(op, 0)) {
    if (inner->next && !tc_op_has_trait(inner, TC_ELEMENTWISE | TC_CONSTANT)) return false;
  }
  return true;
}

static bool may_reorder(const TcOp *op) {
  const TcBlock *body = tc_op_body(op, 0);
  const TcOp *combiner = body->first;
  return tc_op_is(op, "tile.reduce") && op->operands.count == 1 && combiner->next == body->last &&
         tc_op_has_trait(combiner, TC_COMMUTATIVE) && combiner->operands.items[0] != combiner->operands.items[1] &&
         combiner->operands.items[0]->block == body && combiner->operands.items[1]->block == body &&
         body->last->operands.items[0]->op == combiner;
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

// The run at a position along the axis, counted in the op's direction.
static TcLaneRun run_at(TcLaneBuilder *lanes, const TcOp *op, TcLaneRun run, TcValue *position) {
  if (tc_op_flag(op, "reverse")) {
    TcValue *last = tc_lane_index(lanes, source_type(op)->shape[axis_of(op)] - 1);
    position = tc_lane_arithmetic(lanes, "arith.subi", TC_VALUES(last, position));
  }
  run.index[axis_of(op)] = position;
  return run;
}

// Combines the positions from `from` to `to` into `so_far`. If that is empty, the first of them starts it.
static TcValueList fold(TcLaneBuilder *lanes, const TcOp *op, TcLaneRun run, int64_t from, int64_t to,
                        TcValueList so_far) {
  bool is_scan = tc_op_is(op, "tile.scan");
  int64_t step = run.axis == axis_of(op) ? run.count : 1;
  if (so_far.count == 0) {
    TcLaneRun first = run_at(lanes, op, run, tc_lane_index(lanes, from));
    so_far = compute_sources(lanes, op, &first);
    if (is_scan) deliver(lanes, op, &first, so_far);
    from += step;
  }
  if (from >= to) return so_far;
  TcCountedLoop loop = tc_lane_loop_begin(lanes, from, to, step, so_far);
  TcLaneRun here = run_at(lanes, op, run, loop.index);
  so_far = combine(lanes, op, loop.carried, compute_sources(lanes, op, &here), run.count);
  if (is_scan) deliver(lanes, op, &here, so_far);
  return tc_lane_loop_end(lanes, &loop, so_far);
}

static TcValueList fold_halves(TcLaneBuilder *lanes, const TcOp *op, TcValueList values, int64_t count) {
  for (count /= 2; count > 0; count /= 2) {
    const TcType *type = tc_register_type(op->context, source_type(op)->element, count);
    TcValue *halves[2];
    for (int i = 0; i < 2; i++) {
      TcMixed offset = {.constant = i * count};
      halves[i] = tc_build_tile_slice(&lanes->builder, values.items[0], &offset, (TcIntList){0}, type);
    }
    values = combine(lanes, op, TC_VALUES(halves[0]), TC_VALUES(halves[1]), count);
  }
  return values;
}

static TcValueList fold_along_lanes(TcLaneBuilder *lanes, const TcOp *op, TcLaneRun scalar) {
  int64_t size = source_type(op)->shape[axis_of(op)];
  TcLaneRun vector = scalar;
  vector.axis = axis_of(op);
  vector.count = lanes->lanes;
  while (vector.count > size) vector.count /= 2;
  int64_t whole = size - size % vector.count;
  TcValueList partial = fold(lanes, op, vector, 0, whole, (TcValueList){0});
  return fold(lanes, op, scalar, whole, size, fold_halves(lanes, op, partial, vector.count));
}

static TcLaneRun without_axis(TcLaneRun run, int axis) {
  for (int i = axis; i + 1 < TC_MAX_RANK; i++) run.index[i] = run.index[i + 1];
  if (run.axis > axis) run.axis--;
  return run;
}

static void lower_chunk(TcLaneBuilder *lanes, const TcChunk *chunk, const TcOp *op) {
  int axis = axis_of(op);
  int lane_axis = tc_lane_axis(source_type(op));
  TcLaneRun run = tc_run_of_chunk(chunk, lane_axis == axis ? -1 : lane_axis);
  TcValueList values = lane_axis == axis && lanes->lanes > 1 && may_reorder(op)
                           ? fold_along_lanes(lanes, op, run)
                           : fold(lanes, op, run, 0, source_type(op)->shape[axis], (TcValueList){0});
  run = without_axis(run, axis);
  if (tc_op_is(op, "tile.reduce")) deliver(lanes, op, &run, values);
}

static void lower(TcLaneBuilder *lanes, TcOp *op) {
  const TcType *tile = source_type(op);
  int64_t sizes[TC_MAX_RANK] = {0};
  int lane_axis = tc_lane_axis(tile);
  if (lane_axis >= 0 && takes_vectors(op)) sizes[lane_axis] = lanes->lanes;
  sizes[axis_of(op)] = tile->shape[axis_of(op)];
  tc_for_each_chunk(lanes, tile, sizes, lower_chunk, op);
}

static bool takes(const TcOp *op) {
  return tc_op_is(op, "tile.reduce") || tc_op_is(op, "tile.scan");
}

static bool lower_tile_reductions(TcPassRun *run, TcOp *root) {
  return tc_lower_to_lane_loops(run, root, takes, lower);
}

const TcPass tc_pass_lower_tile_reductions = {
    .name = "lower-tile-reductions",
    .summary = "Turns reductions and scans into loops over vectors.",
    .needs = "fused-tiles",
    .produces = "no-tile.reduce no-tile.scan",
    .creates = "tile arith scf",
    .options = TC_LANES_OPTION,
    .run = lower_tile_reductions,
};
