#include "compiler/passes/cuda/registers.h"

#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"

const TcType *tc_row_type(TcContext *context, const TcType *element, int64_t count) {
  return tc_vector_of(context, 1, &count, element);
}

const TcType *tc_registers_type(TcContext *context, const TcType *type) {
  if (type->kind != TC_TYPE_TENSOR || !tc_type_is_tile(type)) return type;
  return tc_row_type(context, type->element, INT64_C(1) << __builtin_popcountll((uint64_t)tc_register_bits(type)));
}

TcIntList tc_register_positions(const TcBuilder *builder, const TcType *tile) {
  return tc_positions_in(&builder->context->arena, tc_register_bits(tile));
}

TcValue *tc_row_constant(const TcBuilder *builder, TcIntList indices) {
  TcContext *context = builder->context;
  const TcType *type = tc_row_type(context, tc_type_index(context), indices.count);
  int same = 1;
  while (same < indices.count && indices.items[same] == indices.items[0]) same++;
  return tc_build_constant(builder,
                           tc_attr_dense(context, type, same < indices.count ? indices : TC_INTS(indices.items[0])));
}

TcValue *tc_row_spread(const TcBuilder *builder, TcValue *value, int64_t count) {
  if (value->type->kind == TC_TYPE_VECTOR) return value;
  return tc_build_folded(builder, TC_OP_TILE_BROADCAST, tc_row_type(builder->context, value->type, count),
                         TC_VALUES(value));
}

TcValue *tc_row_lane(const TcBuilder *builder, TcValue *row, int64_t lane) {
  TcOpDraft draft = {
      .operands = {TC_VALUES(row)},
      .results = TC_TYPES(row->type->element),
      .attributes = TC_ATTRS({"static_position", tc_attr_int_array(builder->context, 64, TC_INTS(lane))}),
  };
  return tc_op_result(tc_build(builder, TC_OP_VECTOR_EXTRACT, &draft));
}

TcValue *tc_row_of(const TcBuilder *builder, TcValueList lanes) {
  const TcType *type = tc_row_type(builder->context, lanes.items[0]->type, lanes.count);
  return tc_build_value(builder, TC_OP_VECTOR_FROM_ELEMENTS, type, lanes);
}

static TcValue *shuffle(const TcBuilder *builder, TcValue *first, TcValue *second, TcIntList lanes) {
  TcOpDraft draft = {
      .operands = {TC_VALUES(first, second)},
      .results = TC_TYPES(tc_row_type(builder->context, first->type->element, lanes.count)),
      .attributes = TC_ATTRS({"mask", tc_attr_int_array(builder->context, 64, lanes)}),
  };
  return tc_op_result(tc_build(builder, TC_OP_VECTOR_SHUFFLE, &draft));
}

TcValue *tc_row_pick(const TcBuilder *builder, TcValue *row, TcIntList lanes) {
  bool is_whole = lanes.count == row->type->shape[0];
  for (int i = 0; i < lanes.count; i++) is_whole &= lanes.items[i] == i;
  return is_whole ? row : shuffle(builder, row, row, lanes);
}

static TcIntList count_from(const TcBuilder *builder, int64_t first, int64_t count) {
  TcIntList lanes = {0};
  for (int64_t i = 0; i < count; i++) TC_PUSH(&builder->context->arena, &lanes, first + i);
  return lanes;
}

TcValue *tc_row_part(const TcBuilder *builder, TcValue *row, int64_t first, int64_t count) {
  return tc_row_pick(builder, row, count_from(builder, first, count));
}

TcValue *tc_row_join(const TcBuilder *builder, TcValueList rows) {
  if (rows.count == 1) return rows.items[0];
  TcValue *first = tc_row_join(builder, tc_values_slice(rows, 0, rows.count / 2));
  TcValue *second = tc_row_join(builder, tc_values_from(rows, rows.count / 2));
  return shuffle(builder, first, second, count_from(builder, 0, 2 * first->type->shape[0]));
}

TcValue *tc_row_apply(const TcBuilder *builder, TcOpId id, TcValue *row, TcValue *other) {
  return tc_build_folded(builder, id, row->type, TC_VALUES(row, tc_row_spread(builder, other, row->type->shape[0])));
}

TcValue *tc_row_is_below(const TcBuilder *builder, TcValue *row, TcValue *bound) {
  return tc_build_folded_compare(builder, TC_SLT, row, tc_row_spread(builder, bound, row->type->shape[0]));
}

