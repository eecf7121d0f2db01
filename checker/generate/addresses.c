// The address arithmetic and the masks of Triton kernels.
#include "checker/generate/kernels.h"

// Where the lanes lie along one dimension.
typedef struct Axis {
  TcGenValue *positions;
  TcGenValue *mask;  // May be NULL.
  TcGenRange active; // The positions that the mask may let through.
} Axis;

static TcGenValue *scalar_between(TcGen *gen, int low, int high) {
  return tc_gen_between(gen, TC_GEN_I32, low, high, TC_GEN_SYMBOL);
}

static TcGenValue *number(TcGen *gen, int64_t value) {
  return tc_gen_integer(gen, tc_gen_scalar(TC_GEN_I32), value);
}

static TcGenValue *with_scalar(TcGen *gen, const char *name, TcGenValue *tile, TcGenValue *scalar) {
  return tc_gen_binary(gen, name, tile, tc_gen_splat_tile(gen, scalar, tile->type.shape));
}

// Orders the lanes of a block in another way.
static TcGenValue *permuted(TcGen *gen, TcGenValue *lanes) {
  int size = lanes->type.shape.at[0];
  switch (tc_gen_draw(gen, 0, 2)) {
  case 0: return tc_gen_binary(gen, "arith.subi", tc_gen_integer(gen, lanes->type, size - 1), lanes);
  case 1: {
    TcGenValue *flipped = with_scalar(gen, "arith.xori", lanes, scalar_between(gen, 0, size - 1));
    flipped->range = lanes->range;
    return flipped;
  }
  default: lanes = with_scalar(gen, "arith.addi", lanes, scalar_between(gen, 0, size));
  }
  return with_scalar(gen, "arith.remsi", lanes, number(gen, size));
}

// The same positions, by a way that an analysis of addresses may get wrong.
static TcGenValue *disguised(TcGen *gen, TcGenValue *positions) {
  TcGenValue *result;
  int form = tc_gen_draw(gen, 0, 2);
  if (form == 0 && tc_gen_within(positions->range, tc_gen_full_range(TC_GEN_I8))) {
    TcGenValue *narrow = tc_gen_convert(gen, positions, tc_gen_chance(gen, 50) ? TC_GEN_I8 : TC_GEN_I16);
    result = tc_gen_op(gen, positions->type, "arith.extsi $v : $t to $r", narrow, narrow);
  } else if (form == 1) {
    TcGenValue *shift = number(gen, tc_gen_draw(gen, 1, 4));
    result = with_scalar(gen, "arith.shrsi", with_scalar(gen, "arith.shli", positions, shift), shift);
  } else {
    TcGenValue *wild =
        tc_gen_chance(gen, 50) ? number(gen, INT32_MAX - 1) : tc_gen_value(gen, tc_gen_scalar(TC_GEN_I32));
    result = with_scalar(gen, "arith.subi", with_scalar(gen, "arith.addi", positions, wild), wild);
  }
  result->range = positions->range;
  return result;
}

// Lets lanes coincide.
static TcGenValue *scattered(TcGen *gen, TcGenValue *positions) {
  int size = positions->type.shape.at[0];
  switch (tc_gen_draw(gen, 0, 6)) {
  case 4: { // An offset that wraps in a narrow type.
    TcGenValue *narrow =
        tc_gen_convert(gen, with_scalar(gen, "arith.addi", positions, scalar_between(gen, 120, 127)), TC_GEN_I8);
    TcGenValue *wide = tc_gen_op(gen, positions->type, "arith.extsi $v : $t to $r", narrow, narrow);
    wide->range = tc_gen_full_range(TC_GEN_I8);
    return with_scalar(gen, "arith.remsi", wide, number(gen, 16));
  }
  case 0: return with_scalar(gen, "arith.divsi", positions, scalar_between(gen, 1, 4));
  case 1: return with_scalar(gen, "arith.minsi", positions, scalar_between(gen, 0, size));
  case 2: return with_scalar(gen, "arith.muli", positions, scalar_between(gen, -2, 2));
  case 3: {
    TcGenValue *data = tc_gen_find(gen, (TcGenQuery){.type = &positions->type});
    return with_scalar(gen, "arith.andi", data, number(gen, 7));
  }
  default:
    return with_scalar(gen, tc_gen_word(gen, "arith.remsi arith.remsi arith.remui"), positions,
                       scalar_between(gen, 1, 2 * size));
  }
}

