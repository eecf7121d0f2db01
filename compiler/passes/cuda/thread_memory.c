// One thread's part of a load, a store or an atomic.
//
// Its lanes fall into runs that lie side by side in memory. If all are active and aligned, each run is one wide access;
// otherwise the lanes move one by one.
#include "compiler/analysis/int_range.h"
#include "compiler/build/fold.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cuda/registers.h"

typedef struct Access {
  const TcOp *op;
  const TcType *tile;
  TcTileAccess place; // With registers for its tiles.
  TcValue *value;     // Of a write, in the order of `lanes`.
  int axis;           // Of the runs; -1 if there are none.
  int64_t width;      // The lanes in a run.
  TcIntList starts;   // The positions at which runs start.
  TcIntList lanes;    // All positions, run by run.
} Access;

// A scalar, or the operand's registers that go with the positions.
static TcValue *operand_at(const TcBuilder *builder, const Access *access, const char *name, TcValue *registers,
                           TcIntList positions) {
  if (registers->type->kind != TC_TYPE_VECTOR) return registers;
  TcLaneMap map = tc_same_axes(access->tile, tc_op_operand(access->op, name)->type);
  return tc_mapped_registers(builder, registers, &map, positions);
}

// `tile` is the access's own, or one of its shape whose layout says where each thread starts.
static TcValue *addresses_at(const TcBuilder *builder, const Access *access, const TcType *tile, TcIntList positions) {
  TcContext *context = builder->context;
  const TcTileAccess *place = &access->place;
  TcValue *offsets = tc_row_spread(builder, tc_build_index(builder, 0), positions.count);
  for (int axis = 0; axis < tile->rank; axis++) {
    if (tile->shape[axis] == 1) continue;
    TcValue *coordinates = tc_lane_coordinates(builder, tile, axis, positions);
    TcValue *distances =
        tc_row_apply(builder, TC_OP_ARITH_MULI, coordinates, tc_mixed_value(builder, place->strides[axis]));
    offsets = tc_row_apply(builder, TC_OP_ARITH_ADDI, offsets, distances);
  }
  if (place->offset) {
    TcValue *offset = operand_at(builder, access, "offset", place->offset, positions);
    offsets = tc_row_apply(builder, TC_OP_ARITH_ADDI, offsets,
                           tc_build_int_resize(builder, offset, tc_type_index(context), true));
  }
  TcValue *base = operand_at(builder, access, "base", place->base, positions);
  if (base->type->kind == TC_TYPE_MEMREF)
    base = tc_build_value(builder, TC_OP_TILE_POINTER, tc_type_pointer(context, tile->element), TC_VALUES(base));
  return tc_row_apply(builder, TC_OP_TILE_ADDPTR, tc_row_spread(builder, base, positions.count), offsets);
}

// NULL if the tile has no padding.
static TcValue *is_outside_padding(const TcBuilder *builder, const TcType *tile, TcIntList positions) {
  TcValue *is_outside = NULL;
  for (int axis = 0; axis < tile->rank; axis++) {
    if (!tc_is_padded(tile, axis)) continue;
    TcValue *coordinates = tc_padded_coordinates(builder, tile, axis, positions);
    TcValue *size = tc_build_index(builder, tile->shape[axis]);
    is_outside = tc_and_then(builder, is_outside, tc_row_is_below(builder, coordinates, size));
  }
  return is_outside;
}

// Whether the lanes are active, but for the mask; NULL if all are. Copies of a lane are read, but not written.
static TcValue *is_valid_at(const TcBuilder *builder, const Access *access, TcIntList positions) {
  const TcType *tile = access->tile;
  TcValue *is_valid = access->value ? is_outside_padding(builder, tile, positions) : NULL;
  for (int axis = 0; access->place.has_valid && axis < tile->rank; axis++) {
    TcMixed extent = access->place.valid[axis];
    if (!extent.value && extent.constant >= tile->shape[axis]) continue;
    TcValue *coordinates = tc_lane_coordinates(builder, tile, axis, positions);
    is_valid = tc_and_then(builder, is_valid, tc_row_is_below(builder, coordinates, tc_mixed_value(builder, extent)));
  }
  return is_valid;
}

