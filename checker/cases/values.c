#include "checker/cases/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void tc_scalar_type_print(TcText *out, TcScalarType type) {
  if (type.format) {
    tc_text_format(out, type.is_complex ? "complex<%s>" : "%s", type.format->name);
  } else {
    tc_text_format(out, "%si%d", type.is_unsigned ? "u" : "", type.width);
  }
}

void tc_array_type_print(TcText *out, const TcArray *array) {
  for (int i = 0; i < array->rank - array->element.is_complex; i++)
    tc_text_format(out, "%" PRId64 "x", array->shape[i]);
  tc_scalar_type_print(out, array->element);
}

// Narrow formats are printed as f32 is, since their shortest spellings mislead: in bf16, 1.01 is 1.0078125.
static bool reads_back(const char *text, const TcFloatFormat *format, double value) {
  return format->width > 32 ? strtod(text, NULL) == value : strtof(text, NULL) == (float)value;
}

static void print_float(TcText *out, const TcFloatFormat *format, double value) {
  enum { F64_DIGITS = 17 };
  if (isnan(value)) {
    tc_text_add(out, "nan");
  } else if (value == trunc(value) && fabs(value) < 1e16) {
    tc_text_format(out, "%.0f", value);
  } else {
    char text[32];
    for (int digits = 1; digits <= F64_DIGITS; digits++) {
      snprintf(text, sizeof text, "%.*g", digits, value);
      if (reads_back(text, format, value)) break;
    }
    tc_text_add(out, text);
  }
}

void tc_element_print(TcText *out, const TcOutput *output, int64_t element) {
  const TcArray *array = &output->array;
  if (output->poison && output->poison[element]) {
    tc_text_add(out, "poison");
  } else if (array->element.format) {
    print_float(out, array->element.format, tc_array_real(array, element));
    if (array->element.is_complex && element % 2 == 1) tc_text_add_char(out, 'i');
  } else if (array->element.is_unsigned) {
    tc_text_format(out, "%" PRIu64, (uint64_t)tc_array_get(array, element) & UINT64_MAX >> (64 - array->element.width));
  } else {
    tc_text_format(out, "%" PRId64, tc_array_get(array, element));
  }
}

void tc_output_name_print(TcText *out, const TcOutput *output, int ranks) {
  if (ranks > 0) tc_text_format(out, "rank%d/", output->rank);
  switch (output->effect) {
  case TC_EFFECT_PRINT: tc_text_format(out, "printed value %d", output->index); break;
  case TC_EFFECT_CALL: tc_text_format(out, "an argument of @%s", output->name); break;
  case TC_EFFECT_GLOBAL: tc_text_format(out, "@%s", output->name); break;
  default: tc_text_format(out, "%s%d", output->is_result ? "result" : "arg", output->index);
  }
}

void tc_index_print(TcText *out, const TcArray *array, int64_t element) {
  int64_t index[TC_MAX_RANK];
  for (int i = array->rank - 1; i >= 0; i--) {
    index[i] = element % array->shape[i];
    element /= array->shape[i];
  }
  for (int i = 0; i < array->rank; i++) tc_text_format(out, "%s%" PRId64, i ? ", " : "[", index[i]);
  if (array->rank > 0) tc_text_add_char(out, ']');
}

void tc_count_print(TcText *out, int64_t count) {
  char digits[24];
  int length = snprintf(digits, sizeof digits, "%" PRId64, count);
  for (int i = 0; i < length; i++) {
    if (i > 0 && (length - i) % 3 == 0) tc_text_add_char(out, ',');
    tc_text_add_char(out, digits[i]);
  }
}

void tc_describe_finding(TcText *out, const TcFinding *finding) {
  tc_finding_print(out, finding);
  while (out->length > 0 && out->bytes[out->length - 1] == '\n') tc_text_truncate(out, out->length - 1);
}
