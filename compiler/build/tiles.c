#include "compiler/build/tiles.h"

bool tc_is_tile_read(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_LOAD) || tc_op_is(op, TC_OP_TILE_GATHER);
}

bool tc_is_tile_write(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_STORE) || tc_op_is(op, TC_OP_TILE_SCATTER);
}

int tc_axis_of(const TcOp *op) {
  return (int)tc_op_int(op, "axis", 0);
}

bool tc_reshape_keeps_dimensions(const TcOp *reshape) {
  const TcType *from = reshape->operands.items[0]->type;
  const TcType *to = tc_op_result(reshape)->type;
  int next = 0;
  for (int i = 0; i < from->rank; i++) {
    if (from->shape[i] == 1) continue;
    while (next < to->rank && to->shape[next] == 1) next++;
    if (next == to->rank || to->shape[next] != from->shape[i]) return false;
    next++;
  }
  return true;
}

TcValue *tc_mixed_value(const TcBuilder *builder, TcMixed mixed) {
  return mixed.value ? mixed.value : tc_build_index(builder, mixed.constant);
}

TcValue *tc_build_splat_element(const TcBuilder *builder, const TcAttr *splat) {
  const TcType *element = splat->type->element;
  TcAttr scalar = {.kind = element->format ? TC_ATTR_FLOAT : TC_ATTR_INTEGER, .type = element};
  scalar.integer = tc_attr_bits(splat, 0);
  return tc_build_constant(builder, tc_attr_new(builder->context, scalar));
}

TcValue *tc_build_tile_cast(const TcBuilder *builder, TcOpId id, TcValue *tile, const TcType *element) {
  const TcType *type = tc_type_with_element(builder->context, tile->type, element);
  return type == tile->type ? tile : tc_build_value(builder, id, type, TC_VALUES(tile));
}

TcValue *tc_build_tile_reshape(const TcBuilder *builder, TcValue *value, const TcType *type) {
  if (value->type == type) return value;
  if (!tc_type_is_shaped(value->type)) return tc_build_value(builder, TC_OP_TILE_BROADCAST, type, TC_VALUES(value));
  if (tc_type_is_shaped(type)) return tc_build_value(builder, TC_OP_TILE_RESHAPE, type, TC_VALUES(value));
  return tc_build_tile_slice(builder, value, (TcMixed[TC_MAX_RANK]){0}, (TcIntList){0}, type);
}

TcValue *tc_build_tile_broadcast(const TcBuilder *builder, TcValue *value, const TcType *like) {
  const TcType *type = tc_type_with_element(builder->context, like, tc_element_type(value->type));
  return type == value->type ? value : tc_build_value(builder, TC_OP_TILE_BROADCAST, type, TC_VALUES(value));
}

TcValue *tc_build_tile_transpose(const TcBuilder *builder, TcValue *tile, const int64_t *order) {
  int rank = tile->type->rank;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) shape[i] = tile->type->shape[order[i]];
  TcOpDraft draft = {
      .operands = {TC_VALUES(tile)},
      .results = TC_TYPES(tc_type_with_shape(builder->context, tile->type, rank, shape)),
      .attributes =
          TC_ATTRS({"permutation", tc_attr_int_array(builder->context, 64, (TcIntList){(int64_t *)order, rank, 0})}),
  };
  return tc_op_result(tc_build(builder, TC_OP_TILE_TRANSPOSE, &draft));
}

TcValue *tc_build_slice_along(const TcBuilder *builder, TcValue *tile, int axis, int64_t start, int64_t size) {
  const TcType *type = tile->type;
  TcMixed offsets[TC_MAX_RANK] = {0};
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < type->rank; i++) shape[i] = i == axis ? size : type->shape[i];
  offsets[axis].constant = start;
  return tc_build_tile_slice(builder, tile, offsets, (TcIntList){0},
                             tc_type_with_shape(builder->context, type, type->rank, shape));
}
