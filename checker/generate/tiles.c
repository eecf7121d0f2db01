// The Triton ops that touch no memory.
#include "checker/generate/kernels.h"

TcGenType tc_gen_tile_type(TcGenElement element, TcGenInts shape) {
  return shape.count > 0 ? tc_gen_shaped(TC_GEN_TENSOR, element, shape) : tc_gen_scalar(element);
}

static TcGenType reshaped_type(const TcGenValue *value, TcGenInts shape) {
  if (value->type.kind == TC_GEN_POINTER) return tc_gen_with_shape(value->type, shape);
  return tc_gen_tile_type(value->type.element, shape);
}

// An op that only moves elements about.
static TcGenValue *moved(TcGen *gen, const char *name, TcGenValue *value, const char *attributes, TcGenInts shape) {
  TcGenValue *result =
      tc_gen_op(gen, reshaped_type(value, shape), "tt.$s $v$s : $t -> $r", name, value, attributes, value);
  result->range = value->range;
  return result;
}

TcGenValue *tc_gen_splat_tile(TcGen *gen, TcGenValue *scalar, TcGenInts shape) {
  if (shape.count == 0) return scalar;
  if (scalar->literal && scalar->range.low == scalar->range.high && tc_gen_chance(gen, 80)) {
    return tc_gen_integer(gen, reshaped_type(scalar, shape), scalar->range.low);
  }
  return moved(gen, "splat", scalar, "", shape);
}

TcGenValue *tc_gen_range_tile(TcGen *gen, int size) {
  TcGenValue *lanes = tc_gen_op(gen, tc_gen_tile_type(TC_GEN_I32, TC_GEN_INTS(size)),
                                "tt.make_range {start = 0 : i32, end = $d : i32} : $r", size);
  lanes->range = (TcGenRange){0, size - 1};
  return lanes;
}

TcGenValue *tc_gen_expand_tile(TcGen *gen, TcGenValue *tile, int axis) {
  return moved(gen, "expand_dims", tile, tc_gen_text(gen, " {axis = $d : i32}", axis),
               tc_gen_with(tile->type.shape, axis, 1));
}

TcGenValue *tc_gen_broadcast_tile(TcGen *gen, TcGenValue *tile, TcGenInts shape) {
  return tc_gen_product(shape) == tc_gen_product(tile->type.shape) ? tile : moved(gen, "broadcast", tile, "", shape);
}

TcGenValue *tc_gen_program_id(TcGen *gen, int axis) {
  TcGenValue *id = tc_gen_op(gen, tc_gen_scalar(TC_GEN_I32), "tt.get_program_id $s : i32", axis ? "y" : "x");
  id->range = (TcGenRange){0, gen->grid[axis] - 1};
  return id;
}

static TcGenValue *some_tile(TcGen *gen, TcGenNumbers numbers, int least_rank, int most_rank) {
  return tc_gen_any(
      gen, (TcGenQuery){.kinds = TC_GEN_TENSOR, .numbers = numbers, .least_rank = least_rank, .most_rank = most_rank});
}

static int some_axis(TcGen *gen, const TcGenValue *tile) {
  return tc_gen_draw(gen, 0, tile->type.shape.count - 1);
}

static TcGenValue *stretched(TcGen *gen, TcGenValue *value, int axis, TcGenInts shape) {
  if (value->type.kind == TC_GEN_SCALAR) return tc_gen_splat_tile(gen, value, shape);
  return tc_gen_broadcast_tile(gen, tc_gen_expand_tile(gen, value, axis), shape);
}

static void write_grid_query(TcGen *gen) {
  int axis = tc_gen_draw(gen, 0, 1);
  if (tc_gen_chance(gen, 70)) {
    tc_gen_program_id(gen, axis);
    return;
  }
  TcGenValue *count = tc_gen_op(gen, tc_gen_scalar(TC_GEN_I32), "tt.get_num_programs $s : i32", axis ? "y" : "x");
  count->range = (TcGenRange){gen->grid[axis], gen->grid[axis]};
}

