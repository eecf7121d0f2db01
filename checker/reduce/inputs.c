// Edits that leave the program alone.
#include <math.h>

#include "checker/cases/values.h"
#include "checker/inputs/fill.h"
#include "checker/reduce/edits.h"

static void keep_text(TcDraft *draft) {
  tc_text_add(&draft->text, draft->context->text);
}

// Offers 1, half, and one less.
static int64_t smaller_size(TcDraft *draft, int64_t size) {
  int64_t choice = size;
  if (size > 1 && tc_draft_takes(draft)) choice = 1;
  if (size > 3 && tc_draft_takes(draft)) choice = size / 2;
  if (size > 2 && tc_draft_takes(draft)) choice = size - 1;
  return choice;
}

static void shrink_ranks(TcDraft *draft) {
  TcInputSet *inputs = &draft->inputs;
  int per_rank = tc_arguments_per_rank(inputs);
  if (inputs->ranks == 0) return;
  inputs->ranks = (int)smaller_size(draft, inputs->ranks);
  while (inputs->arguments.count > per_rank * inputs->ranks)
    tc_array_free(&inputs->arguments.items[--inputs->arguments.count]);
}

static bool is_free_size(const TcType *type, int axis) {
  if (type->kind == TC_TYPE_POINTER || type->rank == TC_UNRANKED) return true;
  return axis < type->rank && type->shape[axis] == TC_DYNAMIC;
}

static void shrink_array(TcDraft *draft, const TcType *type, TcArray *array) {
  if (type->kind == TC_TYPE_POINTER) {
    array->shape[0] = tc_array_count(array);
    array->rank = 1;
  }
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < array->rank; i++)
    shape[i] = is_free_size(type, i) ? smaller_size(draft, array->shape[i]) : array->shape[i];
  tc_crop_array(array, shape);
}

void tc_shrink_launch(TcDraft *draft) {
  keep_text(draft);
  for (int axis = 0; axis < 3; axis++) draft->inputs.grid[axis] = smaller_size(draft, draft->inputs.grid[axis]);
  shrink_ranks(draft);
  TcTypeList types = tc_function_type(draft->entry)->inputs;
  for (int i = 0; i < draft->inputs.arguments.count; i++)
    shrink_array(draft, types.items[i % types.count], &draft->inputs.arguments.items[i]);
}

// `simpler` gives an element's new bits.
static void change_elements(TcDraft *draft, int64_t (*simpler)(const TcArray *, int64_t)) {
  keep_text(draft);
  for (int i = 0; i < draft->inputs.arguments.count; i++) {
    TcArray *array = &draft->inputs.arguments.items[i];
    for (int64_t element = tc_array_count(array) - 1; element >= 0; element--) {
      int64_t bits = simpler(array, element);
      if (bits != tc_array_get(array, element) && tc_draft_takes(draft)) tc_array_set(array, element, bits);
    }
  }
}

static int64_t zero(const TcArray *array, int64_t element) {
  (void)array;
  (void)element;
  return 0;
}

void tc_zero_elements(TcDraft *draft) {
  change_elements(draft, zero);
}

static int64_t nearer_one(const TcArray *array, int64_t element) {
  double value = tc_array_real(array, element);
  if (!array->element.format) return fabs(value) > 1 ? tc_array_get(array, element) / 2 : tc_array_get(array, element);
  if (value == 0) return tc_array_get(array, element);
  return tc_nearest_float_bits(array->element.format,
                               fabs(value) >= 2 && isfinite(value) ? trunc(value / 2) : copysign(1, value));
}

static int64_t one(const TcArray *array, int64_t element) {
  if (tc_array_get(array, element) == 0) return 0;
  return array->element.format ? tc_nearest_float_bits(array->element.format, 1) : 1;
}

void tc_make_elements_one(TcDraft *draft) {
  change_elements(draft, one);
}

void tc_halve_elements(TcDraft *draft) {
  change_elements(draft, nearer_one);
}
