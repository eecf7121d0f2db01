#include "checker/inputs/survey.h"

enum {
  MAX_CONSTANTS = 64,
  MAX_TILE = 1 << 14,
  UNRANKED_RANK = 2,
  DESCRIPTOR_ALIGNMENT = 16, // In elements; strides must be multiples of 16 bytes.
};

static void add_once(TcSurvey *survey, TcIntList *list, int64_t value) {
  for (int i = 0; i < list->count; i++) {
    if (list->items[i] == value) return;
  }
  if (list->count < MAX_CONSTANTS) TC_PUSH(&survey->arena, list, value);
}

void tc_append_vector_dimensions(TcArray *array, const TcType *type) {
  const TcType *vector = type->element;
  if (vector->kind != TC_TYPE_VECTOR || array->rank < 0 || array->rank + vector->rank > TC_MAX_RANK) return;
  for (int i = 0; i < vector->rank; i++) array->shape[array->rank++] = vector->shape[i];
}

static void survey_shape(TcSurvey *survey, const TcType *type, TcInputType *input) {
  bool is_descriptor = type->kind == TC_TYPE_DIALECT;
  if (is_descriptor && tc_type_is_shaped(type->element)) type = type->element;
  if (is_descriptor) input->multiple = DESCRIPTOR_ALIGNMENT;
  input->kind = TC_INPUT_ARRAY;
  input->array.rank = type->rank == TC_UNRANKED ? UNRANKED_RANK : type->rank;
  for (int i = 0; i < input->array.rank; i++) {
    input->array.shape[i] = is_descriptor || type->rank == TC_UNRANKED ? TC_DYNAMIC : type->shape[i];
    if (input->array.shape[i] != TC_DYNAMIC) add_once(survey, &survey->sizes, input->array.shape[i]);
  }
  if (!is_descriptor && type->element) tc_append_vector_dimensions(&input->array, type);
  tc_array_add_parts_axis(&input->array);
}

// The argument whose size or stride this one is, or -1. They follow it, sizes first.
static int find_descriptor(const TcSurvey *survey, int index) {
  int first = index;
  while (first > 0 && survey->inputs.items[first - 1].kind == TC_INPUT_EXTENT) first--;
  bool follows_one = first > 0 && tc_function_type(survey->entry)->inputs.items[first - 1]->kind == TC_TYPE_DIALECT;
  return follows_one && index - first < 2 * survey->inputs.items[first - 1].array.rank ? first - 1 : -1;
}

static bool survey_argument(TcSurvey *survey, int index, TcError *error) {
  const TcType *type = tc_function_type(survey->entry)->inputs.items[index];
  TcInputType input = {.array.element = tc_scalar_type_of(type), .multiple = 1};
  if (input.array.element.width <= 0 || input.array.element.width > 64)
    return tc_op_unsupported(survey->entry, error, "takes %s, for which no input can be generated", type->spelling);
  if (type->kind == TC_TYPE_POINTER) {
    input.kind = TC_INPUT_POINTER;
    input.array.rank = 1;
  } else if (type->element || input.array.element.is_complex) {
    survey_shape(survey, type, &input);
  } else if (!type->format && find_descriptor(survey, index) >= 0) {
    input.kind = TC_INPUT_EXTENT;
    input.descriptor = find_descriptor(survey, index);
  } else {
    input.kind = type->format ? TC_INPUT_FLOAT : TC_INPUT_INTEGER;
    const TcAttr *promise = tc_function_argument_attr(survey->entry, index, "tt.divisibility");
    if (promise && promise->kind == TC_ATTR_INTEGER && promise->integer > 0) input.multiple = promise->integer;
  }
  TC_PUSH(&survey->arena, &survey->inputs, input);
  return true;
}

static void survey_constant(TcSurvey *survey, const TcAttr *value) {
  bool is_splat = value->kind == TC_ATTR_DENSE && value->dense.is_splat && value->dense.bytes;
  if (value->kind != TC_ATTR_INTEGER && value->kind != TC_ATTR_FLOAT && !is_splat) return;
  if (!tc_scalar_type_of(value->type).format) {
    add_once(survey, &survey->integers, tc_attr_bits(value, 0));
  } else if (survey->reals.count < MAX_CONSTANTS) {
    TC_PUSH(&survey->arena, &survey->reals, tc_attr_real(value, 0));
  }
}

static void survey_tiles(TcSurvey *survey, const TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    const TcType *type = op->results.items[i]->type;
    for (int side = 0; type->kind == TC_TYPE_TENSOR && side < type->rank; side++) {
      if (type->shape[side] > survey->tile && type->shape[side] <= MAX_TILE) survey->tile = type->shape[side];
    }
  }
}

static void survey_op(TcSurvey *survey, const TcOp *op) {
  if (tc_constant_value(op)) survey_constant(survey, tc_constant_value(op));
  // A reshape's long side is the product of others, and says nothing about the sizes of a problem.
  if (tc_op_in_dialect(op, TC_DIALECT_TT) && !tc_op_is(op, TC_OP_TT_RESHAPE)) survey_tiles(survey, op);
  if (tc_op_has_trait(op, TC_PROGRAM_ID)) {
    int64_t axis = tc_op_int(op, "axis", 0);
    if (axis >= 0 && axis < 3) survey->uses_axis[axis] = true;
  }
}

bool tc_survey(const TcOp *entry, TcSurvey *survey, TcError *error) {
  *survey = (TcSurvey){.entry = entry};
  survey->ops = tc_op_collect(&survey->arena, tc_op_parent(entry));
  for (int i = 0; i < survey->ops.count; i++) survey_op(survey, survey->ops.items[i]);
  for (int i = 0; i < tc_function_type(entry)->inputs.count; i++) {
    if (!survey_argument(survey, i, error)) return false;
  }
  return true;
}

bool tc_survey_has(const TcSurvey *survey, bool (*test)(const TcInputType *type)) {
  for (int i = 0; i < survey->inputs.count; i++) {
    if (test(&survey->inputs.items[i])) return true;
  }
  return false;
}

bool tc_input_has_dynamic_size(const TcInputType *type) {
  for (int i = 0; i < type->array.rank; i++) {
    if (type->array.shape[i] == TC_DYNAMIC) return true;
  }
  return false;
}

bool tc_input_is_integer_array(const TcInputType *type) {
  return (type->kind == TC_INPUT_ARRAY || type->kind == TC_INPUT_POINTER) && !type->array.element.format;
}