static TcValue *move_lanes(const TcBuilder *builder, const Access *access, TcValue *starts) {
  TcArena *arena = &builder->context->arena;
  TcTileAccess lanes = {starts, .fill = access->place.fill, .is_volatile = access->place.is_volatile,
                        .is_speculative = access->place.is_speculative};
  if (access->width > 1) {
    TcIntList runs = {0};
    TcIntList steps = {0};
    for (int i = 0; i < access->lanes.count; i++) {
      TC_PUSH(arena, &runs, i / access->width);
      TC_PUSH(arena, &steps, i % access->width);
    }
    lanes.base = tc_row_pick(builder, starts, runs);
    TcValue *stride = tc_mixed_value(builder, access->place.strides[access->axis]);
    lanes.offset = tc_row_apply(builder, TC_OP_ARITH_MULI, tc_row_constant(builder, steps), stride);
  }
  TcValue *mask = access->place.mask ? operand_at(builder, access, "mask", access->place.mask, access->lanes) : NULL;
  lanes.mask = tc_and_then(builder, is_valid_at(builder, access, access->lanes), mask);
  if (!access->value)
    return tc_build_tile_read(builder, &lanes,
                              tc_row_type(builder->context, access->tile->element, access->lanes.count));
  tc_build_tile_write(builder, &lanes, access->value);
  return NULL;
}

static int64_t run_bytes(const Access *access) {
  return access->width * tc_type_byte_size(access->tile->element);
}

static TcValue *move_runs(const TcBuilder *builder, const Access *access, TcValue *starts) {
  TcContext *context = builder->context;
  const TcType *type = tc_row_type(context, access->tile->element, access->width);
  TcValueList runs = {0};
  for (int i = 0; i < access->starts.count; i++) {
    TcTileAccess run = {tc_row_lane(builder, starts, i), .strides = {{.constant = 1}}};
    TcOp *op =
        access->value
            ? tc_build_tile_write(builder, &run, tc_row_part(builder, access->value, i * access->width, access->width))
            : tc_build_tile_read(builder, &run, type)->op;
    tc_op_set_attr(op, "alignment", tc_attr_int(context, tc_type_integer(context, 64), run_bytes(access)));
    if (!access->value) TC_PUSH(&context->arena, &runs, tc_op_result(op));
  }
  return access->value ? NULL : tc_row_join(builder, runs);
}

// The vector may be NULL, and then so is the result.
static TcValue *fold_lanes(const TcBuilder *builder, TcOpId id, TcValue *row) {
  if (!row) return NULL;
  for (int64_t half = row->type->shape[0] / 2; half > 0; half /= 2) {
    TcValue *low = tc_row_part(builder, row, 0, half);
    row = tc_row_apply(builder, id, low, tc_row_part(builder, row, half, half));
  }
  return tc_row_lane(builder, row, 0);
}

static bool is_known_aligned(const Access *access, int axis, int64_t width) {
  const TcTileAccess *place = &access->place;
  if (!tc_is_shared_view(place->base->op) || place->strides[axis].value || place->strides[axis].constant != 1)
    return false;
  for (int other = 0; other < access->tile->rank; other++) {
    if (other != axis && (place->strides[other].value || place->strides[other].constant % width != 0)) return false;
  }
  return !place->offset || tc_int_range(place->offset).zero_bits >= __builtin_ctzll((uint64_t)width);
}

static TcValue *is_aligned(const TcBuilder *builder, const Access *access, TcValue *starts) {
  if (is_known_aligned(access, access->axis, access->width)) return NULL;
  const TcType *integer = tc_type_integer(builder->context, 64);
  const TcType *integers = tc_type_with_element(builder->context, starts->type, integer);
  TcValue *any = fold_lanes(builder, TC_OP_ARITH_ORI,
                            tc_build_value(builder, TC_OP_TILE_POINTER_CAST, integers, TC_VALUES(starts)));
  TcValue *low = tc_build_value(builder, TC_OP_ARITH_ANDI, NULL,
                                TC_VALUES(any, tc_build_int(builder, integer, run_bytes(access) - 1)));
  TcValue *aligned = tc_build_folded_compare(builder, TC_EQ, low, tc_build_int(builder, integer, 0));
  TcValue *stride = access->place.strides[access->axis].value;
  return tc_and_then(
      builder, stride ? tc_build_folded_compare(builder, TC_EQ, stride, tc_build_index(builder, 1)) : NULL, aligned);
}

