// There is no search here: a race or a deadlock is a finding, and no reason to try other inputs.
#include "checker/inputs/rank_inputs.h"

#include "checker/inputs/fill.h"

// An integer scalar or an open size would have to be guessed, and a wrong guess would be a false alarm.
static bool describe(const TcType *type, TcArray *array) {
  *array = (TcArray){.element = tc_scalar_type_of(type)};
  if (!type->element) return type->format != NULL;
  if (!tc_type_is_shaped(type) && !tc_type_is_window(type)) return false;
  if (type->rank == TC_UNRANKED || type->element->element) return false;
  array->rank = type->rank;
  for (int i = 0; i < type->rank; i++) {
    array->shape[i] = type->shape[i];
    if (array->shape[i] == TC_DYNAMIC) return false;
  }
  return array->element.width >= 1 && array->element.width <= 64;
}

static int64_t ordinary_bits(TcScalarType type, uint64_t seed, int64_t position) {
  if (type.format)
    return tc_nearest_float_bits(type.format, tc_fill_float(TC_FLOATS_ORDINARY, type.format, seed, position));
  return tc_int_canonical(type.width, (uint64_t)tc_fill_integer(TC_INTEGERS_SIGNED, type.width, seed, position));
}

bool tc_generate_rank_inputs(const TcOp *entry, int ranks, TcGeneratedSet *set, TcError *error) {
  TcTypeList types = tc_function_type(entry)->inputs;
  *set = (TcGeneratedSet){.grid = {1, 1, 1}, .ranks = ranks};
  for (int i = 0; i < ranks * types.count; i++) {
    const TcType *type = types.items[i % types.count];
    TcArray array;
    if (!describe(type, &array))
      return tc_op_unsupported(entry, error, "takes %s, which is not generated for ranks; give --arg", type->spelling);
    if (!tc_array_allocate(&array)) return tc_op_unsupported(entry, error, "has arguments too large to generate");
    uint64_t seed = tc_random_at(0, (uint64_t)i);
    for (int64_t j = 0, count = tc_array_count(&array); j < count; j++)
      tc_array_set(&array, j, ordinary_bits(array.element, seed, j));
    TC_PUSH(NULL, &set->arguments, array);
  }
  return true;
}
