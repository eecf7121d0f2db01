#include "checker/generate/arguments.h"

#include "checker/inputs/fill.h"
#include "checker/inputs/rank_inputs.h"

static int64_t integer_in(TcGen *gen, TcGenRange range, int edge_percent) {
  if (!tc_gen_chance(gen, edge_percent)) return tc_gen_draw(gen, (int)range.low, (int)range.high);
  int64_t edges[] = {range.low, range.high, range.high, range.low <= 0 && range.high >= 0 ? 0 : range.low};
  return TC_GEN_ONE_OF(gen, edges);
}

static void fill(TcGen *gen, const TcGenValue *argument, TcArray *array, int edge_percent) {
  static const TcIntegerFill integer_edges[] = {TC_INTEGERS_EDGES, TC_INTEGERS_EDGES, TC_INTEGERS_TINY};
  static const TcIntegerFill usual_integers[] = {TC_INTEGERS_SIGNED, TC_INTEGERS_SIGNED, TC_INTEGERS_ANY};
  static const TcFloatFill float_edges[] = {TC_FLOATS_HALVES, TC_FLOATS_SPECIAL, TC_FLOATS_SPREAD, TC_FLOATS_WHOLE};
  static const TcFloatFill usual_floats[] = {TC_FLOATS_ORDINARY, TC_FLOATS_ORDINARY, TC_FLOATS_WHOLE};
  bool is_edge = tc_gen_chance(gen, array->rank == 0 ? edge_percent : edge_percent / 2);
  TcIntegerFill integers = is_edge ? TC_GEN_ONE_OF(gen, integer_edges) : TC_GEN_ONE_OF(gen, usual_integers);
  TcFloatFill floats = is_edge ? TC_GEN_ONE_OF(gen, float_edges) : TC_GEN_ONE_OF(gen, usual_floats);
  const TcFloatFormat *format = array->element.format;
  bool is_restricted = !tc_gen_within(tc_gen_full_range(argument->type.element), argument->range);
  uint64_t seed = tc_gen_bits(gen);
  for (int64_t i = 0, count = tc_array_count(array); i < count; i++) {
    if (format)
      tc_array_set(array, i, tc_nearest_float_bits(format, tc_fill_float(floats, format, seed, i)));
    else if (is_restricted)
      tc_array_set(array, i, integer_in(gen, argument->range, edge_percent));
    else
      tc_array_set(array, i, tc_fill_integer(integers, array->element.width, seed, i));
  }
}

static TcArray array_for(const TcGenValue *argument) {
  TcGenInts shape = argument->type.kind == TC_GEN_POINTER ? TC_GEN_INTS(argument->length) : argument->type.shape;
  TcArray array = {.element = tc_gen_scalar_type(argument->type.element), .rank = shape.count};
  for (int d = 0; d < shape.count; d++) array.shape[d] = shape.at[d];
  array.bytes = tc_allocate(tc_array_size(&array));
  return array;
}

TcGeneratedSet tc_gen_input_set(TcGen *gen, TcGenPool arguments, bool is_first) {
  TcGeneratedSet set = {.grid = {gen->grid[0], gen->grid[1], gen->grid[2]}, .ranks = gen->ranks};
  for (int rank = 0; rank < tc_rank_count(gen->ranks); rank++) {
    for (int i = 0; i < arguments.count; i++) {
      TcArray array = array_for(arguments.items[i]);
      fill(gen, arguments.items[i], &array, is_first ? 35 : 65);
      TC_PUSH(NULL, &set.arguments, array);
    }
  }
  return set;
}