// NULL if that is certain. The mask of an invalid lane may be poison, and so may the address of an inactive one.
static TcValue *may_move_runs(const TcBuilder *builder, const Access *access, TcValue *starts) {
  TcIntList ends = {0};
  for (int i = 1; i <= access->starts.count; i++)
    TC_PUSH(&builder->context->arena, &ends, access->lanes.items[i * access->width - 1]);
  TcValue *may = fold_lanes(builder, TC_OP_ARITH_ANDI, is_valid_at(builder, access, ends));
  may = tc_and_then(builder, may, fold_lanes(builder, TC_OP_ARITH_ANDI, access->place.mask));
  return tc_and_then(builder, may, is_aligned(builder, access, starts));
}

static TcValue *move(const TcBuilder *builder, const Access *access) {
  TcValue *starts = addresses_at(builder, access, access->tile, access->starts);
  if (access->width == 1) return move_lanes(builder, access, starts);
  TcValue *is_wide = may_move_runs(builder, access, starts);
  if (!is_wide) return move_runs(builder, access, starts);
  TcBuilder branches[2];
  const TcType *type = access->value ? NULL : tc_registers_type(builder->context, access->tile);
  TcValue *result = tc_nest_if(builder, is_wide, type, branches);
  for (int i = 0; i < 2; i++) {
    TcValue *moved = (i == 0 ? move_runs : move_lanes)(&branches[i], access, starts);
    tc_nest_yield(&branches[i], (TcValueList){&moved, moved != NULL, 0});
  }
  return result;
}

static void find_runs(TcArena *arena, Access *access) {
  const TcTileAccess *place = &access->place;
  // Scratch that is a thread's own becomes registers, unless its address is looked at.
  bool is_private = tc_is_scratch_allocation(place->base->op);
  access->axis = place->is_volatile || place->is_speculative || is_private ? -1 : tc_contiguous_axis(access->op);
  int64_t bits = tc_register_bits(access->tile);
  int64_t widest = tc_widest_access(access->tile, access->axis);
  for (access->width = 1; access->width < widest; access->width *= 2) {
    int64_t step = tc_position(access->tile, access->axis, access->width);
    if (!(bits & step)) break;
    bits -= step;
  }
  access->starts = tc_positions_in(arena, bits);
  TcIntList run = tc_positions_in(arena, tc_register_bits(access->tile) - bits);
  for (int i = 0; i < access->starts.count * run.count; i++)
    TC_PUSH(arena, &access->lanes, access->starts.items[i / run.count] + run.items[i % run.count]);
}

// ldmatrix reads matrices of 8 x 8 lanes of 16 bits, of which a thread gets two neighbours in one line.
typedef struct Matrices {
  int along; // The axis of those neighbours.
  int across;
  bool is_transposed;
} Matrices;

static bool find_matrices(const Access *access, Matrices *matrices) {
  const TcType *tile = access->tile;
  const TcTileAccess *place = &access->place;
  TcLayout layout = tc_layout_of(tile);
  if (access->value || tile->element->width != 16 || place->offset || place->mask || place->has_valid) return false;
  int along = tc_axis_of_step(tile, layout.steps[0]);
  int across = tc_axis_of_step(tile, layout.steps[2]);
  if (along < 0 || across < 0 || along == across || tile->shape[along] % 8 != 0 || tile->shape[across] % 8 != 0)
    return false;
  TcLayout fragment = layout;
  tc_place_fragment(&fragment, tile, along, 2, across);
  *matrices = (Matrices){along, across, is_known_aligned(access, across, 8)};
  return tc_layouts_equal(&layout, &fragment) && (tc_register_bits(tile) & tc_position(tile, along, 1)) &&
         (matrices->is_transposed || is_known_aligned(access, along, 8));
}

