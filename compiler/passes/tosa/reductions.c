// TOSA's reductions, pools, convolutions and products: a fill, a linalg.generic that accumulates, and an ending.
#include <math.h>

#include "compiler/build/combiners.h"
#include "compiler/passes/tosa/lowering.h"

// The loops of an accumulation, and how it reads its one or two inputs.
typedef struct Loops {
  TcArena *arena;
  TcStructured shape;
  TcAffineMap maps[4];
} Loops;

static void index_with(Loops *loops, int operand, const TcAffineExpr *index) {
  TC_PUSH(loops->arena, &loops->maps[operand].results, index);
}

static void index_by(Loops *loops, int operand, int loop) {
  index_with(loops, operand, tc_tosa_index(loops->arena, loop, 1, NULL));
}

static TcTosaNest open_loops(const TcBuilder *builder, Loops *loops, TcValueList inputs, TcValueList outputs) {
  loops->shape.inputs = inputs;
  loops->shape.outputs = outputs;
  loops->shape.maps = loops->maps;
  for (int i = 0; i < TC_COUNT(loops->maps); i++) loops->maps[i].dimension_count = loops->shape.loop_count;
  return tc_tosa_nest(builder, &loops->shape);
}

// The first loops go over the output, which is the operand `output`, and the rest over its terms.
static Loops loops_over(TcArena *arena, int output, int output_rank, int term_rank) {
  Loops loops = {arena, .shape.loop_count = output_rank + term_rank};
  for (int loop = 0; loop < output_rank; loop++) index_by(&loops, output, loop);
  for (int loop = 0; loop < term_rank; loop++) loops.shape.is_reduction[output_rank + loop] = true;
  return loops;
}

static TcOpId addition(const TcType *type) {
  return type->format ? TC_OP_ARITH_ADDF : TC_OP_ARITH_ADDI;
}

static TcValue *start_totals(const TcTosaLowering *lowering, TcOpId combiner, const TcType *type) {
  return tc_generic_fill(lowering->builder, tc_build_empty_total(lowering->builder, combiner, type),
                         tc_tosa_empty(lowering, type));
}

static TcValue *narrowed(const TcTosaLowering *lowering, TcValue *totals) {
  if (totals->type->element == lowering->type->element) return totals;
  TcTosaNest nest = tc_tosa_map(lowering->builder, TC_VALUES(totals), tc_tosa_empty(lowering, lowering->type->element));
  return tc_tosa_yield(&nest, tc_tosa_resize_number(&nest.inside, nest.in[0], lowering->type->element, true));
}

static TcOpId combiner_of(const TcOp *op, const TcType *type) {
  switch (tc_op_id(op)) {
  case TC_OP_TOSA_REDUCE_ALL: return TC_OP_ARITH_ANDI;
  case TC_OP_TOSA_REDUCE_ANY: return TC_OP_ARITH_ORI;
  case TC_OP_TOSA_MAX_POOL2D:
  case TC_OP_TOSA_REDUCE_MAX: return tc_tosa_extremum(op, type, true);
  case TC_OP_TOSA_REDUCE_MIN: return tc_tosa_extremum(op, type, false);
  case TC_OP_TOSA_REDUCE_PRODUCT: return type->format ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI;
  default: return addition(type);
  }
}

static TcValue *reduce(const TcTosaLowering *lowering) {
  const TcType *type = tc_tosa_accumulator(lowering->op);
  TcOpId combiner = combiner_of(lowering->op, type);
  int rank = lowering->type->rank;
  Loops loops = loops_over(lowering->arena, 1, rank, 1);
  for (int axis = 0; axis < rank; axis++) index_by(&loops, 0, axis == tc_op_int(lowering->op, "axis", 0) ? rank : axis);
  TcTosaNest nest = open_loops(lowering->builder, &loops, TC_VALUES(lowering->in[0]),
                               TC_VALUES(start_totals(lowering, combiner, type)));
  TcValue *term = tc_tosa_resize_number(&nest.inside, nest.in[0], type, true);
  return narrowed(lowering, tc_tosa_yield(&nest, tc_tosa_op_on(&nest.inside, combiner, nest.in[1], term)));
}

