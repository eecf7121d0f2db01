// The vector ops that read and write tensors and memrefs.
#include "checker/generate/statements.h"
#include "checker/generate/views.h"

// Where in an array a vector lies.
typedef struct Place {
  TcGenType vector;
  TcGenInts dimensions; // Of the array, for each of the vector's; -1 where a read broadcasts.
  TcGenValues indices;
  const char *in_bounds;
  TcGenValue *mask; // May be NULL.
} Place;

// Arrays of i1 are left out: a vector packs its bits, and a memref does not.
static TcGenValue *some_array(TcGen *gen, unsigned kinds) {
  TcGenValue *array = tc_gen_any(gen, (TcGenQuery){.kinds = kinds, .least_rank = 1});
  if (array->type.element != TC_GEN_I1) return array;
  return tc_gen_fresh(gen, tc_gen_shaped(array->type.kind, TC_GEN_I32, array->type.shape));
}

// A mask's dimensions are in the order of the array's.
static TcGenValue *mask_for(TcGen *gen, const Place *place) {
  TcGenInts shape = {0};
  for (int d = 0; d < place->indices.count; d++) {
    int position = tc_gen_position(place->dimensions, d);
    if (position >= 0) tc_gen_append(&shape, place->vector.shape.at[position]);
  }
  return shape.count == place->dimensions.count ? tc_gen_mask(gen, shape) : NULL;
}

static void choose_position(TcGen *gen, Place *place, TcGenInts shape) {
  TcGenInts starts = shape;
  place->in_bounds = "";
  for (int i = 0; i < place->dimensions.count; i++) {
    int d = place->dimensions.at[i], size = place->vector.shape.at[i];
    bool is_inside = d < 0 || (size <= shape.at[d] && tc_gen_chance(gen, 75));
    if (is_inside && d >= 0) starts.at[d] -= size - 1;
    tc_gen_join(gen, &place->in_bounds, d < 0 || (is_inside && tc_gen_chance(gen, 85)) ? "true" : "false");
  }
  place->indices = tc_gen_indices(gen, tc_gen_chance(gen, 30) ? tc_gen_repeated(shape.count, 1) : starts);
}

static Place some_place(TcGen *gen, const TcGenValue *array, bool may_broadcast) {
  TcGenInts shape = array->type.shape;
  int rank = tc_gen_draw(gen, 1, shape.count < 3 ? shape.count : 3);
  Place place = {.dimensions = tc_gen_counting(shape.count)};
  // Release 16 orders the mask of a permuted write in another way.
  if (tc_gen_since(gen, 17) && tc_gen_chance(gen, 25)) place.dimensions = tc_gen_permutation(gen, shape.count);
  while (place.dimensions.count > rank) place.dimensions = tc_gen_without(place.dimensions, 0);
  TcGenInts sizes =
      tc_gen_permuted(tc_gen_chance(gen, 30) ? shape : tc_gen_smaller_shape(gen, shape), place.dimensions);
  if (tc_gen_chance(gen, 10)) sizes.at[tc_gen_draw(gen, 0, rank - 1)] += 1;
  if (may_broadcast && tc_gen_chance(gen, 15)) place.dimensions.at[tc_gen_draw(gen, 0, rank - 1)] = -1;
  place.vector = tc_gen_shaped(TC_GEN_VECTOR, array->type.element, sizes);
  choose_position(gen, &place, shape);
  if (tc_gen_chance(gen, 30)) place.mask = mask_for(gen, &place);
  return place;
}

// Mostly the same place; else one that differs in its mask, its position or all.
static Place place_like(TcGen *gen, Place place, const TcGenValue *array) {
  if (tc_gen_chance(gen, 60)) return place;
  if (tc_gen_chance(gen, 25)) return some_place(gen, array, false);
  if (tc_gen_chance(gen, 45))
    choose_position(gen, &place, array->type.shape);
  else
    place.mask = place.mask && tc_gen_chance(gen, 60) ? NULL : mask_for(gen, &place);
  return place;
}

