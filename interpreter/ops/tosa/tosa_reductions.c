// TOSA's reductions and pools. Each takes its terms in order, for all the outputs at once.
#include "interpreter/kernels/combiner.h"
#include "interpreter/ops/tosa/evaluation.h"

static const TcData *neutral(TcTosa *tosa, TcOpId combiner) {
  return tc_tosa_integer(tosa, tc_combiner(combiner, tc_op_result(tosa->op)->type).neutral.integer);
}

// `walk` goes over the outputs, and `term_walk` over the terms of one.
static const TcData *fold(TcTosa *tosa, TcOpId combiner, const TcData *data, TcWalk walk, const TcWalk *term_walk,
                          TcShape terms) {
  const TcData *total = tc_tosa_broadcast(tosa, neutral(tosa, combiner), tosa->shape);
  if (tc_shape_is_empty(terms.rank, terms.sizes)) return total;
  int64_t term[TC_MAX_RANK] = {0};
  int mark = tosa->owned.count;
  do {
    walk.offset = tc_walk_at(term_walk, terms.rank, term);
    total = tc_tosa_math(tosa, combiner, tosa->sum, total, tc_tosa_walked(tosa, data, &walk, tosa->shape));
    tc_tosa_release_since(tosa, mark, &total, 1);
    if (total && !tc_count_products(tosa->exec, (double)total->count)) return tc_tosa_own(tosa, NULL);
  } while (total && tc_next_index(terms.rank, terms.sizes, term));
  return total;
}

static const TcData *reduce(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  int64_t axis = tc_op_int(tosa->op, "axis", 0);
  TcWalk walk = tc_row_major(input->rank, input->shape);
  const TcData *total =
      fold(tosa, tc_tosa_scalar_op(tosa, tosa->sum), tc_tosa_convert(tosa, input, tosa->input, tosa->sum), walk,
           &(TcWalk){.strides = {walk.strides[axis]}}, (TcShape){1, {input->shape[axis]}});
  return tc_tosa_convert(tosa, total, tosa->sum, tosa->output);
}

// A NaN wins or loses against any number, as `nan_mode` says, and of equals the first wins.
static const TcData *beats(TcTosa *tosa, const TcData *next, const TcData *best) {
  enum { SGT = 4, ORD = 7, UGT = 9 };
  TcScalarType type = tosa->input;
  bool seeks_largest = tc_op_is(tosa->op, TC_OP_TOSA_ARGMAX);
  const TcData *is_beyond =
      tc_tosa_compare(tosa, type.format ? UGT : SGT, type, seeks_largest ? next : best, seeks_largest ? best : next);
  if (!type.format) return is_beyond;
  const TcData *loser_if_nan = tc_tosa_ignores_nan(tosa->op) ? next : best;
  const TcData *is_number = tc_tosa_compare(tosa, ORD, type, loser_if_nan, loser_if_nan);
  return tc_tosa_math(tosa, TC_OP_ARITH_ANDI, TC_TOSA_BOOL, is_beyond, is_number);
}

static const TcData *search(TcTosa *tosa) {
  const TcData *input = tc_tosa_in(tosa, 0);
  int axis = (int)tc_op_int(tosa->op, "axis", 0);
  TcWalk walk = tc_row_major(input->rank, input->shape);
  int64_t stride = walk.strides[axis];
  for (int i = axis; i < tosa->shape.rank; i++) walk.strides[i] = walk.strides[i + 1];
  if (input->shape[axis] - 1 > INT64_MAX >> (64 - tosa->output.width)) return tc_tosa_unpredictable(tosa, -1);

  int mark = tosa->owned.count;
  const TcData *best = tc_tosa_walked(tosa, input, &walk, tosa->shape);
  const TcData *position = tc_tosa_broadcast(tosa, tc_tosa_integer(tosa, 0), tosa->shape);
  for (int64_t i = 1; position && i < input->shape[axis]; i++) {
    walk.offset += stride;
    const TcData *next = tc_tosa_walked(tosa, input, &walk, tosa->shape);
    const TcData *wins = beats(tosa, next, best);
    best = tc_tosa_select(tosa, tosa->input, wins, next, best);
    position = tc_tosa_select(tosa, tosa->output, wins, tc_tosa_integer(tosa, i), position);
    tc_tosa_release_since(tosa, mark, (const TcData *[]){best, position}, 2);
  }
  return position;
}

// Padding holds the combiner's neutral element.
static const TcData *fold_windows(TcTosa *tosa, TcOpId combiner, const TcData *input) {
  if (!input) return NULL;
  TcTosaWindow window = tc_tosa_window(tosa->op, NULL);
  TcShape shape = tc_shape_of(tc_tosa_in(tosa, 0));
  TcShape padded_shape = shape;
  for (int i = 0; i < 2; i++) padded_shape.sizes[1 + i] += window.before[i] + window.after[i];
  TcData *padded = tc_tosa_broadcast(tosa, neutral(tosa, combiner), padded_shape);
  if (!padded) return NULL;
  TcWalk from = tc_row_major(shape.rank, shape.sizes);
  TcWalk walk = tc_row_major(padded->rank, padded->shape);
  TcWalk term_walk = {.strides = {walk.strides[1], walk.strides[2]}};
  walk.offset = tc_walk_at(&term_walk, 2, window.before);
  tc_copy_box(padded, &walk, input, &from, shape.rank, shape.sizes);
  for (int i = 0; i < 2; i++) walk.strides[1 + i] = tc_multiply_add(walk.strides[1 + i], window.stride[i], 0);
  return fold(tosa, combiner, padded, walk, &term_walk, (TcShape){2, {window.kernel[0], window.kernel[1]}});
}