static TcValue *beats(const TcTosaLowering *lowering, const TcBuilder *inside, TcValue *next, TcValue *best) {
  bool seeks_largest = tc_op_is(lowering->op, TC_OP_TOSA_ARGMAX);
  if (!next->type->format)
    return tc_build_comparison(inside, TC_OP_ARITH_CMPI, seeks_largest ? "sgt" : "slt", next, best);
  TcValue *loser_if_nan = tc_tosa_ignores_nan(lowering->op) ? next : best;
  return tc_build_conjunction(inside,
                              tc_build_comparison(inside, TC_OP_ARITH_CMPF, seeks_largest ? "ugt" : "ult", next, best),
                              tc_build_comparison(inside, TC_OP_ARITH_CMPF, "ord", loser_if_nan, loser_if_nan));
}

// The search starts from the extremum's neutral element, at position 0, which the first element replaces or equals.
static TcValue *search(const TcTosaLowering *lowering) {
  const TcBuilder *builder = lowering->builder;
  const TcType *type = lowering->in[0]->type->element;
  const TcType *position_type = lowering->type->element;
  int rank = lowering->type->rank;
  int along = (int)tc_op_int(lowering->op, "axis", 0);
  TcValue *best =
      start_totals(lowering, tc_tosa_extremum(lowering->op, type, tc_op_is(lowering->op, TC_OP_TOSA_ARGMAX)), type);
  Loops loops = loops_over(lowering->arena, 1, rank, 1);
  loops.maps[2] = loops.maps[1];
  for (int axis = 0; axis <= rank; axis++) index_by(&loops, 0, axis == along ? rank : axis - (axis > along));
  TcTosaNest nest = open_loops(builder, &loops, TC_VALUES(lowering->in[0]),
                               TC_VALUES(start_totals(lowering, TC_OP_ARITH_ADDI, position_type), best));
  const TcBuilder *inside = &nest.inside;
  TcValue *wins = beats(lowering, inside, nest.in[0], nest.in[2]);
  TcValue *position =
      tc_tosa_resize_number(inside, tc_generic_indices(inside, rank + 1).items[rank], position_type, true);
  tc_generic_yield(inside, TC_VALUES(tc_tosa_choose(inside, wins, position, nest.in[1]),
                                     tc_tosa_choose(inside, wins, nest.in[0], nest.in[2])));
  return tc_op_result(nest.op);
}

// An operand less its zero point, in the accumulator's type.
static TcValue *centred(const TcTosaLowering *lowering, int operand, const char *zero_point) {
  const TcBuilder *builder = lowering->builder;
  const TcType *type = tc_tosa_accumulator(lowering->op);
  TcValue *tensor = lowering->in[operand];
  if (type->format && tensor->type->element == type) return tensor;
  TcTosaNest nest = tc_tosa_map(
      builder, TC_VALUES(tensor),
      tc_container_create_like(builder, tc_type_with_element(builder->context, tensor->type, type), tensor));
  TcValue *value = tc_tosa_resize_number(&nest.inside, nest.in[0], type, true);
  if (type->format) return tc_tosa_yield(&nest, value);
  return tc_tosa_yield(&nest, tc_tosa_op_on(&nest.inside, TC_OP_ARITH_SUBI, value,
                                            tc_tosa_scalar_parameter(lowering, &nest.inside, zero_point, type, true)));
}

static TcValue *padded(const TcTosaLowering *lowering, TcValue *input, const TcTosaWindow *window, TcOpId combiner) {
  const TcBuilder *builder = lowering->builder;
  TcValueList sizes = tc_container_sizes(builder, input);
  TcValueList offsets = {0};
  bool has_padding = false;
  for (int axis = 0; axis < sizes.count; axis++) {
    bool is_spatial = axis > 0 && axis <= window->rank;
    int64_t padding = is_spatial ? window->before[axis - 1] + window->after[axis - 1] : 0;
    TC_PUSH(lowering->arena, &offsets, tc_build_index(builder, is_spatial ? window->before[axis - 1] : 0));
    sizes.items[axis] = tc_tosa_op_with(builder, TC_OP_ARITH_ADDI, sizes.items[axis], padding);
    has_padding |= padding > 0;
  }
  if (!has_padding) return input;
  const TcType *type = input->type->element;
  return tc_container_insert(
      builder, input,
      tc_generic_fill(builder, tc_build_empty_total(builder, combiner, type), tc_tosa_empty_of(builder, sizes, type)),
      offsets);
}

