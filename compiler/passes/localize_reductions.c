// Brings the axis of each reduction and scan within a warp, where shuffles can combine it. A reduction first folds what
// each thread can on its own, so that little passes between warps.
//
//   %s = tile.reduce %x axis 0 : tensor<4096xf32>    =>    %part = tile.reduce (%x as 8x512) axis 0
//                                                          %s = tile.reduce (%part, all of it in each warp) axis 0
#include "compiler/passes/cuda/layouts.h"

// Gives the tile's type with an axis cut in two, the first of which has this size.
static const TcType *split_axis(TcContext *context, const TcType *tile, int axis, int64_t size) {
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i <= tile->rank; i++) shape[i] = tile->shape[i <= axis ? i : i - 1];
  shape[axis] = size;
  shape[axis + 1] /= size;
  return tc_type_with_shape(context, tile, tile->rank + 1, shape);
}

static const TcType *type_without_axis(TcContext *context, const TcType *tile, int axis) {
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i + 1 < tile->rank; i++) shape[i] = tile->shape[i < axis ? i : i + 1];
  const TcType *type = tc_type_with_shape(context, tile, tile->rank - 1, shape);
  TcLaneMap map = tc_without_axis(tile, type, axis);
  TcLayout layout = tc_layout_of(tile);
  layout = tc_map_layout(&map, &layout);
  return tc_type_with_layout(context, type, &layout);
}

// Folds the highest bits of the axis, as far as they are those of registers.
static void fold_registers(TcOp *op, int axis) {
  const TcType *tile = op->operands.items[0]->type;
  if (tc_is_padded(tile, axis) || tile->rank == TC_MAX_RANK) return;
  int64_t count = 1;
  while (tc_register_bits(tile) & tc_position(tile, axis, tile->shape[axis] / count / 2)) count *= 2;
  if (count == 1) return;

  TcBuilder builder = tc_builder_before(op);
  TcOp *first = tc_op_clone(op, NULL);
  for (int i = 0; i < op->operands.count; i++) {
    TcValue *source = op->operands.items[i];
    const TcType *split = split_axis(op->context, source->type, axis, count);
    tc_op_set_operand(first, i, tc_build_value(&builder, "tile.reshape", split, TC_VALUES(source)));
    first->results.items[i]->type = type_without_axis(op->context, split, axis);
    tc_op_set_operand(op, i, first->results.items[i]);
  }
  tc_op_move(first, op->block, op);
}

static void restore_layouts(TcOp *scan, const TcLayout *local) {
  TcBuilder after = tc_builder_after(scan);
  for (int i = 0; i < scan->results.count; i++) {
    TcValue *result = scan->results.items[i];
    TcValue *restored = tc_build_value(&after, "tile.reshape", result->type, TC_VALUES(result));
    tc_value_replace_uses(result, restored);
    tc_op_set_operand(restored->op, 0, result);
    result->type = tc_type_with_layout(scan->context, result->type, local);
  }
}

static void localize(TcOp *op) {
  int axis = (int)tc_op_int(op, "axis", 0);
  TcLayout layout = tc_layout_of(op->operands.items[0]->type);
  if (!(tc_warp_bits(&layout) & tc_axis_bits(op->operands.items[0]->type, axis))) return;
  if (tc_op_is(op, "tile.reduce")) fold_registers(op, axis);

  const TcType *tile = op->operands.items[0]->type;
  layout = tc_layout_of(tile);
  for (int bit = TC_LANE_BITS; bit < layout.bit_count; bit++) layout.steps[bit] &= ~tc_axis_bits(tile, axis);
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < op->operands.count; i++)
    tc_op_set_operand(op, i, tc_build_layout_change(&builder, op->operands.items[i], &layout));
  if (tc_op_is(op, "tile.scan")) restore_layouts(op, &layout);
}

static bool localize_reductions(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    if (tc_op_is(ops.items[i], "tile.reduce") || tc_op_is(ops.items[i], "tile.scan")) localize(ops.items[i]);
  }
  return true;
}

const TcPass tc_pass_localize_reductions = {
    .name = "localize-reductions",
    .summary = "Changes layouts so that the axis of each reduction and scan lies within a warp.",
    .creates = "tile",
    .run = localize_reductions,
};
