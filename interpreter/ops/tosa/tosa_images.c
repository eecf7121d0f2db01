// tosa.resize, and the Fourier transforms.
#include <math.h>

#include "interpreter/ops/tosa/evaluation.h"

// Where the outputs along one axis fall among the inputs: `remainders / numerator` of the way from one to the next.
typedef struct Samples {
  int64_t numerator;
  int64_t *neighbours[2];
  TcData *remainders; // Shaped to be broadcast over the result.
} Samples;

static int64_t clamped(int64_t index, int64_t size) {
  return index < 0 ? 0 : index < size ? index : size - 1;
}

static Samples find_samples(TcTosa *tosa, int64_t axis, bool takes_nearest) {
  const int64_t *scale = tc_tosa_list(tosa->op, tosa->operands, "scale").items + (2 * axis);
  int64_t offset = tc_tosa_list(tosa->op, tosa->operands, "offset").items[axis];
  int64_t count = tosa->shape.sizes[1 + axis];
  int64_t size = tc_tosa_in(tosa, 0)->shape[1 + axis];
  Samples samples = {scale[0], .remainders = tc_tosa_create(tosa, (TcShape){3 - (int)axis, {count, 1, 1}})};
  if (!samples.remainders) return samples;
  for (int side = 0; side < 2; side++) samples.neighbours[side] = TC_NEW_ARRAY(&tosa->arena, int64_t, count);
  for (int64_t i = 0; i < count; i++) {
    int64_t place = (i * scale[1]) + offset;
    int64_t remainder = ((place % scale[0]) + scale[0]) % scale[0];
    int64_t below = (place - remainder) / scale[0];
    samples.neighbours[0][i] = clamped(below + (takes_nearest && 2 * remainder >= scale[0]), size);
    samples.neighbours[1][i] = clamped(below + 1, size);
    samples.remainders->lanes[i].integer = remainder;
  }
  return samples;
}

static const TcData *pixels(TcTosa *tosa, const int64_t *rows, const int64_t *columns) {
  const TcData *input = tc_tosa_in(tosa, 0);
  TcWalk walk = tc_row_major(input->rank, input->shape);
  TcData *out = tc_tosa_create(tosa, tosa->shape);
  int64_t place[3] = {0};
  for (int64_t lane = 0; out && lane < out->count; lane += input->shape[3]) {
    int64_t source = tc_walk_at(&walk, 3, (int64_t[]){place[0], rows[place[1]], columns[place[2]]});
    tc_copy_lanes(out, lane, input, source, input->shape[3]);
    tc_next_index(3, out->shape, place);
  }
  return tc_tosa_convert(tosa, out, tosa->input, tosa->output);
}

static const TcData *weights(TcTosa *tosa, const Samples *samples, int side) {
  TcScalarType type = tosa->output;
  const TcData *weight = samples->remainders;
  const TcData *unit = tc_tosa_integer(tosa, samples->numerator);
  if (type.format) {
    TcLaneTypes types = {.operand = TC_TOSA_WIDE,
                         .result = type.width < 32 ? (TcScalarType){32, .format = &tc_f32} : type};
    const TcLaneOp *to_float = tc_lane_op(TC_OP_ARITH_SITOFP);
    weight = tc_tosa_math(tosa, TC_OP_ARITH_DIVF, types.result, tc_tosa_apply(tosa, to_float, types, &weight),
                          tc_tosa_apply(tosa, to_float, types, &unit));
    weight = tc_tosa_convert(tosa, weight, types.result, type);
    unit = tc_tosa_real(tosa, 1);
  }
  if (side == 0) weight = tc_tosa_math(tosa, type.format ? TC_OP_ARITH_SUBF : TC_OP_ARITH_SUBI, type, unit, weight);
  return tc_tosa_broadcast(tosa, weight, tosa->shape);
}