static void index_window(Loops *loops, const TcTosaWindow *window, int first_term) {
  index_by(loops, 0, 0);
  for (int i = 0; i < window->rank; i++)
    index_with(loops, 0,
               tc_tosa_index(loops->arena, 1 + i, window->stride[i],
                             tc_tosa_index(loops->arena, first_term + i, window->dilation[i], NULL)));
}

// An unread input gives the window's loops their sizes.
static TcValue *fold_windows(const TcTosaLowering *lowering, TcValue *input) {
  const TcBuilder *builder = lowering->builder;
  const TcType *type = input->type->element;
  TcOpId combiner = combiner_of(lowering->op, type);
  TcTosaWindow window = tc_tosa_window(lowering->op, NULL);
  TcValue *extent = tc_tosa_empty_of(
      builder, TC_VALUES(tc_build_index(builder, window.kernel[0]), tc_build_index(builder, window.kernel[1])), type);
  Loops loops = loops_over(lowering->arena, 2, 4, 2);
  index_window(&loops, &window, 4);
  index_by(&loops, 0, 3);
  for (int i = 0; i < 2; i++) index_by(&loops, 1, 4 + i);
  TcTosaNest nest = open_loops(builder, &loops, TC_VALUES(padded(lowering, input, &window, combiner), extent),
                               TC_VALUES(start_totals(lowering, combiner, type)));
  return tc_tosa_yield(&nest, tc_tosa_op_on(&nest.inside, combiner, nest.in[2], nest.in[0]));
}

// How many elements of the window are not padding, as an i64.
static TcValue *window_count(const TcTosaLowering *lowering, const TcBuilder *inside) {
  TcTosaWindow window = tc_tosa_window(lowering->op, NULL);
  TcValue *const *index = tc_generic_indices(inside, 3).items;
  TcValue *count = tc_build_index(inside, 1);
  for (int i = 0; i < 2; i++) {
    TcValue *start =
        tc_tosa_op_with(inside, TC_OP_ARITH_SUBI,
                        tc_tosa_op_with(inside, TC_OP_ARITH_MULI, index[1 + i], window.stride[i]), window.before[i]);
    TcValue *end =
        tc_tosa_op_with(inside, TC_OP_ARITH_MINSI, tc_tosa_op_with(inside, TC_OP_ARITH_ADDI, start, window.kernel[i]),
                        lowering->in[0]->type->shape[1 + i]);
    count =
        tc_index_mul(inside, count, tc_index_sub(inside, end, tc_tosa_op_with(inside, TC_OP_ARITH_MAXSI, start, 0)));
  }
  return tc_tosa_resize_number(inside, count, tc_type_integer(inside->context, 64), true);
}

static TcValue *average_pool(const TcTosaLowering *lowering) {
  TcValue *sums = fold_windows(lowering, centred(lowering, 0, "input_zp"));
  TcTosaNest nest = tc_tosa_map(lowering->builder, TC_VALUES(sums), tc_tosa_empty(lowering, lowering->type->element));
  const TcBuilder *inside = &nest.inside;
  TcValue *sum = nest.in[0];
  TcValue *count = window_count(lowering, inside);
  if (sum->type->format) {
    TcValue *mean = tc_tosa_op_on(inside, TC_OP_ARITH_DIVF, sum,
                                  tc_build_value(inside, TC_OP_ARITH_SITOFP, sum->type, TC_VALUES(count)));
    return tc_tosa_yield(&nest, tc_tosa_resize_number(inside, mean, lowering->type->element, true));
  }
  TcValue *zeros = tc_tosa_op_on(inside, TC_OP_MATH_CTLZ, tc_tosa_op_with(inside, TC_OP_ARITH_SUBI, count, 1), NULL);
  TcValue *bits = tc_tosa_op_on(inside, TC_OP_ARITH_SUBI, tc_build_int(inside, count->type, 64), zeros);
  TcValue *numerator = tc_tosa_op_on(inside, TC_OP_ARITH_SHLI, tc_build_int(inside, count->type, (1 << 30) + 1), bits);
  TcValue *mean = tc_tosa_scale(inside, tc_tosa_resize_number(inside, sum, count->type, true),
                                tc_tosa_op_on(inside, TC_OP_ARITH_DIVUI, numerator, count),
                                tc_tosa_op_with(inside, TC_OP_ARITH_ADDI, bits, 30), false);
  return tc_tosa_yield(&nest, tc_tosa_requantise(lowering, inside, mean));
}

