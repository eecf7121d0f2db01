// TOSA's convolutions and matrix products.
#include <math.h>

#include "interpreter/kernels/contraction.h"
#include "interpreter/ops/tosa/evaluation.h"

// The first loops go over the outputs in row-major order, and the rest over the terms of each.
typedef struct Sums {
  TcShape loops;
  int output_rank;
  const TcData *factors[2];
  TcWalk walks[2];
} Sums;

static void add_loop(Sums *sums, int64_t size, int64_t first_stride, int64_t second_stride) {
  sums->walks[0].strides[sums->loops.rank] = first_stride;
  sums->walks[1].strides[sums->loops.rank] = second_stride;
  sums->loops.sizes[sums->loops.rank++] = size;
}

// The definition, for any type and with poison.
static const TcData *add_term_by_term(TcTosa *tosa, const Sums *sums, const TcData *total) {
  TcShape outputs = sums->loops;
  outputs.rank = sums->output_rank;
  bool is_float = tosa->sum.format != NULL;
  TcLaneTypes types = {tosa->sum, tosa->sum, .flags = is_float ? 0 : TC_NO_SIGNED_WRAP};
  const TcLaneOp *multiply = tc_lane_op(is_float ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI);
  const TcLaneOp *add = tc_lane_op(is_float ? TC_OP_ARITH_ADDF : TC_OP_ARITH_ADDI);
  int64_t point[TC_MAX_RANK] = {0};
  int mark = tosa->owned.count;
  do {
    const TcData *factors[2];
    for (int i = 0; i < 2; i++) {
      TcWalk walk = sums->walks[i];
      walk.offset = tc_walk_at(&walk, sums->loops.rank, point);
      factors[i] = tc_tosa_walked(tosa, sums->factors[i], &walk, outputs);
    }
    total = tc_tosa_apply(tosa, add, types, (const TcData *[]){total, tc_tosa_apply(tosa, multiply, types, factors)});
    tc_tosa_release_since(tosa, mark, &total, 1);
  } while (total &&
           tc_next_index(sums->loops.rank - outputs.rank, sums->loops.sizes + outputs.rank, point + outputs.rank));
  return total;
}

static double largest_size(const TcData *integers) {
  double largest = 0;
  for (int64_t lane = 0; lane < integers->count; lane++) {
    double size = __builtin_fabs((double)integers->lanes[lane].integer);
    largest = size > largest ? size : largest;
  }
  return largest;
}

// For integers that are too small for any sum to overflow.
static const TcData *add_small_integers(const Sums *sums, TcData *total) {
  int last = sums->loops.rank - 1;
  TcWalk total_walk = tc_row_major(sums->output_rank, sums->loops.sizes);
  const int64_t steps[] = {sums->walks[0].strides[last], sums->walks[1].strides[last]};
  int64_t point[TC_MAX_RANK] = {0};
  do {
    const TcLane *a = sums->factors[0]->lanes + tc_walk_at(&sums->walks[0], last, point);
    const TcLane *b = sums->factors[1]->lanes + tc_walk_at(&sums->walks[1], last, point);
    int64_t sum = 0;
    for (int64_t k = 0; k < sums->loops.sizes[last]; k++) sum += a[k * steps[0]].integer * b[k * steps[1]].integer;
    total->lanes[tc_walk_at(&total_walk, sums->output_rank, point)].integer += sum;
  } while (tc_next_index(last, sums->loops.sizes, point));
  return total;
}

static const TcData *add_products(TcTosa *tosa, const Sums *sums, TcData *total) {
  const TcData *a = sums->factors[0];
  const TcData *b = sums->factors[1];
  if (tc_shape_is_empty(sums->loops.rank, sums->loops.sizes)) return total;
  bool is_defined = !a->poison && !b->poison;
  if (is_defined && tosa->sum.format == &tc_f32) {
    TcContraction contraction = {sums->loops.rank,
                                 sums->loops.sizes,
                                 {a, b},
                                 total,
                                 {sums->walks[0], sums->walks[1]},
                                 tc_row_major(sums->output_rank, sums->loops.sizes)};
    return tc_contract(tosa->exec, &contraction) ? total : tc_tosa_own(tosa, NULL);
  }
  double terms = 1;
  for (int loop = sums->output_rank; loop < sums->loops.rank; loop++) terms *= (double)sums->loops.sizes[loop];
  if (!tc_count_products(tosa->exec, terms * (double)total->count)) return tc_tosa_own(tosa, NULL);
  bool is_small = is_defined && !tosa->sum.format && !a->shadows && !b->shadows &&
                  terms * largest_size(a) * largest_size(b) < 0.99 * (double)(INT64_MAX >> (64 - tosa->sum.width));
  return is_small ? add_small_integers(sums, total) : add_term_by_term(tosa, sums, total);
}