static const TcData *resize(TcTosa *tosa) {
  bool takes_nearest = !tc_attr_has_word(tc_op_attr(tosa->op, "mode"), "BILINEAR");
  Samples rows = find_samples(tosa, 0, takes_nearest);
  Samples columns = find_samples(tosa, 1, takes_nearest);
  if (takes_nearest) return pixels(tosa, rows.neighbours[0], columns.neighbours[0]);
  TcScalarType type = tosa->output;
  TcOpId multiply = type.format ? TC_OP_ARITH_MULF : TC_OP_ARITH_MULI;
  const TcData *total = NULL;
  int mark = tosa->owned.count;
  for (int corner = 0; corner < 4; corner++) {
    const TcData *term = pixels(tosa, rows.neighbours[corner / 2], columns.neighbours[corner % 2]);
    term = tc_tosa_math(tosa, multiply, type, term, weights(tosa, &rows, corner / 2));
    term = tc_tosa_math(tosa, multiply, type, term, weights(tosa, &columns, corner % 2));
    total = corner == 0 ? term : tc_tosa_math(tosa, tc_tosa_scalar_op(tosa, type), type, total, term);
    tc_tosa_release_since(tosa, mark, &total, 1);
  }
  return total;
}

// The sine or cosine of the phase of one input at each output.
static const TcData *twiddles(TcTosa *tosa, TcOpId function, int64_t row, int64_t column) {
  const int64_t *sizes = tc_tosa_in(tosa, 0)->shape;
  double turn = tc_op_flag(tosa->op, "inverse") ? -2 * M_PI : 2 * M_PI;
  TcData *angles = tc_tosa_create(tosa, (TcShape){2, {tosa->shape.sizes[1], tosa->shape.sizes[2]}});
  for (int64_t lane = 0; angles && lane < angles->count; lane++) {
    double down = (double)(lane / angles->shape[1] * row % sizes[1]) / (double)sizes[1];
    double across = (double)(lane % angles->shape[1] * column % sizes[2]) / (double)sizes[2];
    angles->lanes[lane].real = turn * (down + across);
  }
  // Another implementation may compute the angle, of up to 4 pi, in the element's own format.
  TcLaneOp op = *tc_lane_op(function);
  op.budget.absolute += 32;
  TcLaneTypes types = {.operand = {64, .format = &tc_f64}, .result = tosa->input};
  return tc_tosa_broadcast(tosa, tc_tosa_apply(tosa, &op, types, (const TcData *[]){angles}), tosa->shape);
}

static const TcData *accumulate(TcTosa *tosa, TcOpId id, const TcData *total, const TcData *a, const TcData *b) {
  return tc_tosa_math(tosa, id, tosa->input, total, tc_tosa_math(tosa, TC_OP_ARITH_MULF, tosa->input, a, b));
}

static const TcData *fourier(TcTosa *tosa) {
  const int64_t *sizes = tc_tosa_in(tosa, 0)->shape;
  int64_t terms = sizes[1] * sizes[2];
  const TcData *real = tc_tosa_broadcast(tosa, tc_tosa_real(tosa, 0), tosa->shape);
  const TcData *imaginary = real;
  if (!real || !tc_count_products(tosa->exec, 4 * (double)terms * (double)real->count)) return tc_tosa_own(tosa, NULL);
  int mark = tosa->owned.count;
  for (int64_t term = 0; real && term < terms; term++) {
    const TcData *cosines = twiddles(tosa, TC_OP_MATH_COS, term / sizes[2], term % sizes[2]);
    const TcData *sines = twiddles(tosa, TC_OP_MATH_SIN, term / sizes[2], term % sizes[2]);
    TcWalk walk = {term, {terms}};
    const TcData *part = tc_tosa_walked(tosa, tc_tosa_in(tosa, 0), &walk, tosa->shape);
    real = accumulate(tosa, TC_OP_ARITH_ADDF, real, part, cosines);
    imaginary = accumulate(tosa, TC_OP_ARITH_SUBF, imaginary, part, sines);
    if (tc_op_is(tosa->op, TC_OP_TOSA_FFT2D)) {
      part = tc_tosa_walked(tosa, tc_tosa_in(tosa, 1), &walk, tosa->shape);
      real = accumulate(tosa, TC_OP_ARITH_ADDF, real, part, sines);
      imaginary = accumulate(tosa, TC_OP_ARITH_ADDF, imaginary, part, cosines);
    }
    tc_tosa_release_since(tosa, mark, (const TcData *[]){real, imaginary}, 2);
  }
  if (imaginary) tc_out_share(tosa->exec, tosa->step, 1, imaginary);
  return real;
}

static const TcOpMeaning ops[] = {
    TC_TOSA_MEANING(RESIZE, resize, TC_OP_ARITH_ADDF, TC_OP_ARITH_ADDI),
    TC_TOSA_MEANING(FFT2D, fourier),
    TC_TOSA_MEANING(RFFT2D, fourier),
};

const TcOpTable tc_ops_tosa_images = {ops, TC_COUNT(ops)};