// Joins two values, each stretched along a dimension that the other may have.
static void write_broadcast(TcGen *gen) {
  TcGenValue *first = tc_gen_any(gen, (TcGenQuery){.kinds = TC_GEN_TENSOR | TC_GEN_SCALAR, .most_rank = 2});
  TcGenInts shape = first->type.shape;
  int axis = tc_gen_draw(gen, 0, shape.count);
  shape = tc_gen_with(shape, axis, tc_gen_product(shape) <= 32 ? 1 << tc_gen_draw(gen, 1, 4) : 2);
  int other_axis = tc_gen_draw(gen, 0, shape.count - 1);
  TcGenValue *second = tc_gen_value(gen, reshaped_type(first, tc_gen_without(shape, other_axis)));
  first = stretched(gen, first, axis, shape);
  tc_gen_mix(gen, first, stretched(gen, second, other_axis, shape));
}

static void write_rearrangement(TcGen *gen) {
  TcGenValue *tile = some_tile(gen, TC_GEN_ANY_NUMBERS, 1, 3);
  TcGenInts shape = tile->type.shape;
  if (shape.count == 1 || tc_gen_chance(gen, 40)) {
    moved(gen, "reshape", tile, "", tc_gen_reshaped(gen, shape));
    return;
  }
  TcGenInts order = shape.count == 2 ? TC_GEN_INTS(1, 0) : tc_gen_permutation(gen, shape.count);
  moved(gen, "trans", tile, tc_gen_text(gen, " {order = array<i32: $l>}", order), tc_gen_permuted(shape, order));
}

static void write_pairing(TcGen *gen) {
  TcGenValue *tile = some_tile(gen, TC_GEN_ANY_NUMBERS, 1, 3);
  TcGenInts shape = tile->type.shape;
  if (shape.count == 1 || shape.at[shape.count - 1] != 2) {
    TcGenType type = reshaped_type(tile, tc_gen_with(shape, shape.count, 2));
    tile = tc_gen_op(gen, type, "tt.join $v, $v : $t -> $r", tile, tc_gen_value(gen, tile->type), tile);
    if (tc_gen_chance(gen, 60)) return;
    tile = tc_gen_mix(gen, tile, tc_gen_value(gen, type));
  }
  TcGenType half = reshaped_type(tile, tc_gen_without(tile->type.shape, tile->type.shape.count - 1));
  TcGenValues halves = TC_GEN_VALUES(tc_gen_name(gen, half));
  tc_gen_add(&halves, tc_gen_name(gen, half));
  tc_gen_results(gen, halves, "tt.split $v : $t -> $y", tile, tile, half);
}

// Opens the block of a reduction or a scan of two tiles, and gives its four arguments.
static TcGenValues open_pair_block(TcGen *gen, TcGenValues tiles) {
  TcGenValues arguments = {0};
  for (int i = 0; i < 4; i++) tc_gen_add(&arguments, tc_gen_name(gen, tc_gen_scalar(tiles.at[i % 2]->type.element)));
  tc_gen_line(gen, "^bb0($A):", arguments);
  return arguments;
}

// The pair with the larger first part, or on a tie with the smaller second part, as in an argmax.
static void choose_pair(TcGen *gen, TcGenValues tiles) {
  TcGenValues parts = open_pair_block(gen, tiles);
  TcGenValue *is_tie = tc_gen_compare(gen, "eq", parts.at[0], parts.at[2]);
  TcGenValue *wins_tie = tc_gen_binary(gen, "arith.andi", is_tie, tc_gen_compare(gen, "slt", parts.at[1], parts.at[3]));
  TcGenValue *wins = tc_gen_binary(gen, "arith.ori", wins_tie, tc_gen_compare(gen, "sgt", parts.at[0], parts.at[2]));
  TcGenValues chosen = {0};
  for (int i = 0; i < 2; i++) tc_gen_add(&chosen, tc_gen_select(gen, wins, parts.at[i], parts.at[i + 2]));
  tc_gen_terminator(gen, "tt.reduce.return", chosen);
}