TcValue *tc_and_then(const TcBuilder *builder, TcValue *a, TcValue *b) {
  return a && b ? tc_vector_select(builder, a, b, tc_build_int(builder, b->type, 0)) : a ? a : b;
}

TcValue *tc_registers_at(const TcBuilder *builder, TcValue *registers, int64_t bits, TcIntList positions) {
  TcIntList lanes = {0};
  for (int i = 0; i < positions.count; i++)
    TC_PUSH(&builder->context->arena, &lanes, tc_rank_in(bits, positions.items[i]));
  return tc_row_pick(builder, registers, lanes);
}

TcValue *tc_mapped_registers(const TcBuilder *builder, TcValue *registers, const TcLaneMap *map, TcIntList positions) {
  TcIntList mapped = {0};
  for (int i = 0; i < positions.count; i++)
    TC_PUSH(&builder->context->arena, &mapped, tc_map_position(map, positions.items[i]));
  return tc_registers_at(builder, registers, tc_register_bits(map->to), mapped);
}

TcValue *tc_sort_registers(const TcBuilder *builder, TcValue *row, const TcType *tile, TcIntList positions) {
  int64_t bits = tc_register_bits(tile);
  TcIntList lanes = tc_register_positions(builder, tile);
  for (int i = positions.count - 1; i >= 0; i--) lanes.items[tc_rank_in(bits, positions.items[i])] = i;
  return tc_row_pick(builder, row, lanes);
}

TcValue *tc_thread_bits(const TcBuilder *builder, int64_t bits) {
  return tc_build_folded(builder, TC_OP_ARITH_ANDI, NULL,
                         TC_VALUES(tc_build_thread_id(builder), tc_build_index(builder, bits)));
}

TcValue *tc_thread_lacks_bits(const TcBuilder *builder, int64_t bits) {
  if (bits == 0) return NULL;
  return tc_build_folded_compare(builder, TC_EQ, tc_thread_bits(builder, bits), tc_build_index(builder, 0));
}

TcValue *tc_thread_is_owner(const TcBuilder *builder, const TcType *type) {
  TcLayout layout = tc_layout_of(type);
  int64_t idle = tc_block_size(builder->block->region->op) - 1;
  for (int bit = 0; bit < layout.bit_count; bit++) {
    if (layout.steps[bit]) idle &= ~(INT64_C(1) << bit);
  }
  return tc_thread_lacks_bits(builder, idle);
}

// Neighbouring bits of the id that are neighbours in the coordinate too move there together.
static TcValue *thread_coordinate(const TcBuilder *builder, const TcType *tile, int axis) {
  TcLayout layout = tc_layout_of(tile);
  TcValue *sum = tc_build_index(builder, 0);
  for (int first = 0, end = 1; first < layout.bit_count; first = end++) {
    int64_t step = tc_coordinate(tile, axis, layout.steps[first]);
    if (step == 0) continue;
    while (end < layout.bit_count && tc_coordinate(tile, axis, layout.steps[end]) == step << (end - first)) end++;
    int shift = __builtin_ctzll((uint64_t)step) - first;
    TcValueList operands = TC_VALUES(tc_thread_bits(builder, (INT64_C(1) << end) - (INT64_C(1) << first)),
                                     tc_build_index(builder, shift < 0 ? -shift : shift));
    sum = tc_index_add(builder, sum,
                       tc_build_folded(builder, shift < 0 ? TC_OP_ARITH_SHRUI : TC_OP_ARITH_SHLI, NULL, operands));
  }
  return sum;
}

TcValue *tc_padded_coordinates(const TcBuilder *builder, const TcType *tile, int axis, TcIntList positions) {
  TcIntList own = {0};
  for (int i = 0; i < positions.count; i++)
    TC_PUSH(&builder->context->arena, &own, tc_coordinate(tile, axis, positions.items[i]));
  return tc_row_apply(builder, TC_OP_ARITH_ADDI, tc_row_constant(builder, own), thread_coordinate(builder, tile, axis));
}

TcValue *tc_lane_coordinates(const TcBuilder *builder, const TcType *tile, int axis, TcIntList positions) {
  TcValue *padded = tc_padded_coordinates(builder, tile, axis, positions);
  if (!tc_is_padded(tile, axis)) return padded;
  TcValue *size = tc_build_index(builder, tile->shape[axis]);
  TcValue *is_inside = tc_row_is_below(builder, padded, size);
  return tc_vector_select(builder, is_inside, padded, tc_row_apply(builder, TC_OP_ARITH_SUBI, padded, size));
}