// Each instruction reads up to four matrices, and each thread gives the address of a row of one.
static TcValue *load_matrices(const TcBuilder *builder, const Access *access, Matrices matrices) {
  TcContext *context = builder->context;
  const TcType *tile = access->tile;
  int64_t pair = tc_position(tile, matrices.along, 1);
  int64_t others = tc_register_bits(tile) - pair;
  TcLayout rows = tc_layout_of(tile);
  for (int bit = 0; bit < TC_LANE_BITS; bit++) {
    rows.steps[bit] = bit < 3 ? tc_position(tile, matrices.is_transposed ? matrices.along : matrices.across, 1 << bit)
                              : others & -others;
    if (bit >= 3) others -= rows.steps[bit];
  }
  TcIntList starts = tc_positions_in(&context->arena, others);
  TcIntList group = tc_positions_in(&context->arena, rows.steps[3] | rows.steps[4]);
  TcValue *addresses = addresses_at(builder, access, tc_type_with_layout(context, tile, &rows), starts);

  TcValueList parts = {0};
  TcIntList positions = {0};
  for (int i = 0; i < starts.count; i++) {
    TcOpDraft draft = {
        .operands = {TC_VALUES(tc_row_lane(builder, addresses, i))},
        .results = TC_TYPES(tc_row_type(context, tile->element, INT64_C(2) * group.count)),
        .attributes = TC_ATTRS({"transpose", matrices.is_transposed ? tc_attr_unit(context) : NULL}),
    };
    TC_PUSH(&context->arena, &parts, tc_op_result(tc_build(builder, TC_OP_TILE_LDMATRIX, &draft)));
    for (int j = 0; j < 2 * group.count; j++)
      TC_PUSH(&context->arena, &positions, starts.items[i] + group.items[j / 2] + j % 2 * pair);
  }
  return tc_sort_registers(builder, tc_row_join(builder, parts), tile, positions);
}

static void write_as_owner(const TcBuilder *builder, const Access *access) {
  TcValue *is_owner = tc_thread_is_owner(builder, access->tile);
  TcBuilder branches[2] = {*builder};
  if (is_owner) tc_nest_if(builder, is_owner, NULL, branches);
  move(&branches[0], access);
  for (int i = 0; is_owner && i < 2; i++) tc_nest_yield(&branches[i], (TcValueList){0});
}

bool tc_map_access(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  Access access = {op, tc_tile_access_type(op), .place = tc_tile_access_of(op)};
  access.place.base = tc_converted(rewriter, access.place.base);
  access.place.offset = tc_converted(rewriter, access.place.offset);
  access.place.mask = tc_converted(rewriter, access.place.mask);
  find_runs(rewriter->run->scratch, &access);
  if (tc_is_tile_write(op)) {
    access.value =
        operand_at(builder, &access, "value", tc_converted(rewriter, tc_op_operand(op, "value")), access.lanes);
    write_as_owner(builder, &access);
    return tc_erase_op(rewriter, op);
  }
  Matrices matrices;
  TcValue *registers = find_matrices(&access, &matrices)
                           ? load_matrices(builder, &access, matrices)
                           : tc_sort_registers(builder, move(builder, &access), access.tile, access.lanes);
  return tc_replace_op(rewriter, op, TC_VALUES(registers));
}

TcValue *tc_guard(TcOp *op, TcValue *condition) {
  TcValue *result = op->results.count > 0 ? tc_op_result(op) : NULL;
  if (!condition) return result;
  TcBuilder builder = tc_builder_before(op);
  TcBuilder branches[2];
  TcValue *guarded = tc_nest_if(&builder, condition, result ? result->type : NULL, branches);
  if (result) tc_value_replace_uses(result, guarded);
  tc_op_move(op, branches[0].block, NULL);
  tc_nest_yield(&branches[0], op->results);
  TcValue *nothing = result ? tc_build_value(&branches[1], TC_OP_UB_POISON, result->type, (TcValueList){0}) : NULL;
  tc_nest_yield(&branches[1], (TcValueList){&nothing, op->results.count, 0});
  return guarded;
}

// Only a lane's owner learns its old value.
bool tc_map_atomic(TcRewriter *rewriter, TcOp *op) {
  const TcBuilder *builder = &rewriter->builder;
  TcArena *arena = rewriter->run->scratch;
  const TcType *tile = tc_op_result(op)->type;
  TcIntList positions = tc_register_positions(builder, tile);
  TcValue *is_owner = tc_thread_is_owner(builder, tile);
  TcValue *is_real = is_outside_padding(builder, tile, positions);
  TcValueList olds = {0};
  for (int lane = 0; lane < positions.count; lane++) {
    TcValue *condition = tc_and_then(builder, is_owner, is_real ? tc_row_lane(builder, is_real, lane) : NULL);
    TcOp *scalar = tc_op_clone(op, NULL);
    for (int i = 0; i < op->operands.count; i++)
      tc_op_set_operand(scalar, i, tc_row_lane(builder, tc_converted(rewriter, op->operands.items[i]), lane));
    tc_op_result(scalar)->type = tile->element;
    tc_op_move(scalar, builder->block, builder->before);
    TC_PUSH(arena, &olds, tc_guard(scalar, condition));
  }
  return tc_replace_op(rewriter, op, TC_VALUES(tc_row_of(builder, olds)));
}