// In the result's type and shape.
static const TcData *contract(TcTosa *tosa, const Sums *sums) {
  TcData *zeros = tc_tosa_broadcast(tosa, tc_tosa_integer(tosa, 0), tosa->shape);
  return zeros ? tc_tosa_convert(tosa, add_products(tosa, sums, zeros), tosa->sum, tosa->output) : NULL;
}

static const TcData *factor(TcTosa *tosa, int operand, const char *zero_point) {
  const TcData *data = tc_tosa_centred(tosa, operand, zero_point);
  return tosa->sum.format ? tc_tosa_convert(tosa, data, tc_tosa_element(tosa, operand), tosa->sum) : data;
}

static const TcData *matmul(TcTosa *tosa) {
  int rank = tosa->shape.rank;
  int is_transposed = tc_op_is(tosa->op, TC_OP_TOSA_MATMUL_T);
  Sums sums = {.output_rank = rank, .factors = {factor(tosa, 0, "a_zp"), factor(tosa, 1, "b_zp")}};
  const TcData *left = tc_tosa_in(tosa, 0);
  TcWalk a = tc_tosa_broadcast_walk(left, rank);
  TcWalk b = tc_tosa_broadcast_walk(tc_tosa_in(tosa, 1), rank);
  for (int i = 0; i < rank - 2; i++) add_loop(&sums, tosa->shape.sizes[i], a.strides[i], b.strides[i]);
  add_loop(&sums, tosa->shape.sizes[rank - 2], a.strides[rank - 2], 0);
  add_loop(&sums, tosa->shape.sizes[rank - 1], 0, b.strides[rank - 1 - is_transposed]);
  add_loop(&sums, left->shape[left->rank - 1], a.strides[rank - 1], b.strides[rank - 2 + is_transposed]);
  return contract(tosa, &sums);
}

// The input among zeros. For a transposed convolution, zeros also stand between its elements. `walk` starts at the
// first term of the first output, and has the strides of the padded data.
static const TcData *padded_input(TcTosa *tosa, const TcTosaWindow *window, TcWalk *walk) {
  const TcData *input = factor(tosa, 0, "input_zp");
  TcShape shape = tc_shape_of(tc_tosa_in(tosa, 0));
  TcShape padded_shape = shape;
  bool is_transposed = tc_op_is(tosa->op, TC_OP_TOSA_TRANSPOSE_CONV2D);
  int64_t start[TC_MAX_RANK] = {0};
  int64_t first_term[TC_MAX_RANK] = {0};
  for (int i = 0; i < window->rank; i++) {
    int64_t reach = is_transposed ? window->kernel[i] - 1 : 0;
    int64_t cropped = window->before[i] < 0 ? -window->before[i] : 0;
    start[1 + i] = reach + window->before[i] + cropped;
    first_term[1 + i] = reach + cropped;
    padded_shape.sizes[1 + i] =
        is_transposed ? first_term[1 + i] + tosa->shape.sizes[1 + i] + (window->after[i] < 0 ? -window->after[i] : 0)
                      : window->before[i] + shape.sizes[1 + i] + window->after[i];
  }
  TcData *padded = tc_tosa_broadcast(tosa, tc_tosa_integer(tosa, 0), padded_shape);
  if (!padded) return NULL;
  *walk = tc_row_major(padded->rank, padded->shape);
  TcWalk from = tc_row_major(shape.rank, shape.sizes);
  TcWalk to = *walk;
  to.offset = tc_walk_at(walk, shape.rank, start);
  for (int i = 0; is_transposed && i < window->rank; i++)
    to.strides[1 + i] = tc_multiply_add(to.strides[1 + i], window->stride[i], 0);
  tc_copy_box(padded, &to, input, &from, shape.rank, shape.sizes);
  walk->offset = tc_walk_at(walk, shape.rank, first_term);
  return padded;
}

