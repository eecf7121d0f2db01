// Brings the axis of each reduction and scan within a warp, where shuffles can combine it. Each first does what it can
// without other warps, so that little passes between them.
//
//   %s = tile.reduce %x axis 0 : tensor<4096xf32>    =>    %part = tile.reduce (%x as 8x512) axis 0
//                                                          %s = tile.reduce (%part, all of it in each warp) axis 0
//
// A scan runs within each warp's part, then over the parts' totals, and last combines the two.
#include <assert.h>

#include "compiler/build/combiners.h"
#include "compiler/build/fold.h"
#include "compiler/build/rewrite.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cuda/layouts.h"

// The bits of the axis that tell warps apart.
static int64_t spread_bits(const TcOp *op) {
  const TcType *tile = op->operands.items[0]->type;
  TcLayout layout = tc_layout_of(tile);
  return tc_warp_bits(&layout) & tc_axis_bits(tile, tc_axis_of(op));
}

// Every warp takes the whole axis.
static void gather_axis(TcOp *op) {
  TcLayout layout = tc_layout_of(op->operands.items[0]->type);
  int64_t spread = spread_bits(op);
  if (!spread) return;
  for (int bit = TC_LANE_BITS; bit < layout.bit_count; bit++) layout.steps[bit] &= ~spread;
  TcBuilder before = tc_builder_before(op);
  TcBuilder after = tc_builder_after(op);
  for (int i = 0; i < op->operands.count; i++) {
    tc_op_set_operand(op, i, tc_build_layout_change(&before, op->operands.items[i], &layout));
    if (tc_op_is(op, TC_OP_TILE_REDUCE)) continue;
    TcValue *result = op->results.items[i];
    TcValue *restored = tc_build_value(&after, TC_OP_TILE_RESHAPE, result->type, TC_VALUES(result));
    tc_value_replace_uses(result, restored);
    tc_op_set_operand(restored->op, 0, result);
    result->type = op->operands.items[i]->type;
  }
}

// Builds before the op a copy of it on its operands with the axis cut into `count` parts.
static TcOp *copy_on_parts(TcOp *op, int64_t count) {
  const TcType *tile = op->operands.items[0]->type;
  int axis = tc_axis_of(op);
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i <= tile->rank; i++) shape[i] = tile->shape[i <= axis ? i : i - 1];
  assert(tile->rank < TC_MAX_RANK && tile->shape[axis] % count == 0);
  shape[axis] = count;
  shape[axis + 1] /= count;
  TcBuilder builder = tc_builder_before(op);
  TcOp *copy = tc_op_clone(op, NULL);
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *source = op->operands.items[i];
    const TcType *parts = tc_type_with_shape(op->context, source->type, tile->rank + 1, shape);
    tc_op_set_operand(copy, i, tc_build_value(&builder, TC_OP_TILE_RESHAPE, parts, TC_VALUES(source)));
    copy->results.items[i]->type = parts;
  }
  tc_op_move(copy, op->block, op);
  return copy;
}

static const TcType *type_without_axis(TcContext *context, const TcType *tile, int axis) {
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i + 1 < tile->rank; i++) shape[i] = tile->shape[i < axis ? i : i + 1];
  return tc_mapped_type(context, tc_without_axis(tile, tc_type_with_shape(context, tile, tile->rank - 1, shape), axis));
}

// Folds the highest bits of the axis, as far as they are those of registers.
static void fold_registers(TcOp *reduce) {
  const TcType *tile = reduce->operands.items[0]->type;
  int axis = tc_axis_of(reduce);
  int64_t count = 1;
  while (tc_register_bits(tile) & tc_position(tile, axis, tile->shape[axis] / count / 2)) count *= 2;
  if (count == 1) return;
  TcValueList folded = copy_on_parts(reduce, count)->results;
  for (int i = 0; i < folded.count; i++) {
    folded.items[i]->type = type_without_axis(reduce->context, folded.items[i]->type, axis);
    tc_op_set_operand(reduce, i, folded.items[i]);
  }
}

// Compares each lane's coordinate with that of the lane that the scan takes first, or last.
static TcValue *compare_with_end(const TcBuilder *builder, TcIntPredicate predicate, const TcType *tile, int axis,
                                 bool is_high) {
  const TcType *indices = tc_type_with_element(builder->context, tile, tc_type_index(builder->context));
  TcValue *end = tc_build_int(builder, indices, is_high ? tile->shape[axis] - 1 : 0);
  return tc_build_folded_compare(builder, predicate, tc_build_tile_iota(builder, indices, axis), end);
}