static TcValue *contract(const TcBuilder *builder, Loops *loops, TcValue *a, TcValue *b, TcValue *empty) {
  const TcType *type = empty->type->element;
  TcTosaNest nest = open_loops(builder, loops, TC_VALUES(a, b),
                               TC_VALUES(tc_generic_fill(builder, tc_tosa_number(builder, type, 0), empty)));
  TcValue *product =
      tc_tosa_op_on(&nest.inside, type->format ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI, nest.in[0], nest.in[1]);
  return tc_tosa_yield(&nest, tc_tosa_op_on(&nest.inside, addition(type), nest.in[2], product));
}

static TcValue *matmul(const TcTosaLowering *lowering) {
  int rank = lowering->type->rank;
  bool is_transposed = tc_op_is(lowering->op, TC_OP_TOSA_MATMUL_T);
  Loops loops = loops_over(lowering->arena, 2, rank, 1);
  const int last_loops[2][2] = {{rank - 2, rank}, {is_transposed ? rank - 1 : rank, is_transposed ? rank : rank - 1}};
  for (int i = 0; i < 2; i++) {
    loops.maps[i] = tc_tosa_broadcast_map(lowering->arena, lowering->in[i]->type, rank);
    loops.maps[i].results.count -= 2;
    for (int j = 0; j < 2; j++) index_by(&loops, i, last_loops[i][j]);
  }
  TcValue *a = centred(lowering, 0, "a_zp");
  TcValue *b = centred(lowering, 1, "b_zp");
  return narrowed(lowering, contract(lowering->builder, &loops, a, b, tc_tosa_empty(lowering, a->type->element)));
}

// Makes a transposed convolution a plain one of stride 1: the input spread out among zeros, and the kernel reversed.
static void spread_out(const TcTosaLowering *lowering, TcTosaWindow *window, TcValue **input, TcValue **weights) {
  const TcBuilder *builder = lowering->builder;
  const TcType *type = (*input)->type->element;
  TcValueList sizes = tc_container_sizes(builder, *input);
  for (int i = 0; i < 2; i++)
    sizes.items[1 + i] = tc_build_index(builder, lowering->type->shape[1 + i] + window->kernel[i] - 1);
  TcTosaNest nest = tc_tosa_map(builder, (TcValueList){0}, tc_tosa_empty_of(builder, sizes, type));
  const TcBuilder *inside = &nest.inside;
  TcValueList place = tc_generic_indices(inside, 4);
  TcValue *is_input = NULL;
  for (int i = 0; i < 2; i++) {
    TcValue *spread =
        tc_tosa_op_with(inside, TC_OP_ARITH_SUBI, place.items[1 + i], window->kernel[i] - 1 + window->before[i]);
    TcValue *nearest = tc_tosa_op_with(inside, TC_OP_ARITH_DIVSI, tc_tosa_op_with(inside, TC_OP_ARITH_MAXSI, spread, 0),
                                       window->stride[i]);
    place.items[1 + i] = tc_tosa_op_with(inside, TC_OP_ARITH_MINSI, nearest, (*input)->type->shape[1 + i] - 1);
    is_input = tc_build_conjunction(
        inside, is_input,
        tc_build_folded_compare(inside, TC_EQ, spread,
                                tc_tosa_op_with(inside, TC_OP_ARITH_MULI, place.items[1 + i], window->stride[i])));
    window->stride[i] = 1;
  }
  *input = tc_tosa_yield(&nest, tc_tosa_choose(inside, is_input, tc_container_read(inside, *input, place),
                                               tc_tosa_number(inside, type, 0)));

  nest = tc_tosa_map(builder, (TcValueList){0}, tc_container_create_like(builder, (*weights)->type, *weights));
  place = tc_generic_indices(inside, 4);
  for (int i = 0; i < 2; i++)
    place.items[1 + i] = tc_index_sub(inside, tc_build_index(inside, window->kernel[i] - 1), place.items[1 + i]);
  *weights = tc_tosa_yield(&nest, tc_container_read(inside, *weights, place));
}