static bool is_finite(const TcData *floats) {
  for (int64_t lane = 0; lane < floats->count; lane++) {
    if (!isfinite(floats->lanes[lane].real)) return false;
  }
  return true;
}

// Implementations differ in which zeros they multiply: those around the input, and in a transposed convolution also
// those between its elements and around the weights. That shows only where the other factor is not finite.
static bool depends_on_padding(TcTosa *tosa, const TcTosaWindow *window, bool is_transposed) {
  if (!tosa->sum.format) return false;
  bool is_padded = is_transposed;
  for (int i = 0; i < window->rank; i++) is_padded |= window->before[i] != 0 || window->after[i] != 0;
  return (is_padded && !is_finite(tc_tosa_in(tosa, 1))) || (is_transposed && !is_finite(tc_tosa_in(tosa, 0)));
}

static const TcData *convolve(TcTosa *tosa) {
  const TcData *weights = tc_tosa_in(tosa, 1);
  TcTosaWindow window = tc_tosa_window(tosa->op, weights->shape);
  bool is_depthwise = tc_op_is(tosa->op, TC_OP_TOSA_DEPTHWISE_CONV2D);
  bool is_transposed = tc_op_is(tosa->op, TC_OP_TOSA_TRANSPOSE_CONV2D);
  if (depends_on_padding(tosa, &window, is_transposed)) {
    tc_unchecked(tosa->exec, "may or may not multiply its padding by a NaN or an infinity");
    return tc_tosa_own(tosa, NULL);
  }
  int last = window.rank + 1;
  TcWalk in = {0};
  TcWalk filter = tc_row_major(weights->rank, weights->shape);
  Sums sums = {.factors = {padded_input(tosa, &window, &in), factor(tosa, 1, "weight_zp")}};
  sums.walks[0].offset = in.offset;

  add_loop(&sums, tosa->shape.sizes[0], in.strides[0], 0);
  for (int i = 0; i < window.rank; i++)
    add_loop(&sums, tosa->shape.sizes[1 + i],
             tc_multiply_add(in.strides[1 + i], is_transposed ? 1 : window.stride[i], 0), 0);
  if (is_depthwise) add_loop(&sums, weights->shape[2], 1, filter.strides[2]);
  add_loop(&sums, weights->shape[is_depthwise ? 3 : 0], 0, filter.strides[is_depthwise ? 3 : 0]);
  sums.output_rank = sums.loops.rank;
  for (int i = 0; i < window.rank; i++) {
    int64_t stride = tc_multiply_add(in.strides[1 + i], is_transposed ? -1 : window.dilation[i], 0);
    add_loop(&sums, window.kernel[i], stride, filter.strides[i + !is_depthwise]);
  }
  if (!is_depthwise) add_loop(&sums, weights->shape[last], 1, 1);

  const TcData *total = contract(tosa, &sums);
  const TcData *bias = tc_tosa_convert(tosa, tc_tosa_in(tosa, 2), tc_tosa_element(tosa, 2), tosa->output);
  return tc_tosa_math(tosa, tc_tosa_scalar_op(tosa, tosa->output), tosa->output, total,
                      tc_tosa_broadcast(tosa, bias, tosa->shape));
}

static const TcOpMeaning ops[] = {
    TC_TOSA_MEANING(MATMUL, matmul),
    TC_TOSA_MEANING(MATMUL_T, matmul),
    TC_TOSA_MEANING(CONV2D, convolve, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI),
    TC_TOSA_MEANING(CONV3D, convolve, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI),
    TC_TOSA_MEANING(DEPTHWISE_CONV2D, convolve, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI),
    TC_TOSA_MEANING(TRANSPOSE_CONV2D, convolve, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI),
};

const TcOpTable tc_ops_tosa_contractions = {ops, TC_COUNT(ops)};