// The last prefix of each part, spread over the threads anew.
static TcValue *totals_of(const TcBuilder *builder, const TcOp *scan, TcValue *prefixes) {
  int within = tc_axis_of(scan) + 1;
  const TcType *totals = tc_collapsed_type(scan->context, prefixes->type, within);
  TcTileAccess scratch = tc_build_padded_scratch(builder, totals, tc_lane_axis(totals));
  TcTileAccess ends = scratch;
  ends.strides[within].constant = 0;
  ends.mask = compare_with_end(builder, TC_EQ, prefixes->type, within, !tc_op_flag(scan, "reverse"));
  tc_build_buffer_write(builder, &ends, prefixes);
  TcLayout layout = tc_default_layout(totals, tc_block_size(scan));
  for (int bit = TC_LANE_BITS; bit < layout.bit_count; bit++)
    layout.steps[bit] &= ~tc_axis_bits(totals, tc_axis_of(scan));
  return tc_build_buffer_read(builder, &scratch, tc_type_with_layout(scan->context, totals, &layout));
}

// For each lane, the running total up to the part before its own. The first part's is unspecified.
static TcValue *carries_of(const TcBuilder *builder, const TcOp *scan, TcValue *running, const TcType *parts) {
  int axis = tc_axis_of(scan);
  bool is_reversed = tc_op_flag(scan, "reverse");
  TcTileAccess scratch = tc_build_padded_scratch(builder, running->type, tc_lane_axis(running->type));
  tc_build_buffer_write(builder, &scratch, running);
  const TcType *carries = tc_collapsed_type(scan->context, parts, axis + 1);
  scratch.offset = tc_build_index(builder, (is_reversed ? 1 : -1) * scratch.strides[axis].constant);
  scratch.mask = compare_with_end(builder, TC_NE, carries, axis, is_reversed);
  return tc_build_value(builder, TC_OP_TILE_BROADCAST, parts,
                        TC_VALUES(tc_build_buffer_read(builder, &scratch, carries)));
}

static void scan_in_parts(TcArena *arena, TcOp *scan, int64_t count) {
  TcBuilder builder = tc_builder_before(scan);
  int axis = tc_axis_of(scan);
  TcOp *within = copy_on_parts(scan, count);
  tc_op_set_attr(within, "axis", tc_attr_int(scan->context, tc_op_attr(scan, "axis")->type, axis + 1));
  TcValueList prefixes = within->results;
  TcOp *across = tc_op_clone(scan, NULL);
  for (int i = 0; i < prefixes.count; i++) {
    tc_op_set_operand(across, i, totals_of(&builder, scan, prefixes.items[i]));
    across->results.items[i]->type = across->operands.items[i]->type;
  }
  tc_op_move(across, scan->block, scan);

  TcValueList carries = {0};
  for (int i = 0; i < prefixes.count; i++)
    TC_PUSH(arena, &carries, carries_of(&builder, scan, across->results.items[i], prefixes.items[i]->type));
  TcValueList results = tc_build_lanewise_combination(&builder, scan, carries, prefixes);
  TcValue *has_carry = compare_with_end(&builder, TC_NE, prefixes.items[0]->type, axis, tc_op_flag(scan, "reverse"));
  for (int i = 0; i < results.count; i++) {
    TcValue *parts =
        tc_build_value(&builder, TC_OP_ARITH_SELECT, NULL, TC_VALUES(has_carry, results.items[i], prefixes.items[i]));
    results.items[i] = tc_build_value(&builder, TC_OP_TILE_RESHAPE, scan->results.items[i]->type, TC_VALUES(parts));
  }
  tc_op_replace(scan, results);
}

// Its region will meet unspecified lanes.
static bool may_scan_in_parts(const TcOp *scan) {
  TC_EACH_OP (op, tc_op_body(scan, 0)) {
    if (tc_op_has_trait(op, TC_MAY_TRAP)) return false;
  }
  return tc_combines_lanewise(scan);
}

static void localize(TcArena *arena, TcOp *op) {
  int64_t spread = spread_bits(op);
  if (!spread) return;
  const TcType *tile = op->operands.items[0]->type;
  int axis = tc_axis_of(op);
  bool may_cut = !tc_is_padded(tile, axis) && tile->rank < TC_MAX_RANK;
  int64_t part = tc_coordinate(tile, axis, spread & -spread);
  if (may_cut && tc_op_is(op, TC_OP_TILE_SCAN) && part > 1 && may_scan_in_parts(op)) {
    scan_in_parts(arena, op, tile->shape[axis] / part);
    return;
  }
  if (may_cut && tc_op_is(op, TC_OP_TILE_REDUCE)) fold_registers(op);
  gather_axis(op);
}

static bool localize_reductions(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], TC_OP_TILE_REDUCE) || tc_op_is(ops.items[i], TC_OP_TILE_SCAN))
      localize(run->scratch, ops.items[i]);
  }
  return true;
}

const TcPass tc_pass_localize_reductions = {
    .name = "localize-reductions",
    .summary = "Rewrites reductions and scans so that the axis of each lies within a warp.",
    .needs = "no-tt no-linalg no-vector no-scf.parallel laid-out-tiles",
    .invalidates = "staged-exchanges placed-scratch ordered-accesses",
    .creates = "tile arith memref",
    .run = localize_reductions,
};