// The sums of a depthwise convolution have an axis for the input's channels, and one for the multiplier.
static TcValue *depthwise_sums(const TcTosaLowering *lowering, const TcTosaWindow *window, TcValue *input,
                               TcValue *weights) {
  const TcBuilder *builder = lowering->builder;
  Loops loops = loops_over(lowering->arena, 2, 5, 2);
  index_window(&loops, window, 5);
  index_by(&loops, 0, 3);
  static const int weight_loops[] = {5, 6, 3, 4};
  for (int i = 0; i < TC_COUNT(weight_loops); i++) index_by(&loops, 1, weight_loops[i]);
  TcValue *const *sizes = lowering->sizes.items;
  TcValueList shape = TC_VALUES(sizes[0], sizes[1], sizes[2], tc_container_size(builder, weights, 2),
                                tc_container_size(builder, weights, 3));
  return contract(builder, &loops, input, weights, tc_tosa_empty_of(builder, shape, input->type->element));
}

static TcValue *add_bias(const TcTosaLowering *lowering, TcValue *sums) {
  TcArena *arena = lowering->arena;
  const TcType *type = lowering->type->element;
  int rank = lowering->type->rank;
  Loops loops = loops_over(arena, 2, rank, 0);
  loops.maps[1] = tc_tosa_broadcast_map(arena, lowering->in[2]->type, rank);
  for (int loop = 0; loop < rank; loop++) index_by(&loops, 0, loop);
  if (sums->type->rank > rank) {
    const TcAffineExpr **channel = &loops.maps[0].results.items[rank - 1];
    const TcAffineExpr *multiplier = tc_affine_leaf(arena, TC_AFFINE_CONSTANT, sums->type->shape[rank]);
    const TcAffineExpr *within = multiplier->value == 1 ? tc_affine_leaf(arena, TC_AFFINE_CONSTANT, 0)
                                                        : tc_affine_binary(arena, TC_AFFINE_MOD, *channel, multiplier);
    if (multiplier->value > 1) *channel = tc_affine_binary(arena, TC_AFFINE_FLOORDIV, *channel, multiplier);
    index_with(&loops, 0, within);
  }
  TcTosaNest nest =
      open_loops(lowering->builder, &loops, TC_VALUES(sums, lowering->in[2]), TC_VALUES(tc_tosa_empty(lowering, type)));
  TcValue *sum = tc_tosa_resize_number(&nest.inside, nest.in[0], type, true);
  return tc_tosa_yield(&nest, tc_tosa_op_on(&nest.inside, addition(type), sum,
                                            tc_tosa_resize_number(&nest.inside, nest.in[1], type, true)));
}

static TcValue *convolve(const TcTosaLowering *lowering) {
  TcTosaWindow window = tc_tosa_window(lowering->op, lowering->operands[1].sizes);
  TcValue *input = centred(lowering, 0, "input_zp");
  TcValue *weights = centred(lowering, 1, "weight_zp");
  const TcType *type = input->type->element;
  if (tc_op_is(lowering->op, TC_OP_TOSA_TRANSPOSE_CONV2D)) {
    spread_out(lowering, &window, &input, &weights);
  } else {
    input = padded(lowering, input, &window, addition(type));
  }
  if (tc_op_is(lowering->op, TC_OP_TOSA_DEPTHWISE_CONV2D))
    return add_bias(lowering, depthwise_sums(lowering, &window, input, weights));
  int rank = lowering->type->rank;
  Loops loops = loops_over(lowering->arena, 2, rank, window.rank + 1);
  index_window(&loops, &window, rank);
  index_by(&loops, 0, rank + window.rank);
  for (int i = 0; i < rank; i++) index_by(&loops, 1, rank - 1 + i);
  return add_bias(lowering, contract(lowering->builder, &loops, input, weights, tc_tosa_empty(lowering, type)));
}