// Composes x -> a * x + b, which is associative but does not commute.
static void compose_pairs(TcGen *gen, TcGenValues tiles) {
  TcGenValues parts = open_pair_block(gen, tiles);
  TcGenValue *factor = tc_gen_binary(gen, "arith.muli", parts.at[0], parts.at[2]);
  TcGenValue *term =
      tc_gen_binary(gen, "arith.addi", tc_gen_binary(gen, "arith.muli", parts.at[1], parts.at[2]), parts.at[3]);
  tc_gen_terminator(gen, "tt.scan.return", TC_GEN_VALUES(factor, term));
}

static TcGenValues tiles_to_combine(TcGen *gen) {
  TcGenValues tiles = TC_GEN_VALUES(some_tile(gen, TC_GEN_ANY_NUMBERS, 1, 0));
  if (!tc_gen_is_float(tiles.at[0]->type.element) && tc_gen_chance(gen, 18))
    tc_gen_add(&tiles, tc_gen_value(gen, tiles.at[0]->type));
  return tiles;
}

static void write_reduction(TcGen *gen) {
  TcGenValues tiles = tiles_to_combine(gen), results = {0};
  TcGenValue *tile = tiles.at[0];
  int axis = some_axis(gen, tile);
  while (results.count < tiles.count)
    tc_gen_add(&results, tc_gen_name(gen, reshaped_type(tile, tc_gen_without(tile->type.shape, axis))));
  tc_gen_open(gen, results, "\"tt.reduce\"($V) <{axis = $d : i32}> ({", tiles, axis);
  if (tiles.count == 2)
    choose_pair(gen, tiles);
  else
    tc_gen_combining_block(gen, tc_gen_scalar(tile->type.element), "tt.reduce.return");
  tc_gen_close(gen, "}) : ($T) -> ($r)", tiles);
  if (tc_gen_chance(gen, 30)) tc_gen_mix(gen, tile, stretched(gen, results.at[0], axis, tile->type.shape));
}

static void write_scan(TcGen *gen) {
  TcGenValues tiles = tiles_to_combine(gen);
  int axis = some_axis(gen, tiles.at[0]);
  const char *is_reversed = tc_gen_word(gen, "false false true");
  tc_gen_open(gen, tc_gen_names_like(gen, tiles), "\"tt.scan\"($V) <{axis = $d : i32, reverse = $s}> ({", tiles, axis,
              is_reversed);
  if (tiles.count == 2)
    compose_pairs(gen, tiles);
  else
    tc_gen_combining_block(gen, tc_gen_scalar(tiles.at[0]->type.element), "tt.scan.return");
  tc_gen_close(gen, "}) : ($T) -> ($r)", tiles);
}

void tc_gen_dot_types(TcGen *gen, TcGenType types[3]) {
  static const TcGenElement factors[] = {TC_GEN_F32, TC_GEN_F32, TC_GEN_F16, TC_GEN_F16, TC_GEN_BF16, TC_GEN_I8};
  TcGenElement factor = TC_GEN_ONE_OF(gen, factors);
  int rows = 1 << tc_gen_draw(gen, 1, 4), columns = 1 << tc_gen_draw(gen, 1, 4), depth = factor == TC_GEN_I8 ? 32 : 16;
  types[0] = tc_gen_tile_type(factor, TC_GEN_INTS(rows, depth));
  types[1] = tc_gen_tile_type(factor, TC_GEN_INTS(depth, columns));
  types[2] = tc_gen_tile_type(factor == TC_GEN_I8 ? TC_GEN_I32 : TC_GEN_F32, TC_GEN_INTS(rows, columns));
}

TcGenValue *tc_gen_dot(TcGen *gen, TcGenValue *left, TcGenValue *right, TcGenValue *sum) {
  const char *precision = left->type.element == TC_GEN_F32 && tc_gen_chance(gen, 25) ? ", inputPrecision = tf32" : "";
  return tc_gen_op(gen, sum->type, "tt.dot $v, $v, $v$s : $t * $t -> $r", left, right, sum, precision, left, right);
}

