#include "compiler/passes/cuda/layouts.h"

// Hands out the bits of a tile's positions to the bits of a thread's id, from the lowest on.
typedef struct Dealer {
  const TcType *tile;
  TcLayout layout;
  int next;
  int64_t taken; // By threads, or set aside for registers.
} Dealer;

static Dealer start_dealing(const TcType *tile, int thread_count) {
  return (Dealer){tile, .layout.bit_count = __builtin_ctz((unsigned)thread_count)};
}

static int64_t free_bits(const Dealer *dealer, int axis) {
  return axis < 0 ? 0 : tc_axis_bits(dealer->tile, axis) & ~dealer->taken;
}

// Gives the lowest free bits of an axis to the thread bits below `end`.
static void deal(Dealer *dealer, int axis, int end) {
  while (dealer->next < end && dealer->next < dealer->layout.bit_count && free_bits(dealer, axis)) {
    int64_t bits = free_bits(dealer, axis);
    dealer->taken |= dealer->layout.steps[dealer->next++] = bits & -bits;
  }
}

static void deal_other_axes(Dealer *dealer, int axis) {
  for (int other = dealer->tile->rank - 1; other >= 0; other--) {
    if (other != axis) deal(dealer, other, TC_MAX_THREAD_BITS);
  }
}

// Keeps up to `count` neighbours along an axis in one thread, as far as that leaves no thread idle.
static void keep_neighbours(Dealer *dealer, int axis, int64_t count) {
  int64_t all = 0;
  for (int i = 0; i < dealer->tile->rank; i++) all |= free_bits(dealer, i);
  int spare = __builtin_popcountll((uint64_t)all) - dealer->layout.bit_count;
  for (int64_t step = 1; axis >= 0 && step < count && spare > 0; step *= 2, spare--)
    dealer->taken |= tc_position(dealer->tile, axis, step);
}

// Warps take other axes first, so that a reduction along this one needs no shared memory.
static TcLayout deal_along(Dealer dealer, int axis, int64_t width) {
  keep_neighbours(&dealer, axis, width);
  deal(&dealer, axis, TC_LANE_BITS);
  deal_other_axes(&dealer, axis);
  deal(&dealer, axis, TC_MAX_THREAD_BITS);
  return dealer.layout;
}

int64_t tc_widest_access(const TcType *tile, int axis) {
  int size = tc_type_byte_size(tile->element);
  if (axis < 0 || tile->element->width != 8 * size || size > TC_ACCESS_BYTES) return 1;
  int64_t width = TC_ACCESS_BYTES / size;
  while (tile->shape[axis] % width != 0) width /= 2;
  return width;
}

TcLayout tc_default_layout(const TcType *tile, int thread_count) {
  int axis = tc_lane_axis(tile);
  return deal_along(start_dealing(tile, thread_count), axis, tc_widest_access(tile, axis));
}

static bool varies_along(const TcValue *value, int axis) {
  return value && tc_is_tensor_tile(value) && value->type->shape[axis] > 1;
}

int tc_contiguous_axis(const TcOp *access) {
  const TcType *tile = tc_tile_access_type(access);
  TcTileAccess place = tc_tile_access_of(access);
  int unknown = -1;
  for (int axis = tile->rank - 1; axis >= 0; axis--) {
    if (tile->shape[axis] == 1 || varies_along(place.base, axis) || varies_along(place.offset, axis)) continue;
    if (!place.strides[axis].value && place.strides[axis].constant == 1) return axis;
    if (place.strides[axis].value && axis == tc_lane_axis(tile)) unknown = axis;
  }
  return unknown;
}

TcLayout tc_access_layout(const TcOp *access) {
  const TcType *tile = tc_tile_access_type(access);
  int axis = tc_is_atomic(access) ? -1 : tc_contiguous_axis(access);
  return deal_along(start_dealing(tile, tc_block_size(access)), axis < 0 ? tc_lane_axis(tile) : axis,
                    tc_widest_access(tile, axis));
}

TcLayout tc_ordered_layout(const TcType *tile, int thread_count) {
  Dealer dealer = start_dealing(tile, thread_count);
  for (int axis = tile->rank - 1; axis >= 0; axis--) keep_neighbours(&dealer, axis, tile->shape[axis]);
  deal_other_axes(&dealer, -1);
  return dealer.layout;
}

bool tc_uses_tensor_cores(const TcOp *dot) {
  const TcFloatFormat *format = dot->operands.items[0]->type->element->format;
  bool is_taken = format == &tc_f16 || format == &tc_bf16 || (format == &tc_f32 && tc_op_flag(dot, "tf32"));
  return is_taken && dot->operands.items[1]->type->element->format == format &&
         tc_op_result(dot)->type->element->format == &tc_f32 && tc_block_size(dot) > 1;
}