static void restrict_to(TcGen *gen, TcGenValue **mask, TcGenValue *condition) {
  *mask = *mask ? tc_gen_binary(gen, "arith.andi", *mask, condition) : condition;
}

static void mask_axis(TcGen *gen, Axis *axis) {
  TcGenValue *positions = axis->positions;
  TcGenInts shape = positions->type.shape;
  int low = (int)axis->active.low, high = (int)axis->active.high;
  if (tc_gen_chance(gen, 45)) {
    int most = tc_gen_draw(gen, (low + high + 1) / 2, high + 1);
    TcGenValue *bound =
        tc_gen_splat_tile(gen, scalar_between(gen, tc_gen_chance(gen, 70) ? (low + most) / 2 : low - 2, most), shape);
    int form = tc_gen_draw(gen, 0, 5);
    axis->mask = form == 0 ? tc_gen_compare(gen, "sgt", bound, positions)
                           : tc_gen_compare(gen, form == 1 ? "sle" : "slt", positions, bound);
    int64_t last = bound->range.high - (form != 1);
    if (last < high) axis->active.high = last < low ? low : last;
  }
  if (tc_gen_chance(gen, 10)) {
    // Whatever these let through, the buffer has room for it.
    TcGenValue *bound =
        tc_gen_chance(gen, 50) ? scalar_between(gen, low - 1, high + 1) : tc_gen_value(gen, tc_gen_scalar(TC_GEN_I32));
    TcGenValue *moved =
        tc_gen_chance(gen, 40) ? with_scalar(gen, "arith.addi", positions, tc_gen_value(gen, bound->type)) : positions;
    const char *predicate = tc_gen_word(gen, "ult ule ugt ne eq sgt slt sle");
    restrict_to(gen, &axis->mask, tc_gen_compare(gen, predicate, moved, tc_gen_splat_tile(gen, bound, shape)));
  }
  if (tc_gen_chance(gen, low < 0 ? 70 : 8)) {
    TcGenValue *bound = tc_gen_splat_tile(gen, scalar_between(gen, 0, low < 0 ? 0 : 2), shape);
    restrict_to(gen, &axis->mask, tc_gen_compare(gen, "sge", positions, bound));
    if (low < 0) axis->active = (TcGenRange){0, axis->active.high < 0 ? 0 : axis->active.high};
  }
}

// `block` tells the programs of the grid apart; it may be NULL.
static Axis axis_of(TcGen *gen, int size, TcGenValue *block, bool is_private) {
  TcGenValue *positions = tc_gen_range_tile(gen, size);
  bool is_irregular = tc_gen_chance(gen, 30) && tc_gen_allows(gen, tc_gen_irregular_load);
  if (is_irregular && (is_private || tc_gen_chance(gen, 30))) positions = permuted(gen, positions);
  if (gen->function->scope->depth > 0 && tc_gen_chance(gen, 45)) {
    TcGenValue *trip = tc_gen_between(gen, TC_GEN_I32, 0, 2, TC_GEN_NOT_AFFINE);
    block =
        block ? tc_gen_binary(gen, "arith.addi", trip, tc_gen_binary(gen, "arith.muli", block, number(gen, 3))) : trip;
  }
  if (block)
    positions = with_scalar(gen, "arith.addi", positions, tc_gen_binary(gen, "arith.muli", block, number(gen, size)));
  if (tc_gen_chance(gen, 12)) {
    TcGenValue *shift = is_private ? number(gen, -1) : scalar_between(gen, -2, 3);
    positions = with_scalar(gen, "arith.addi", positions, shift);
  }
  if (is_irregular && !is_private) positions = scattered(gen, positions);
  if (tc_gen_chance(gen, 10) && tc_gen_allows(gen, tc_gen_irregular_load)) positions = disguised(gen, positions);
  Axis axis = {positions, NULL, positions->range};
  mask_axis(gen, &axis);
  return axis;
}

