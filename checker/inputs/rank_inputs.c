// There is no search here: a race or a deadlock on the first set is a finding, and no reason to try other inputs.
#include "checker/inputs/rank_inputs.h"

#include <stdlib.h>

#include "checker/inputs/fill.h"

// All ranks get the same integer scalars and sizes, as those of a collective must be.
typedef struct Variety {
  int64_t integer;
  int64_t size;
  TcFloatFill floats;
  TcIntegerFill integers;
} Variety;

static bool describe(const TcType *type, int64_t size, TcArray *array) {
  *array = (TcArray){.element = tc_scalar_type_of(type)};
  if (type->element && !tc_type_is_shaped(type) && !tc_type_is_window(type)) return false;
  if (type->rank == TC_UNRANKED || (type->element && type->element->element)) return false;
  array->rank = type->element ? type->rank : 0;
  for (int i = 0; i < array->rank; i++) array->shape[i] = type->shape[i] == TC_DYNAMIC ? size : type->shape[i];
  tc_array_add_parts_axis(array);
  return array->element.width >= 1 && array->element.width <= 64;
}

static int64_t element_bits(const TcType *type, Variety variety, uint64_t seed, int64_t position) {
  TcScalarType element = tc_scalar_type_of(type);
  if (element.format) return tc_fill_float_bits(variety.floats, element.format, seed, position);
  int64_t value = type->element ? tc_fill_integer(variety.integers, element.width, seed, position) : variety.integer;
  return tc_int_canonical(element.width, (uint64_t)value);
}

static bool make_set(const TcOp *entry, int ranks, Variety variety, TcGeneratedSet *set, TcError *error) {
  TcTypeList types = tc_function_type(entry)->inputs;
  *set = (TcGeneratedSet){.grid = {1, 1, 1}, .ranks = ranks, .is_extreme = variety.floats >= TC_FIRST_EXTREME_FILL};
  for (int i = 0; i < ranks * types.count; i++) {
    const TcType *type = types.items[i % types.count];
    TcArray array;
    if (!describe(type, variety.size, &array))
      return tc_op_unsupported(entry, error, "takes %s, which is not generated for ranks; give --arg", type->spelling);
    if (!tc_array_allocate(&array)) return tc_op_unsupported(entry, error, "has arguments too large to generate");
    uint64_t seed = tc_random_at(0, (uint64_t)i);
    for (int64_t j = 0, count = tc_array_count(&array); j < count; j++)
      tc_array_set(&array, j, element_bits(type, variety, seed, j));
    TC_PUSH(NULL, &set->arguments, array);
  }
  return true;
}

static bool is_integer_scalar(const TcType *type) {
  return tc_type_is_int(type);
}

static bool has_dynamic_size(const TcType *type) {
  for (int i = 0; type->element && i < type->rank; i++) {
    if (type->shape[i] == TC_DYNAMIC) return true;
  }
  return false;
}

static bool holds_floats(const TcType *type) {
  return tc_scalar_type_of(type).format != NULL;
}

static bool holds_integers(const TcType *type) {
  return type->element && !holds_floats(type);
}

static bool takes(const TcOp *entry, bool (*test)(const TcType *type)) {
  TcTypeList types = tc_function_type(entry)->inputs;
  for (int i = 0; i < types.count; i++) {
    if (test(types.items[i])) return true;
  }
  return false;
}

typedef struct Generator {
  const TcOp *entry;
  int ranks;
  const TcGenerateOptions *options;
  TcGenerated *generated;
  int64_t elements_left;
} Generator;

static bool offer(Generator *generator, Variety variety) {
  TcGenerated *generated = generator->generated;
  int limit = generator->options->set_limit;
  if ((limit > 0 && generated->sets.count >= limit) || generator->elements_left <= 0) return false;
  TcGeneratedSet set;
  TcRunResult result = {.status = TC_RUN_UNCHECKED};
  if (make_set(generator->entry, generator->ranks, variety, &set, &(TcError){0})) {
    TcLaunch launch = {generator->entry, set.arguments, {1, 1, 1}, .ranks = set.ranks};
    tc_interpret(&launch, &(TcRunOptions){.step_limit = generator->options->step_limit}, &result);
  }
  for (int i = 0; i < set.arguments.count; i++) generator->elements_left -= tc_array_count(&set.arguments.items[i]);
  generator->elements_left -= result.steps;
  bool is_defined = result.status == TC_RUN_OK;
  if (is_defined) {
    TC_PUSH(NULL, &generated->sets, set);
  } else {
    if (generated->status == TC_RUN_OK) generated->finding = result.finding;
    if (generated->status == TC_RUN_OK) generated->status = result.status;
    tc_generated_set_free(&set);
  }
  tc_run_result_free(&result);
  return is_defined;
}

// A wrong guess at an integer or a size would be a false alarm, so those sets are kept only if they are defined.
static Variety guess_numbers(Generator *generator, Variety ordinary) {
  int64_t ranks = generator->ranks;
  int64_t integers[] = {1, 0, ranks - 1, 2, 3, ranks, 2 * ranks + 1};
  int64_t sizes[] = {ordinary.size, 13, ranks, 1};
  Variety first = ordinary;
  for (int i = 0; i < (takes(generator->entry, is_integer_scalar) ? TC_COUNT(integers) : 1); i++) {
    for (int j = 0; j < (takes(generator->entry, has_dynamic_size) ? TC_COUNT(sizes) : 1); j++) {
      Variety variety = {integers[i], sizes[j], ordinary.floats, ordinary.integers};
      if (offer(generator, variety) && generator->generated->sets.count == 1) first = variety;
    }
  }
  return first;
}

bool tc_generate_rank_inputs(const TcOp *entry, int ranks, const TcGenerateOptions *options, TcGenerated *generated,
                             TcError *error) {
  enum { MOST_ELEMENTS = 1 << 20 };
  *generated = (TcGenerated){0};
  Generator generator = {entry, ranks, options, generated, MOST_ELEMENTS};
  Variety base = {.size = 3 * (int64_t)ranks, .floats = TC_FLOATS_ORDINARY, .integers = TC_INTEGERS_SIGNED};
  TC_PUSH(NULL, &generated->sets, (TcGeneratedSet){0});
  if (!make_set(entry, ranks, base, &generated->sets.items[0], error)) return false;
  if (takes(entry, is_integer_scalar) || takes(entry, has_dynamic_size)) {
    tc_generated_set_free(&generated->sets.items[--generated->sets.count]);
    base = guess_numbers(&generator, base);
  }
  for (int fill = TC_FLOATS_POSITIVE;
       generated->sets.count > 0 && takes(entry, holds_floats) && fill < TC_FLOAT_FILL_COUNT; fill++)
    offer(&generator, (Variety){base.integer, base.size, (TcFloatFill)fill, base.integers});
  for (int fill = 0; generated->sets.count > 0 && takes(entry, holds_integers) && fill < TC_INTEGERS_SIGNED; fill++)
    offer(&generator, (Variety){base.integer, base.size, base.floats, (TcIntegerFill)fill});
  if (generated->sets.count > 0) generated->status = TC_RUN_OK;
  return true;
}