// A factor may come from earlier work, or through a transpose.
static TcGenValue *factor_of(TcGen *gen, TcGenType type) {
  if (tc_gen_chance(gen, 75)) return tc_gen_value(gen, type);
  TcGenValue *flipped = tc_gen_value(gen, tc_gen_with_shape(type, tc_gen_permuted(type.shape, TC_GEN_INTS(1, 0))));
  return moved(gen, "trans", flipped, " {order = array<i32: 1, 0>}", type.shape);
}

static void write_dot(TcGen *gen) {
  TcGenType types[3];
  tc_gen_dot_types(gen, types);
  TcGenValue *left = factor_of(gen, types[0]);
  TcGenValue *right = factor_of(gen, types[1]);
  bool starts_at_zero = tc_gen_chance(gen, 50);
  TcGenValue *zero = tc_gen_splat(gen, types[2], tc_gen_is_float(types[2].element) ? "0.0" : "0");
  TcGenValue *product = tc_gen_dot(gen, left, right, starts_at_zero ? zero : tc_gen_value(gen, types[2]));
  if (tc_gen_chance(gen, 40)) tc_gen_mix(gen, product, tc_gen_fresh(gen, types[2]));
}

static void write_lookup(TcGen *gen) {
  TcGenValue *tile = some_tile(gen, TC_GEN_ANY_NUMBERS, 1, 2);
  int axis = some_axis(gen, tile);
  TcGenType type = tc_gen_with_element(tile->type, TC_GEN_I32);
  bool counts = type.shape.count == 1 && tc_gen_chance(gen, 40);
  int limit = counts ? 1 << tc_gen_draw(gen, 1, 4) : type.shape.at[axis];
  TcGenValue *indices = tc_gen_value(gen, type);
  indices = tc_gen_binary(gen, "arith.andi", indices, tc_gen_integer(gen, type, limit - 1));
  if (counts)
    tc_gen_op(gen, tc_gen_with_shape(type, TC_GEN_INTS(limit)), "tt.histogram $v : $t -> $r", indices, indices);
  else
    tc_gen_op(gen, tile->type, "tt.gather $v[$v] {axis = $d : i32} : ($r, $t) -> $r", tile, indices, axis, indices);
}

static void write_float_function(TcGen *gen) {
  TcGenValue *tile = tc_gen_convert(gen, some_tile(gen, TC_GEN_REALS, 1, 0), TC_GEN_F32);
  TcGenType type = tile->type;
  switch (tc_gen_draw(gen, 0, 4)) {
  case 0: tc_gen_op(gen, type, "tt.precise_sqrt $v : $r", tile); break;
  case 1: tc_gen_op(gen, type, "tt.precise_divf $v, $v : $r", tile, tc_gen_value(gen, type)); break;
  case 2: {
    TcGenValue *low = tc_gen_splat(gen, type, "-1.0"), *high = tc_gen_splat(gen, type, "1.0");
    tc_gen_op(gen, type, "tt.clampf $v, $v, $v, propagateNan = $s : $r", tile, low, high, tc_gen_word(gen, "none all"));
    break;
  }
  case 3:
    tc_gen_op(gen, tc_gen_with_element(type, TC_GEN_F16), "tt.fp_to_fp $v, rounding = rtz : $t -> $r", tile, tile);
    break;
  default:
    tc_gen_op(
        gen, type,
        "tt.extern_elementwise $v {libname = \"\", libpath = \"\", pure = true, symbol = \"__nv_$sf\"} : ($r) -> $r",
        tile, tc_gen_word(gen, "tanh log1p expm1 rint trunc atan"));
  }
}

const TcGenStatement tc_gen_tiles[] = {
    {"grid-queries", write_grid_query, 1, 0, 0},
    {"broadcasts", write_broadcast, 3, 0, 0},
    {"rearrangements", write_rearrangement, 3, 0, 0},
    {"pairs", write_pairing, 1, 0, 0},
    {"reductions", write_reduction, 5, 0, 0},
    {"scans", write_scan, 2, 0, 0},
    {"dots", write_dot, 2, 0, 0},
    {"lookups", write_lookup, 1, 0, 0},
    {"float-functions", write_float_function, 1, 0, 0},
    {0},
};