static TcGenValue *block_of(TcGen *gen, int dimension, int rank) {
  if (dimension > 1 || (gen->grid[dimension] == 1 && rank > 1 && tc_gen_chance(gen, 70))) return NULL;
  TcGenValue *id = tc_gen_program_id(gen, dimension);
  if (rank > 1 || gen->grid[1] == 1) return id;
  TcGenValue *row = tc_gen_program_id(gen, 1);
  return tc_gen_binary(gen, "arith.addi", id, tc_gen_binary(gen, "arith.muli", row, number(gen, gen->grid[0])));
}

static TcGenValue *lifted(TcGen *gen, TcGenValue *row, int dimension, int rank) {
  for (int d = 0; d < rank; d++) {
    if (d != dimension) row = tc_gen_expand_tile(gen, row, d);
  }
  return row;
}

TcGenValue *tc_gen_pointer_argument(TcGen *gen, TcGenElement element, TcGenSharing sharing, int length) {
  TcGenType type = {.kind = TC_GEN_POINTER, .element = element};
  bool may_share = sharing == TC_GEN_READ_ONLY && tc_gen_chance(gen, 50);
  TcGenValue *argument = may_share ? tc_gen_find(gen, (TcGenQuery){.type = &type}) : NULL;
  if (!argument || !argument->is_read_only) argument = tc_gen_argument(gen, type);
  argument->is_read_only = sharing == TC_GEN_READ_ONLY;
  if (argument->length < length) argument->length = length;
  return argument;
}

TcGenValue *tc_gen_advance(TcGen *gen, TcGenValue *pointers, TcGenValue *offsets) {
  if (offsets->range.low >= 0 && tc_gen_habit(gen, TC_GEN_MIXED_WIDTHS, 15))
    offsets = tc_gen_convert(gen, offsets, TC_GEN_I64);
  return tc_gen_op(gen, pointers->type, "tt.addptr $v, $v : $r, $t", pointers, offsets, offsets);
}

static TcGenAddresses scalar_address(TcGen *gen, TcGenElement element, TcGenSharing sharing) {
  TcGenValue *offset =
      sharing == TC_GEN_PRIVATE ? block_of(gen, 0, 1) : tc_gen_between(gen, TC_GEN_I32, 0, 7, TC_GEN_NOT_AFFINE);
  TcGenAddresses addresses = {.end = (int)offset->range.high + 1};
  addresses.argument = tc_gen_pointer_argument(gen, element, sharing, addresses.end);
  addresses.pointers = tc_gen_advance(gen, addresses.argument, offset);
  if (tc_gen_chance(gen, 15)) addresses.mask = tc_gen_condition(gen, offset->type);
  return addresses;
}

// Adds the terms up and then to the base, or adds each to pointers that are stretched in between.
static TcGenValue *pointers_from(TcGen *gen, TcGenValue *base, TcGenValues terms, TcGenInts shape) {
  if (tc_gen_chance(gen, 50)) {
    TcGenValue *sum = tc_gen_broadcast_tile(gen, terms.at[0], shape);
    for (int i = 1; i < terms.count; i++)
      sum = tc_gen_binary(gen, "arith.addi", sum, tc_gen_broadcast_tile(gen, terms.at[i], shape));
    terms = TC_GEN_VALUES(sum);
  }
  TcGenValue *pointers = tc_gen_advance(gen, tc_gen_splat_tile(gen, base, terms.at[0]->type.shape), terms.at[0]);
  pointers = tc_gen_broadcast_tile(gen, pointers, shape);
  for (int i = 1; i < terms.count; i++)
    pointers = tc_gen_advance(gen, pointers, tc_gen_broadcast_tile(gen, terms.at[i], shape));
  return pointers;
}