static const TcData *max_pool(TcTosa *tosa) {
  return fold_windows(tosa, tc_tosa_scalar_op(tosa, tosa->sum), tc_tosa_in(tosa, 0));
}

// How many elements of each window are not padding, in the shape [H, W, 1].
static TcData *window_counts(TcTosa *tosa) {
  TcTosaWindow window = tc_tosa_window(tosa->op, NULL);
  TcData *counts = tc_tosa_create(tosa, (TcShape){3, {tosa->shape.sizes[1], tosa->shape.sizes[2], 1}});
  for (int64_t lane = 0; counts && lane < counts->count; lane++) {
    const int64_t place[] = {lane / counts->shape[1], lane % counts->shape[1]};
    counts->lanes[lane].integer = 1;
    for (int i = 0; i < TC_COUNT(place); i++) {
      int64_t size = tc_tosa_in(tosa, 0)->shape[1 + i];
      int64_t start = (place[i] * window.stride[i]) - window.before[i];
      int64_t end = start + window.kernel[i];
      counts->lanes[lane].integer *= (end < size ? end : size) - (start > 0 ? start : 0);
    }
  }
  return counts;
}

// Integers are multiplied by the specification's reciprocal_scale.
static const TcData *integer_mean(TcTosa *tosa, const TcData *sums) {
  TcData *multipliers = window_counts(tosa);
  TcData *shifts = window_counts(tosa);
  for (int64_t lane = 0; shifts && lane < shifts->count; lane++) {
    int64_t count = shifts->lanes[lane].integer;
    int bits = count == 1 ? 0 : 64 - __builtin_clzll((uint64_t)count - 1);
    multipliers->lanes[lane].integer = (int64_t)((((__int128)(1 << 30) + 1) << bits) / count);
    shifts->lanes[lane].integer = 30 + bits;
  }
  return tc_tosa_requantised(tosa, tc_tosa_scaled(tosa, sums, tc_tosa_broadcast(tosa, multipliers, tosa->shape),
                                                  tc_tosa_broadcast(tosa, shifts, tosa->shape)));
}

static const TcData *average_pool(TcTosa *tosa) {
  const TcData *input = tc_tosa_centred(tosa, 0, "input_zp");
  if (!tosa->input.format) return integer_mean(tosa, fold_windows(tosa, TC_OP_ARITH_ADDI, input));
  const TcData *sums = fold_windows(tosa, TC_OP_ARITH_ADDF, tc_tosa_convert(tosa, input, tosa->input, tosa->sum));
  const TcData *counts = window_counts(tosa);
  counts = tc_tosa_apply(tosa, tc_lane_op(TC_OP_ARITH_SITOFP),
                         (TcLaneTypes){.operand = TC_TOSA_WIDE, .result = tosa->sum}, &counts);
  const TcData *means =
      tc_tosa_math(tosa, TC_OP_ARITH_DIVF, tosa->sum, sums, tc_tosa_broadcast(tosa, counts, tosa->shape));
  return tc_tosa_convert(tosa, means, tosa->sum, tosa->output);
}

static const TcOpMeaning ops[] = {
    TC_TOSA_MEANING(REDUCE_ALL, reduce, .on_integers = TC_OP_ARITH_ANDI),
    TC_TOSA_MEANING(REDUCE_ANY, reduce, .on_integers = TC_OP_ARITH_ORI),
    TC_TOSA_MEANING(REDUCE_MAX, reduce, TC_OP_ARITH_MAXIMUMF, TC_OP_ARITH_MAXSI),
    TC_TOSA_MEANING(REDUCE_MIN, reduce, TC_OP_ARITH_MINIMUMF, TC_OP_ARITH_MINSI),
    TC_TOSA_MEANING(REDUCE_PRODUCT, reduce, TC_OP_ARITH_MULF, TC_OP_ARITH_MULI),
    TC_TOSA_MEANING(REDUCE_SUM, reduce, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI),
    TC_TOSA_MEANING(ARGMAX, search),
    TC_TOSA_MEANING(ARGMIN, search),
    TC_TOSA_MEANING(MAX_POOL2D, max_pool, TC_OP_ARITH_MAXIMUMF, TC_OP_ARITH_MAXSI),
    TC_TOSA_MEANING(AVG_POOL2D, average_pool),
};

const TcOpTable tc_ops_tosa_reductions = {ops, TC_COUNT(ops)};
