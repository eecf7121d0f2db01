// How far each element of a trial's outputs moves in perturbed runs.
#pragma once

#include "interpreter/run.h"

typedef struct TcDeviations {
  const TcOutput *output;
  double *elements; // Infinite where a run gave another infinity, a NaN or poison.
  double median;    // Of those that are not zero.
  double largest;   // Of those that are finite.
} TcDeviations;

// A zeroed one has not been measured. One that is measured and empty could not be: a run failed.
typedef struct TcSpread {
  TC_LIST(TcDeviations) outputs;
  bool is_measured;
} TcSpread;

typedef struct TcSampling {
  int runs;
  double scale;    // Of the noise.
  bool is_paired;  // Every second run has the opposite noise, so that a step nearby is crossed by one of the two.
  bool keeps_most; // The largest deviation, and not the root of the mean square.
} TcSampling;

typedef void TcRerun(const void *state, const TcRunOptions *options, TcRunResult *result);

// Deviations are from `centre`, which the same options gave. If they are wide, so are the values that count.
void tc_spread_measure(TcSpread *spread, const TcRunResult *centre, TcRunOptions options, TcSampling sampling,
                       TcRerun *rerun, const void *state);
void tc_spread_free(TcSpread *spread);

// NULL if there are none. Both arguments may be NULL.
const TcDeviations *tc_deviations_of(const TcSpread *spread, const TcOutput *output);
// A few runs may leave one element nearly still by chance, so none counts as steadier than the median.
double tc_deviation_at(const TcDeviations *deviations, int64_t element);

// Of the finite ones above zero, from a sample. 0 if there are none.
double tc_median(const double *values, int64_t count);