// What follows the indices or the padding.
static const char *clauses(TcGen *gen, const Place *place) {
  const char *results = "", *map = "";
  bool is_minor = true;
  for (int i = 0; i < place->dimensions.count; i++) {
    int d = place->dimensions.at[i];
    tc_gen_join(gen, &results, d < 0 ? "0" : tc_gen_text(gen, "d$d", d));
    is_minor &= d == place->indices.count - place->dimensions.count + i;
  }
  if (!is_minor) map = tc_gen_text(gen, ", permutation_map = $s", tc_gen_map(gen, place->indices.count, results));
  return tc_gen_text(gen, "$s {in_bounds = [$s]$s}", place->mask ? tc_gen_text(gen, ", $v", place->mask) : "",
                     place->in_bounds, map);
}

static TcGenValue *read_vector(TcGen *gen, TcGenValue *array, const Place *place, TcGenValue *padding) {
  return tc_gen_op(gen, place->vector, "vector.transfer_read $v[$V], $v$s : $t, $r", array, place->indices, padding,
                   clauses(gen, place), array);
}

// Returns the array as it is afterwards.
static TcGenValue *write_vector(TcGen *gen, TcGenValue *array, const Place *place) {
  TcGenValue *vector = tc_gen_outcome(gen, place->vector);
  TcGenValues results =
      array->type.kind == TC_GEN_TENSOR ? TC_GEN_VALUES(tc_gen_name(gen, array->type)) : TC_GEN_NO_VALUES;
  tc_gen_results(gen, results, "vector.transfer_write $v, $v[$V]$s : $t, $t", vector, array, place->indices,
                 clauses(gen, place), vector, array);
  return results.count > 0 ? results.at[0] : array;
}

static TcGenValue *padding_for(TcGen *gen, const TcGenValue *array) {
  return tc_gen_value(gen, tc_gen_scalar(array->type.element));
}

static void write_transfer(TcGen *gen) {
  TcGenValue *array = some_array(gen, TC_GEN_TENSOR | TC_GEN_MEMREF);
  bool reads = tc_gen_chance(gen, 55);
  Place place = some_place(gen, array, reads);
  if (reads)
    read_vector(gen, array, &place, padding_for(gen, array));
  else
    write_vector(gen, array, &place);
}

// Reads and writes at or near one place, which invite forwarding and the removal of dead stores.
static void write_transfer_chain(TcGen *gen) {
  TcGenValue *array = some_array(gen, TC_GEN_TENSOR | TC_GEN_MEMREF);
  TcGenValue *padding = padding_for(gen, array);
  Place place = some_place(gen, array, false);
  bool reads = tc_gen_chance(gen, 35);
  for (int count = tc_gen_draw(gen, 2, 3); count > 0; count--) {
    if (reads)
      read_vector(gen, array, &place, padding);
    else
      array = write_vector(gen, array, &place);
    if (tc_gen_chance(gen, 25)) tc_gen_statements(gen, 1, 1);
    reads ^= tc_gen_chance(gen, 75);
    place = place_like(gen, place, array);
  }
}

// A loop that reads a vector, changes it and writes it back, which invites hoisting.
static void write_transfer_loop(TcGen *gen) {
  TcGenValue *array = some_array(gen, TC_GEN_TENSOR | TC_GEN_MEMREF);
  TcGenValue *padding = padding_for(gen, array);
  Place from = some_place(gen, array, false);
  Place to = place_like(gen, from, array);
  bool is_carried = array->type.kind == TC_GEN_TENSOR;
  TcGenValues carried;
  tc_gen_open_for(gen, tc_gen_bounds(gen, 4), is_carried ? TC_GEN_VALUES(array) : TC_GEN_NO_VALUES, &carried);
  if (is_carried) array = carried.at[0];
  if (tc_gen_chance(gen, 25)) {
    choose_position(gen, &from, array->type.shape);
    to = from;
  }
  TcGenValue *vector = read_vector(gen, array, &from, padding);
  if (tc_gen_chance(gen, 50))
    tc_gen_shuffle(gen, vector, vector, vector->type.shape.at[0]);
  else
    tc_gen_statements(gen, 0, 2);
  tc_gen_mix(gen, tc_gen_outcome(gen, vector->type), tc_gen_value(gen, vector->type));
  array = write_vector(gen, array, &to);
  tc_gen_close_for(gen, is_carried ? TC_GEN_VALUES(array) : TC_GEN_NO_VALUES);
}

