#include "compiler/build/shuffles.h"

#include "compiler/build/fold.h"
#include "compiler/build/scratch.h"
#include "compiler/build/symbols.h"
#include "compiler/build/tiles.h"
#include "compiler/conversion.h"

// All of the tile, in a new scratch buffer.
static TcTileAccess spill(const TcBuilder *builder, TcValue *tile) {
  TcValue *scratch = tc_build_scratch(builder, tile->type);
  tc_build_spill(builder, tile, scratch);
  return tc_dense_access(scratch, tile->type);
}

static bool replace_by_read(TcRewriter *rewriter, TcOp *op, const TcTileAccess *access) {
  TcValue *tile = tc_build_buffer_read(&rewriter->builder, access, tc_op_result(op)->type);
  return tc_replace_op(rewriter, op, TC_VALUES(tile));
}

static bool lower_reshape(TcRewriter *rewriter, TcOp *op) {
  TcTileAccess whole = spill(&rewriter->builder, op->operands.items[0]);
  TcTileAccess access = tc_dense_access(whole.base, tc_op_result(op)->type);
  return replace_by_read(rewriter, op, &access);
}

static bool lower_transpose(TcRewriter *rewriter, TcOp *op) {
  TcTileAccess whole = spill(&rewriter->builder, op->operands.items[0]);
  TcTileAccess access = whole;
  TcIntList permutation = tc_op_ints(op, "permutation");
  for (int i = 0; i < permutation.count; i++) access.strides[i] = whole.strides[permutation.items[i]];
  return replace_by_read(rewriter, op, &access);
}

// The part of `whole` that a slice or an insert names.
static TcTileAccess window(const TcBuilder *builder, const TcOp *op, TcTileAccess whole) {
  TcMixed offsets[TC_MAX_RANK];
  int rank = tc_mixed_read(op, "offsets", "static_offsets", offsets);
  TcIntList steps = tc_op_ints(op, "steps");
  int64_t fixed = 0;
  for (int i = 0; i < rank; i++) fixed += offsets[i].constant * whole.strides[i].constant;
  whole.offset = tc_build_index(builder, fixed);
  for (int i = 0; i < rank; i++) {
    if (!offsets[i].value) continue;
    TcValue *stride = tc_build_index(builder, whole.strides[i].constant);
    TcValue *distance = tc_build_value(builder, TC_OP_ARITH_MULI, NULL, TC_VALUES(offsets[i].value, stride));
    whole.offset = tc_build_value(builder, TC_OP_ARITH_ADDI, NULL, TC_VALUES(whole.offset, distance));
  }
  for (int i = 0; i < steps.count; i++) {
    // The step of a dimension with one lane may be any size, and plays no part.
    whole.strides[i].constant = (int64_t)((uint64_t)whole.strides[i].constant * (uint64_t)steps.items[i]);
  }
  return whole;
}

static bool lower_slice(TcRewriter *rewriter, TcOp *op) {
  TcTileAccess part = window(&rewriter->builder, op, spill(&rewriter->builder, tc_op_operand(op, "tile")));
  return replace_by_read(rewriter, op, &part);
}

static bool lower_insert(TcRewriter *rewriter, TcOp *op) {
  TcTileAccess whole = spill(&rewriter->builder, tc_op_operand(op, "tile"));
  TcTileAccess part = window(&rewriter->builder, op, whole);
  tc_build_buffer_write(&rewriter->builder, &part, tc_op_operand(op, "part"));
  return replace_by_read(rewriter, op, &whole);
}

static bool lower_take(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcContext *context = builder->context;
  TcValue *source = tc_op_operand(op, "source");
  TcValue *indices = tc_op_operand(op, "indices");
  const TcType *type = tc_type_with_element(context, indices->type, tc_type_index(context));
  indices = tc_build_int_resize(builder, indices, type->element, true);

  int64_t axis = tc_op_int(op, "axis", 0);
  TcTileAccess access = spill(builder, source);
  TcValue *stride = tc_build_int(builder, type, access.strides[axis].constant);
  access.offset = tc_build_value(builder, TC_OP_ARITH_MULI, NULL, TC_VALUES(indices, stride));
  access.strides[axis].constant = 0;
  access.is_speculative = true;
  access.mask =
      tc_build_folded_compare(builder, TC_ULT, indices, tc_build_int(builder, type, source->type->shape[axis]));
  return replace_by_read(rewriter, op, &access);
}

static bool lower_constant(TcRewriter *rewriter, TcOp *op) {
  TcContext *context = op->context;
  const TcType *tile = tc_op_result(op)->type;
  TcAttr value = *tc_op_attr(op, "value");
  value.type = tc_type_shaped(context, TC_TYPE_TENSOR, tile->rank, tile->shape, tile->element);
  TcValue *global = tc_build_constant_global(&rewriter->builder, "tile_constant", tc_attr_new(context, value));
  tc_op_set_attr(global->op, TC_SCRATCH_MARK, tc_attr_unit(context));
  TcTileAccess access = tc_dense_access(global, tile);
  return replace_by_read(rewriter, op, &access);
}

bool tc_is_shuffle(const TcOp *op) {
  if (tc_op_is(op, TC_OP_ARITH_CONSTANT))
    return tc_is_tensor_tile(tc_op_result(op)) && !tc_op_attr(op, "value")->dense.is_splat;
  if (tc_op_is(op, TC_OP_TILE_RESHAPE)) return !tc_reshape_keeps_dimensions(op);
  return tc_op_is(op, TC_OP_TILE_TRANSPOSE) || tc_op_is(op, TC_OP_TILE_SLICE) || tc_op_is(op, TC_OP_TILE_INSERT) ||
         tc_op_is(op, TC_OP_TILE_TAKE);
}

bool tc_lower_shuffles(TcPassRun *run, TcOp *root, bool (*takes)(const TcOp *op)) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_TILE_RESHAPE, lower_reshape), TC_RULE(TC_OP_TILE_TRANSPOSE, lower_transpose),
      TC_RULE(TC_OP_TILE_SLICE, lower_slice),     TC_RULE(TC_OP_TILE_INSERT, lower_insert),
      TC_RULE(TC_OP_TILE_TAKE, lower_take),       TC_RULE(TC_OP_ARITH_CONSTANT, lower_constant),
  };
  return tc_convert(run, root, &(TcConversion){.is_illegal = takes, .rules = rules, .rule_count = TC_COUNT(rules)});
}
