// StableHLO's Fourier transforms: Cooley and Tukey's, by the least factor of each length.
#include "interpreter/ops/stablehlo/dense.h"

typedef struct Transform {
  int64_t length;
  TcComplex *roots; // Of unity.
  TcComplex *line;
  TcComplex *spare;
} Transform;

static int64_t least_factor(int64_t number) {
  for (int64_t factor = 2; factor * factor <= number; factor++) {
    if (number % factor == 0) return factor;
  }
  return number;
}

static void transform_line(const Transform *transform, int64_t length, const TcComplex *in, int64_t stride,
                           TcComplex *out) {
  if (length == 1) {
    *out = *in;
    return;
  }
  int64_t factor = least_factor(length);
  int64_t part = length / factor;
  for (int64_t i = 0; i < factor; i++)
    transform_line(transform, part, in + i * stride, stride * factor, out + i * part);
  for (int64_t k = 0; k < length; k++) {
    TcComplex sum = out[k % part];
    for (int64_t i = 1, turn = k; i < factor; i++, turn = (turn + k) % length)
      sum += tc_times(transform->roots[turn * (transform->length / length)], out[i * part + k % part]);
    transform->spare[k] = sum;
  }
  memcpy(out, transform->spare, (size_t)length * sizeof *out);
}

static void transform_axis(TcComplex *array, int64_t count, int64_t length, int64_t stride, bool is_inverse,
                           TcComplex *scratch) {
  Transform transform = {length, scratch, scratch + length, scratch + 2 * length};
  for (int64_t i = 0; i < length; i++) {
    double half_turns = (is_inverse ? 2 : -2) * (double)i / (double)length;
    transform.roots[i] = tc_pair(SLEEF(cospi, u05)(half_turns), SLEEF(sinpi, u05)(half_turns));
  }
  for (int64_t line = 0; line < count / length; line++) {
    TcComplex *first = array + line / stride * stride * length + line % stride;
    transform_line(&transform, length, first, stride, transform.line);
    for (int64_t i = 0; i < length; i++)
      first[i * stride] = is_inverse ? tc_over(transform.line[i], (double)length) : transform.line[i];
  }
}

// The last axis comes last, so that a half spectrum is completed only once the others are done.
static void fourier(const TcDenseProblem *problem) {
  TcHloTransform kind = tc_hlo_transform(problem->call->op);
  TcDims lengths = tc_hlo_attr_list(problem->call->op, "fft_length");
  int64_t count = tc_dims_product(&lengths);
  if (count == 0) return;
  bool is_inverse = kind == TC_HLO_IFFT || kind == TC_HLO_IRFFT;
  int64_t length = lengths.at[lengths.count - 1];
  int64_t rows = count / length;
  int64_t given = kind == TC_HLO_IRFFT ? length / 2 + 1 : length;
  int64_t wanted = kind == TC_HLO_RFFT ? length / 2 + 1 : length;
  TcComplex *row = problem->scratch;
  for (int64_t axis = lengths.count - 2, stride = given; axis >= 0; stride *= lengths.at[axis--])
    transform_axis(problem->in[0], rows * given, lengths.at[axis], stride, is_inverse, problem->scratch);
  for (int64_t i = 0; i < rows; i++) {
    const TcComplex *in = problem->in[0] + i * given;
    for (int64_t j = 0; j < length; j++) row[i * length + j] = j < given ? in[j] : conj(in[length - j]);
  }
  transform_axis(row, count, length, 1, is_inverse, row + count);
  for (int64_t i = 0; i < rows; i++)
    memcpy(problem->out[0] + i * wanted, row + i * length, (size_t)wanted * sizeof *row);
}

static bool fft(TcHloCall *call) {
  TcDims lengths = tc_hlo_attr_list(call->op, "fft_length");
  const TcData *operand = call->in[0].data;
  int64_t count = tc_dims_product(&lengths);
  double factors = 1;
  for (int i = 0; i < lengths.count; i++) {
    for (int64_t rest = lengths.at[i]; rest > 1; rest /= least_factor(rest)) factors += (double)least_factor(rest);
  }
  TcDenseKernel kernel = {fourier,          tc_shape_element_count(operand->rank - lengths.count, operand->shape),
                          4 * count,        (double)count * factors,
                          .depth = factors, .is_normwise = true};
  return tc_run_dense(call, &kernel);
}

static const TcOpMeaning ops[] = {{TC_OP_STABLEHLO_FFT, TC_HLO(fft, TC_SEES_FLOATS)}};

const TcOpTable tc_ops_stablehlo_fft = {ops, TC_COUNT(ops)};