TcValue *tc_lower_tosa_reduction(const TcTosaLowering *lowering) {
  switch (tc_tosa_op(lowering->op)->form) {
  case TC_TOSA_REDUCE: return reduce(lowering);
  case TC_TOSA_SEARCH: return search(lowering);
  case TC_TOSA_MATMUL: return matmul(lowering);
  case TC_TOSA_CONVOLUTION: return convolve(lowering);
  case TC_TOSA_POOL:
    return tc_op_is(lowering->op, TC_OP_TOSA_AVG_POOL2D) ? average_pool(lowering)
                                                         : fold_windows(lowering, lowering->in[0]);
  default: return NULL;
  }
}

// Of the input at loops 3 and 4, in the output at loops 1 and 2. It is computed in f64.
static TcValue *phase(const TcTosaLowering *lowering, const TcBuilder *inside) {
  const TcType *f64 = tc_type_float(inside->context, &tc_f64);
  TcValue *const *index = tc_generic_indices(inside, 5).items;
  TcValue *turns[2];
  for (int i = 0; i < 2; i++) {
    int64_t size = lowering->in[0]->type->shape[1 + i];
    TcValue *steps = tc_tosa_op_with(inside, TC_OP_ARITH_REMUI, tc_index_mul(inside, index[1 + i], index[3 + i]), size);
    steps = tc_tosa_resize_number(inside, steps, tc_type_integer(inside->context, 64), true);
    turns[i] = tc_tosa_op_with(inside, TC_OP_ARITH_DIVF,
                               tc_build_value(inside, TC_OP_ARITH_SITOFP, f64, TC_VALUES(steps)), size);
  }
  TcValue *turn = tc_build_float(inside, f64, tc_op_flag(lowering->op, "inverse") ? -2 * M_PI : 2 * M_PI);
  return tc_tosa_op_on(inside, TC_OP_ARITH_MULF, turn, tc_tosa_op_on(inside, TC_OP_ARITH_ADDF, turns[0], turns[1]));
}

static TcValue *add_product(const TcBuilder *inside, TcOpId id, TcValue *total, TcValue *a, TcValue *b) {
  return tc_tosa_op_on(inside, id, total, tc_tosa_op_on(inside, TC_OP_ARITH_MULF, a, b));
}

TcValueList tc_lower_tosa_fourier(const TcTosaLowering *lowering) {
  const TcType *type = lowering->type->element;
  int count = lowering->op->operands.count;
  Loops loops = loops_over(lowering->arena, count, 3, 2);
  loops.maps[count + 1] = loops.maps[count];
  for (int i = 0; i < count; i++)
    loops.maps[i] = tc_affine_projection(lowering->arena, 5, (TcIntList){(int64_t[]){0, 3, 4}, 3, 0});
  TcValueList totals =
      TC_VALUES(start_totals(lowering, TC_OP_ARITH_ADDF, type), start_totals(lowering, TC_OP_ARITH_ADDF, type));
  TcTosaNest nest = open_loops(lowering->builder, &loops, lowering->op->operands, totals);
  const TcBuilder *inside = &nest.inside;
  TcValue *angle = phase(lowering, inside);
  TcValue *cosine = tc_tosa_resize_number(inside, tc_tosa_op_on(inside, TC_OP_MATH_COS, angle, NULL), type, true);
  TcValue *sine = tc_tosa_resize_number(inside, tc_tosa_op_on(inside, TC_OP_MATH_SIN, angle, NULL), type, true);
  TcValue *real = add_product(inside, TC_OP_ARITH_ADDF, nest.in[count], nest.in[0], cosine);
  TcValue *imaginary = add_product(inside, TC_OP_ARITH_SUBF, nest.in[count + 1], nest.in[0], sine);
  if (count > 1) real = add_product(inside, TC_OP_ARITH_ADDF, real, nest.in[1], sine);
  if (count > 1) imaginary = add_product(inside, TC_OP_ARITH_ADDF, imaginary, nest.in[1], cosine);
  tc_generic_yield(inside, TC_VALUES(real, imaginary));
  return nest.op->results;
}
