#include "compiler/build/scratch.h"
#include "compiler/build/symbols.h"

bool tc_is_tensor_tile(const TcValue *value) {
  return value->type->kind == TC_TYPE_TENSOR && tc_type_is_tile(value->type);
}

bool tc_is_scratch(const TcValue *base) {
  return base->op && tc_op_flag(base->op, TC_SCRATCH_MARK);
}

static const TcType *stored_type(TcContext *context, const TcType *type) {
  if (tc_element_type(type)->kind != TC_TYPE_POINTER) return type;
  return tc_type_with_element(context, type, tc_type_integer(context, 64));
}

const TcType *tc_buffer_type(TcContext *context, const TcType *tile) {
  return tc_type_shaped(context, TC_TYPE_MEMREF, tile->rank, tile->shape, stored_type(context, tile->element));
}

TcValue *tc_build_stack_buffer(const TcBuilder *builder, const TcType *tile) {
  TcBuilder start = tc_builder_in(builder, tc_op_body(tc_function_around(builder->block->region->op), 0));
  start.before = start.block->first;
  return tc_build_value(&start, TC_OP_MEMREF_ALLOCA, tc_buffer_type(builder->context, tile), (TcValueList){0});
}

TcValue *tc_build_scratch(const TcBuilder *builder, const TcType *tile) {
  TcValue *buffer = tc_build_stack_buffer(builder, tile);
  tc_op_set_attr(buffer->op, TC_SCRATCH_MARK, tc_attr_unit(builder->context));
  return buffer;
}

TcTileAccess tc_dense_access(TcValue *buffer, const TcType *tile) {
  TcTileAccess access = {.base = buffer};
  int64_t stride = 1;
  for (int i = tile->rank - 1; i >= 0; i--) {
    access.strides[i].constant = stride;
    stride *= tile->shape[i];
  }
  return access;
}

static TcValue *cast_pointers(const TcBuilder *builder, TcValue *value, const TcType *type) {
  return value->type == type ? value : tc_build_value(builder, TC_OP_TILE_POINTER_CAST, type, TC_VALUES(value));
}

TcValue *tc_build_buffer_read(const TcBuilder *builder, const TcTileAccess *access, const TcType *type) {
  return cast_pointers(builder, tc_build_tile_read(builder, access, stored_type(builder->context, type)), type);
}

void tc_build_buffer_write(const TcBuilder *builder, const TcTileAccess *access, TcValue *value) {
  tc_build_tile_write(builder, access, cast_pointers(builder, value, stored_type(builder->context, value->type)));
}

TcValue *tc_build_reload(const TcBuilder *builder, TcValue *buffer, const TcType *tile) {
  TcTileAccess access = tc_dense_access(buffer, tile);
  return tc_build_buffer_read(builder, &access, tile);
}

void tc_build_spill(const TcBuilder *builder, TcValue *tile, TcValue *buffer) {
  TcTileAccess access = tc_dense_access(buffer, tile->type);
  tc_build_buffer_write(builder, &access, tile);
}

int tc_lane_axis(const TcType *tile) {
  int axis = tile->rank - 1;
  while (axis >= 0 && tile->shape[axis] == 1) axis--;
  return axis;
}

bool tc_makes_whole_tiles(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_DOT) || tc_op_is(op, TC_OP_TILE_REDUCE) || tc_op_is(op, TC_OP_TILE_SCAN) ||
         tc_op_is(op, TC_OP_TILE_ATOMIC) || tc_op_is(op, TC_OP_TILE_COMPARE_EXCHANGE);
}

bool tc_fills_stack_buffer(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_TILE_STORE)) return false;
  const TcType *tile = tc_tile_access_type(op);
  TcTileAccess access = tc_tile_access_of(op);
  TcTileAccess dense = tc_dense_access(access.base, tile);
  for (int i = 0; i < tile->rank; i++) {
    if (access.strides[i].value || access.strides[i].constant != dense.strides[i].constant) return false;
  }
  return tc_op_is(access.base->op, TC_OP_MEMREF_ALLOCA) && !access.offset && !access.has_valid && !access.mask;
}

bool tc_sums_in_place(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_TILE_DOT) || !tc_value_has_one_use(tc_op_result(op))) return false;
  return tc_op_result(op)->uses->user == op->next && tc_fills_stack_buffer(op->next);
}

TcOp *tc_spill_of(const TcValue *tile) {
  if (!tc_value_has_one_use(tile)) return NULL;
  TcOp *user = tile->uses->user;
  bool is_spill = tc_op_is(user, TC_OP_TILE_STORE) && tc_op_operand(user, "value") == tile &&
                  tc_is_scratch(tc_op_operand(user, "base"));
  return is_spill || tc_sums_in_place(tile->op) ? user : NULL;
}

static bool gives_only_unused_tiles(const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    if (op->results.items[i]->uses || !tc_is_tensor_tile(op->results.items[i])) return false;
  }
  return op->results.count > 0 && (tc_op_effects(op) & ~(unsigned)TC_READS) == 0;
}

void tc_erase_unused_tiles(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  // Blocks need not stand in the order in which they run, so one sweep may not find all.
  for (bool has_erased = true; has_erased;) {
    has_erased = false;
    for (int i = ops.count - 1; i > 0; i--) {
      if (!ops.items[i]->block || !gives_only_unused_tiles(ops.items[i])) continue;
      tc_op_erase(ops.items[i]);
      has_erased = true;
    }
  }
}
