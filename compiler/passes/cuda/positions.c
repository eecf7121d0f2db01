#include "compiler/passes/cuda/positions.h"

#include <string.h>

static int64_t lowest_bit(int64_t bits) {
  return bits & -bits;
}

int64_t tc_position(const TcType *tile, int axis, int64_t coordinate) {
  int64_t bits = tc_axis_bits(tile, axis);
  return bits ? (coordinate & bits / lowest_bit(bits)) * lowest_bit(bits) : 0;
}

int64_t tc_coordinate(const TcType *tile, int axis, int64_t position) {
  int64_t bits = tc_axis_bits(tile, axis);
  return bits ? (position & bits) / lowest_bit(bits) : 0;
}

int tc_axis_of_step(const TcType *tile, int64_t step) {
  int axis = tile->rank - 1;
  while (axis >= 0 && !(tc_axis_bits(tile, axis) & step)) axis--;
  return axis;
}

bool tc_is_padded(const TcType *tile, int axis) {
  return (tile->shape[axis] & (tile->shape[axis] - 1)) != 0;
}

TcIntList tc_positions_in(TcArena *arena, int64_t bits) {
  TcIntList positions = {0};
  int64_t position = 0;
  do {
    TC_PUSH(arena, &positions, position);
    position = (position - bits) & bits;
  } while (position != 0);
  return positions;
}

int64_t tc_rank_in(int64_t bits, int64_t position) {
  int64_t rank = 0;
  for (int64_t weight = 1; bits; bits -= lowest_bit(bits), weight *= 2) {
    if (position & lowest_bit(bits)) rank += weight;
  }
  return rank;
}

bool tc_layouts_equal(const TcLayout *a, const TcLayout *b) {
  return a->bit_count == b->bit_count && memcmp(a->steps, b->steps, (size_t)a->bit_count * sizeof *a->steps) == 0;
}

int tc_fastest_axis(const TcType *tile, const TcLayout *layout) {
  for (int bit = 0; bit < layout->bit_count && bit < TC_LANE_BITS; bit++) {
    if (layout->steps[bit]) return tc_axis_of_step(tile, layout->steps[bit]);
  }
  return -1;
}

bool tc_has_copies(const TcType *type, int thread_count) {
  return (int64_t)thread_count << __builtin_popcountll((uint64_t)tc_register_bits(type)) > tc_type_element_count(type);
}

TcLaneMap tc_same_axes(const TcType *from, const TcType *to) {
  return tc_without_axis(from, to, from->rank);
}

TcLaneMap tc_without_axis(const TcType *from, const TcType *to, int axis) {
  TcLaneMap map = {.from = from, .to = to};
  for (int i = 0; i < from->rank; i++) map.axes[i] = i < axis ? i : i == axis ? -1 : i - 1;
  return map;
}

TcLaneMap tc_operand_map(const TcOp *op, const TcType *from, int operand) {
  TcLaneMap map = tc_same_axes(from, op->operands.items[operand]->type);
  map.keeps_positions = tc_op_is(op, TC_OP_TILE_RESHAPE);
  TcIntList permutation = tc_op_ints(op, "permutation");
  for (int i = 0; tc_op_is(op, TC_OP_TILE_TRANSPOSE) && i < permutation.count; i++)
    map.axes[i] = (int)permutation.items[i];
  return map;
}

TcLaneMap tc_inverse_map(const TcLaneMap *map) {
  TcLaneMap inverse = {.from = map->to, .to = map->from, .keeps_positions = map->keeps_positions};
  for (int i = 0; i < map->to->rank; i++) inverse.axes[i] = -1;
  for (int i = 0; i < map->from->rank; i++) {
    if (map->axes[i] >= 0) inverse.axes[map->axes[i]] = i;
  }
  return inverse;
}

int64_t tc_map_position(const TcLaneMap *map, int64_t position) {
  if (map->keeps_positions) return position;
  int64_t mapped = 0;
  for (int i = 0; i < map->from->rank; i++) {
    if (map->axes[i] >= 0) mapped += tc_position(map->to, map->axes[i], tc_coordinate(map->from, i, position));
  }
  return mapped;
}

TcLayout tc_map_layout(const TcLaneMap *map, const TcLayout *layout) {
  TcLayout mapped = *layout;
  for (int bit = 0; bit < layout->bit_count; bit++) mapped.steps[bit] = tc_map_position(map, layout->steps[bit]);
  return mapped;
}

static bool keeps_padded_axes(const TcType *from, const TcType *to) {
  for (int axis = 0; axis < from->rank; axis++) {
    if (!tc_is_padded(from, axis)) continue;
    int64_t bits = tc_axis_bits(from, axis);
    int other = tc_axis_of_step(to, bits);
    if (other < 0 || tc_axis_bits(to, other) != bits || to->shape[other] != from->shape[axis]) return false;
  }
  return true;
}

bool tc_reshape_keeps_positions(const TcOp *reshape) {
  return keeps_padded_axes(reshape->operands.items[0]->type, tc_op_result(reshape)->type);
}

int64_t tc_warp_bits(const TcLayout *layout) {
  int64_t bits = 0;
  for (int bit = TC_LANE_BITS; bit < layout->bit_count; bit++) bits |= layout->steps[bit];
  return bits;
}

bool tc_moves_between_threads(const TcOp *view) {
  TcLaneMap map = tc_operand_map(view, tc_op_result(view)->type, 0);
  TcLayout result = tc_layout_of(map.from);
  TcLayout needed = tc_map_layout(&map, &result);
  TcLayout source = tc_layout_of(map.to);
  return !tc_layouts_equal(&needed, &source) || (map.keeps_positions && !tc_reshape_keeps_positions(view));
}
