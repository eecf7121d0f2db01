#include "checker/compare/spread.h"

#include <math.h>
#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/compare/outputs.h"

static int compare_numbers(const void *first, const void *second) {
  double a = *(const double *)first;
  double b = *(const double *)second;
  return (a > b) - (a < b);
}

double tc_median(const double *values, int64_t count) {
  enum { SAMPLE_SIZE = 2048 };
  int64_t counted = 0;
  for (int64_t i = 0; i < count; i++) counted += values[i] > 0 && isfinite(values[i]);
  // An odd stride does not keep to one column.
  int64_t stride = counted <= SAMPLE_SIZE ? 1 : (counted / SAMPLE_SIZE + 1) | 1;
  double sample[SAMPLE_SIZE];
  size_t size = 0;
  for (int64_t i = 0, seen = 0; i < count && size < SAMPLE_SIZE; i++) {
    if (values[i] > 0 && isfinite(values[i]) && seen++ % stride == 0) sample[size++] = values[i];
  }
  if (size == 0) return 0;
  qsort(sample, size, sizeof *sample, compare_numbers);
  return sample[(size - 1) / 2];
}

static inline double value_at(const TcOutput *output, int64_t element) {
  bool is_wide = output->shadows && (output->shadows[element].flags & TC_SHADOW_KNOWN);
  return is_wide ? output->shadows[element].wide : tc_array_real(&output->array, element);
}

static double deviation_between(const TcOutput *centre, const TcOutput *sample, int64_t element) {
  if (sample->poison && sample->poison[element]) return INFINITY;
  double a = value_at(centre, element);
  double b = value_at(sample, element);
  if (a == b || (isnan(a) && isnan(b))) return 0;
  return isnan(a - b) ? INFINITY : fabs(a - b);
}

// As hypot, which is slow, and needed only where a square would leave the range of f64.
static double add_square(double root, double value) {
  double sum = root * root + value * value;
  return isnormal(sum) ? sqrt(sum) : hypot(root, value);
}

// A model's output has millions of elements, which nearly always are plain. Gives how many it added.
static int64_t add_finite_f32(TcDeviations *deviations, const TcOutput *sample, double share) {
  const TcOutput *centre = deviations->output;
  if (centre->array.element.format != &tc_f32 || centre->shadows || sample->shadows || sample->poison) return 0;
  int64_t count = tc_array_count(&centre->array);
  const float *a = (const float *)centre->array.bytes;
  const float *b = (const float *)sample->array.bytes;
  double *totals = deviations->elements;
  int are_finite = 1;
  for (int64_t i = 0; i < count; i++) are_finite &= isfinite(a[i]) & isfinite(b[i]);
  for (int64_t i = 0; are_finite && i < count; i++) {
    double deviation = share * ((double)a[i] - b[i]);
    totals[i] = sqrt(totals[i] * totals[i] + deviation * deviation);
  }
  return are_finite ? count : 0;
}

static bool add_run(TcSpread *spread, const TcRunResult *run, TcSampling sampling) {
  double share = 1 / sqrt(sampling.runs);
  if (run->status != TC_RUN_OK) return false;
  for (int i = 0; i < spread->outputs.count; i++) {
    TcDeviations *deviations = &spread->outputs.items[i];
    const TcOutput *sample = tc_counterpart(run, deviations->output);
    bool is_comparable = sample && tc_outputs_are_comparable(deviations->output, sample);
    int64_t element = is_comparable && !sampling.keeps_most ? add_finite_f32(deviations, sample, share) : 0;
    for (int64_t count = tc_array_count(&deviations->output->array); element < count; element++) {
      double deviation = is_comparable ? deviation_between(deviations->output, sample, element) : INFINITY;
      double *total = &deviations->elements[element];
      *total = sampling.keeps_most ? fmax(*total, deviation) : add_square(*total, share * deviation);
    }
  }
  return true;
}

static void add_outputs(TcSpread *spread, TcOutputList outputs) {
  for (int i = 0; i < outputs.count; i++) {
    size_t size = (size_t)tc_array_count(&outputs.items[i].array) * sizeof(double);
    TC_PUSH(NULL, &spread->outputs, (TcDeviations){&outputs.items[i], .elements = tc_allocate(size)});
  }
}

// Noise may keep a loop from converging.
static int64_t step_limit_beside(const TcRunResult *centre, int64_t limit) {
  enum { GROWTH = 16, LEAST = 1 << 16 };
  if (limit == 0) limit = TC_DEFAULT_STEP_LIMIT;
  return centre->steps < limit / GROWTH ? GROWTH * centre->steps + LEAST : limit;
}

void tc_spread_measure(TcSpread *spread, const TcRunResult *centre, TcRunOptions options, TcSampling sampling,
                       TcRerun *rerun, const void *state) {
  if (spread->is_measured) return;
  add_outputs(spread, centre->outputs);
  for (int effect = 0; effect < TC_EFFECT_COUNT; effect++) add_outputs(spread, centre->effects[effect]);
  options.step_limit = step_limit_beside(centre, options.step_limit);
  bool ok = centre->status == TC_RUN_OK;
  for (int i = 0; ok && i < sampling.runs; i++) {
    bool is_opposite = sampling.is_paired && i % 2 == 1;
    uint64_t seed = (uint64_t)(sampling.is_paired ? i / 2 : i);
    options.perturbation = (TcPerturbation){seed + 1, is_opposite ? -sampling.scale : sampling.scale};
    TcRunResult run = {0};
    rerun(state, &options, &run);
    ok = add_run(spread, &run, sampling);
    tc_run_result_free(&run);
  }
  if (!ok) tc_spread_free(spread);
  for (int i = 0; i < spread->outputs.count; i++) {
    TcDeviations *deviations = &spread->outputs.items[i];
    int64_t count = tc_array_count(&deviations->output->array);
    deviations->median = tc_median(deviations->elements, count);
    for (const double *at = deviations->elements; at < deviations->elements + count; at++) {
      if (*at > deviations->largest && isfinite(*at)) deviations->largest = *at;
    }
  }
  spread->is_measured = true;
}

void tc_spread_free(TcSpread *spread) {
  for (int i = 0; i < spread->outputs.count; i++) free(spread->outputs.items[i].elements);
  free(spread->outputs.items);
  *spread = (TcSpread){0};
}

const TcDeviations *tc_deviations_of(const TcSpread *spread, const TcOutput *output) {
  for (int i = 0; spread && i < spread->outputs.count; i++) {
    if (spread->outputs.items[i].output == output) return &spread->outputs.items[i];
  }
  return NULL;
}

double tc_deviation_at(const TcDeviations *deviations, int64_t element) {
  return fmax(deviations->elements[element], deviations->median);
}