// A mask that is the same in all lanes, or that comes from data.
static TcGenValue *unrelated_mask(TcGen *gen, TcGenInts shape) {
  TcGenType type = tc_gen_tile_type(TC_GEN_I1, shape);
  TcGenValue *found = tc_gen_chance(gen, 60) ? tc_gen_find(gen, (TcGenQuery){.type = &type}) : NULL;
  return found ? found : tc_gen_splat_tile(gen, tc_gen_condition(gen, tc_gen_scalar(TC_GEN_I1)), shape);
}

static TcGenValue *triangle(TcGen *gen, TcGenValues terms, TcGenInts shape) {
  TcGenValue *columns = tc_gen_broadcast_tile(gen, terms.at[0], shape);
  return tc_gen_compare(gen, "sle", columns, tc_gen_broadcast_tile(gen, terms.at[1], shape));
}

TcGenAddresses tc_gen_addresses(TcGen *gen, TcGenType tile, TcGenSharing sharing) {
  if (tile.kind == TC_GEN_SCALAR) return scalar_address(gen, tile.element, sharing);
  int rank = tile.shape.count, first_value = gen->function->values.count;
  bool is_private = sharing == TC_GEN_PRIVATE;
  TcGenInts order = tc_gen_chance(gen, 75) ? tc_gen_counting(rank) : tc_gen_permutation(gen, rank);
  TcGenAddresses addresses = {0};
  TcGenValues terms = {0};
  TcGenRange reach = {0, 0}; // Of the active lanes, over the dimensions so far.
  for (int i = rank - 1; i >= 0; i--) {
    int d = order.at[i], extent = (int)(reach.high - reach.low) + 1;
    TcGenValue *block = is_private || tc_gen_chance(gen, 60) ? block_of(gen, d, rank) : NULL;
    Axis axis = axis_of(gen, tile.shape.at[d], block, is_private);
    TcGenValue *term = lifted(gen, axis.positions, d, rank);
    TcGenValue *stride =
        tc_gen_chance(gen, extent > 1 ? 50 : 15) ? scalar_between(gen, extent, extent + 1) : number(gen, extent);
    if (stride->range.high > 1) term = with_scalar(gen, "arith.muli", term, stride);
    tc_gen_add(&terms, term);
    if (axis.active.low < 0) reach.low += axis.active.low * stride->range.high;
    if (axis.active.high > 0) reach.high += axis.active.high * stride->range.high;
    if (axis.mask)
      restrict_to(gen, &addresses.mask, tc_gen_broadcast_tile(gen, lifted(gen, axis.mask, d, rank), tile.shape));
  }
  if (tc_gen_chance(gen, 10)) restrict_to(gen, &addresses.mask, unrelated_mask(gen, tile.shape));
  if (rank > 1 && tc_gen_chance(gen, 8)) restrict_to(gen, &addresses.mask, triangle(gen, terms, tile.shape));
  addresses.end = (int)(reach.high - reach.low) + 1;
  addresses.argument = tc_gen_pointer_argument(gen, tile.element, sharing, addresses.end);
  TcGenValue *base =
      reach.low < 0 ? tc_gen_advance(gen, addresses.argument, number(gen, -reach.low)) : addresses.argument;
  addresses.pointers = pointers_from(gen, base, terms, tile.shape);
  // Mostly the statements that follow should work on data, and not on these.
  if (tc_gen_chance(gen, 85)) gen->function->values.count = first_value;
  return addresses;
}