// A run of elements in the last dimension of a memref.
typedef struct Row {
  TcGenValue *memref;
  TcGenType vector;
  const char *start; // "%m[%i, %j]"
} Row;

static Row some_row(TcGen *gen) {
  TcGenValue *memref = some_array(gen, TC_GEN_MEMREF);
  TcGenInts starts = memref->type.shape;
  int last = starts.count - 1;
  if (tc_gen_strides(memref->type).at[last] != 1) memref = tc_gen_fresh(gen, tc_gen_with_shape(memref->type, starts));
  int width = tc_gen_draw(gen, (starts.at[last] > 1) + 1, starts.at[last] < 8 ? starts.at[last] : 8);
  starts.at[last] -= width - 1;
  TcGenValues indices = tc_gen_indices(gen, starts);
  return (Row){memref, tc_gen_shaped(TC_GEN_VECTOR, memref->type.element, TC_GEN_INTS(width)),
               tc_gen_text(gen, "$v[$V]", memref, indices)};
}

static void write_plain_access(TcGen *gen) {
  Row row = some_row(gen);
  if (tc_gen_chance(gen, 50))
    tc_gen_op(gen, row.vector, "vector.load $s : $t, $r", row.start, row.memref);
  else
    tc_gen_line(gen, "vector.store $v, $s : $t, $y", tc_gen_outcome(gen, row.vector), row.start, row.memref,
                row.vector);
}

static void write_masked_access(TcGen *gen) {
  static const char *const names[][2] = {
      {"maskedload", "maskedstore"}, {"expandload", "compressstore"}, {"gather", "scatter"}};
  Row row = some_row(gen);
  int form = tc_gen_draw(gen, 0, 2);
  TcGenValues operands = TC_GEN_VALUES(tc_gen_mask(gen, row.vector.shape));
  tc_gen_add(&operands, tc_gen_value(gen, row.vector));
  const char *types = tc_gen_text(gen, "$t", row.memref);
  if (form == 2) {
    int width = row.vector.shape.at[0];
    TcGenInts order = tc_gen_chance(gen, 25) ? tc_gen_counting(width) : tc_gen_permutation(gen, width);
    TcGenValue *offsets =
        tc_gen_splat(gen, tc_gen_with_element(row.vector, TC_GEN_I32), tc_gen_text(gen, "[$l]", order));
    row.start = tc_gen_text(gen, "$s[$v]", row.start, offsets);
    tc_gen_join(gen, &types, tc_gen_text(gen, "$t", offsets));
  }
  if (tc_gen_chance(gen, 50))
    tc_gen_op(gen, row.vector, "vector.$s $s, $V : $s, $T into $r", names[form][0], row.start, operands, types,
              operands);
  else
    tc_gen_line(gen, "vector.$s $s, $V : $s, $T", names[form][1], row.start, operands, types, operands);
}

const TcGenStatement tc_gen_transfers[] = {
    {"transfers", write_transfer, 7, 0, 0},
    {"transfer-chains", write_transfer_chain, 5, TC_GEN_NESTS, 0},
    {"transfer-loops", write_transfer_loop, 3, TC_GEN_NESTS, 0},
    {"plain-accesses", write_plain_access, 2, 0, 0},
    {"masked-accesses", write_masked_access, 3, 0, 0},
    {0},
};