void tc_place_fragment(TcLayout *layout, const TcType *tile, int along, int64_t run, int across) {
  for (int bit = 0; bit < TC_LANE_BITS; bit++)
    layout->steps[bit] = bit < 2 ? tc_position(tile, along, run << bit) : tc_position(tile, across, 1 << (bit - 2));
}

static int64_t undealt_size(const Dealer *dealer, int axis, int64_t unit) {
  return free_bits(dealer, axis) ? unit << __builtin_popcountll((uint64_t)free_bits(dealer, axis)) : 0;
}

TcLayout tc_dot_layout(const TcOp *dot, bool keeps_rows) {
  const TcType *tile = tc_op_result(dot)->type;
  int rows = tile->rank - 2;
  int columns = tile->rank - 1;
  Dealer dealer = start_dealing(tile, tc_block_size(dot));
  if (!tc_uses_tensor_cores(dot)) {
    // A thread reads each factor in runs, and multiplies every pair.
    keep_neighbours(&dealer, columns, tc_widest_access(tile, columns));
    keep_neighbours(&dealer, rows, tc_widest_access(tile, rows));
    return deal_along(dealer, columns, 1);
  }
  tc_place_fragment(&dealer.layout, tile, columns, 2, rows);
  dealer.next = TC_LANE_BITS;
  dealer.taken = tc_position(tile, rows, 15) | tc_position(tile, columns, 7);
  deal(&dealer, rows - 1, TC_MAX_THREAD_BITS);
  // A warp's part is kept square, since that reads the least of the factors.
  for (int bit = dealer.next; bit < dealer.layout.bit_count; bit++) {
    bool splits_columns = !keeps_rows && undealt_size(&dealer, columns, 8) > undealt_size(&dealer, rows, 16);
    deal(&dealer, splits_columns ? columns : rows, bit + 1);
  }
  return dealer.layout;
}

TcLaneMap tc_factor_map(const TcOp *dot, int factor) {
  const TcType *accumulator = tc_op_result(dot)->type;
  TcLaneMap map = tc_same_axes(accumulator, dot->operands.items[factor]->type);
  map.axes[accumulator->rank - 1 - factor] = -1;
  return map;
}

TcLayout tc_factor_layout(const TcOp *dot, int factor, const TcLayout *accumulator) {
  TcLaneMap map = tc_factor_map(dot, factor);
  TcLayout layout = tc_map_layout(&map, accumulator);
  const TcType *tile = map.to;
  tc_place_fragment(&layout, tile, tile->rank - 1 - factor, 32 / tile->element->width, tile->rank - 2 + factor);
  return layout;
}

TcValue *tc_build_layout_change(const TcBuilder *builder, TcValue *tile, const TcLayout *layout) {
  const TcType *type = tc_type_with_layout(builder->context, tile->type, layout);
  return type == tile->type ? tile : tc_build_value(builder, TC_OP_TILE_RESHAPE, type, TC_VALUES(tile));
}

bool tc_changes_layout(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_RESHAPE) && tc_is_tensor_tile(tc_op_result(op)) &&
         tc_shapes_agree(op->operands.items[0]->type, tc_op_result(op)->type) && tc_moves_between_threads(op);
}

bool tc_is_plain_dot(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_DOT) && !tc_uses_tensor_cores(op);
}

const TcType *tc_mapped_type(TcContext *context, TcLaneMap map) {
  TcLayout layout = tc_layout_of(map.from);
  layout = tc_map_layout(&map, &layout);
  return tc_type_with_layout(context, map.to, &layout);
}

const TcType *tc_collapsed_type(TcContext *context, const TcType *tile, int axis) {
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < tile->rank; i++) shape[i] = i == axis ? 1 : tile->shape[i];
  return tc_mapped_type(context, tc_same_axes(tile, tc_type_with_shape(context, tile, tile->rank, shape)));
}

bool tc_works_on_lanes(const TcOp *op) {
  if (!op || tc_op_has_trait(op, TC_TERMINATOR | TC_CALL)) return false;
  return tc_op_has_trait(op, TC_ELEMENTWISE) || tc_op_in_dialect(op, TC_DIALECT_TILE);
}

const TcType *tc_worked_type(const TcOp *op) {
  return tc_op_is(op, TC_OP_TILE_REDUCE) ? op->operands.items[0]->type : tc_tile_access_type(op);
}
