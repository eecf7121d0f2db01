// Elements and arrays as text.
#pragma once

#include <math.h>

#include "interpreter/run.h"

// "f32", "i1"
void tc_scalar_type_print(TcText *out, TcScalarType type);
// "4x8xf32"
void tc_array_type_print(TcText *out, const TcArray *array);
// A float has the fewest digits that read back as the same value. Poison is "poison".
void tc_element_print(TcText *out, const TcOutput *output, int64_t element);
// "arg2" or "result0"; of a launch with ranks, "rank1/arg2"
void tc_output_name_print(TcText *out, const TcOutput *output, int ranks);
// "[31, 64]", or nothing for a scalar
void tc_index_print(TcText *out, const TcArray *array, int64_t element);
// "4,096"
void tc_count_print(TcText *out, int64_t count);

// The element as a number.
static inline double tc_array_real(const TcArray *array, int64_t element) {
  if (array->element.format == &tc_f32) {
    float value;
    memcpy(&value, array->bytes + element * (int64_t)sizeof value, sizeof value);
    if (!isnan(value)) return value;
  }
  int64_t bits = tc_array_get(array, element);
  return array->element.format ? tc_float_decode(array->element.format, (uint64_t)bits) : (double)bits;
}

// The finding, with no newline at the end.
void tc_describe_finding(TcText *out, const TcFinding *finding);
