#include "checker/inputs/recipe.h"

#include <stdlib.h>

enum { MAX_ARRAY_ELEMENTS = 1 << 26 };

// Away from zero, unless that leaves the type.
static int64_t to_multiple(int64_t value, int64_t multiple, int width) {
  int64_t inner = value - value % multiple;
  if (inner == value) return value;
  if (value > 0) return inner > tc_largest_integer(width) - multiple ? inner : inner + multiple;
  return inner < multiple - tc_largest_integer(width) ? inner : inner - multiple;
}

static int64_t spread_bits(TcScalarType element, const TcIngredient *ingredient, uint64_t random) {
  uint64_t nudge = random % 4 == 3 ? 0 : random % 4 - 1;
  if (element.format) {
    int64_t bits = tc_nearest_float_bits(element.format, ingredient->real);
    return ingredient->real == 0 || element.format == &tc_tf32 ? bits : (int64_t)((uint64_t)bits + nudge);
  }
  uint64_t number = (uint64_t)ingredient->integer;
  uint64_t value = ingredient->spread == TC_SPREAD_AROUND ? number + nudge
                   : random % 4                           ? random / 4 % number
                                                          : number - 1;
  return tc_int_canonical(element.width, value);
}

static int64_t element_bits(const TcInputType *type, const TcIngredient *ingredient, uint64_t seed, int64_t position) {
  TcScalarType element = type->array.element;
  if (type->kind == TC_INPUT_FLOAT) return tc_nearest_float_bits(element.format, ingredient->real);
  if (ingredient->spread != TC_SPREAD_NONE && type->kind != TC_INPUT_INTEGER)
    return spread_bits(element, ingredient, tc_random_at(seed, (uint64_t)position));
  if (element.format) return tc_fill_float_bits(ingredient->floats, element.format, seed, position);
  if (type->kind == TC_INPUT_INTEGER)
    return to_multiple(tc_int_canonical(element.width, (uint64_t)ingredient->integer), type->multiple, element.width);
  return tc_int_canonical(element.width,
                          (uint64_t)tc_fill_integer(ingredient->integers, element.width, seed, position));
}

static bool make_array(const TcSurvey *survey, const TcRecipe *recipe, int argument, TcArray *array) {
  const TcInputType *type = &survey->inputs.items[argument];
  const TcIngredient *ingredient = &recipe->ingredients[argument];
  tc_array_free(array);
  *array = type->array;
  for (int i = 0; i < array->rank; i++) {
    bool is_open = type->kind == TC_INPUT_POINTER || array->shape[i] == TC_DYNAMIC;
    if (is_open) array->shape[i] = to_multiple(ingredient->sizes[i], i == array->rank - 1 ? type->multiple : 1, 64);
  }
  int64_t count = tc_array_count(array);
  bool is_too_large =
      count < 0 || count > MAX_ARRAY_ELEMENTS || (recipe->element_limit && count > recipe->element_limit);
  if (is_too_large || !tc_array_allocate(array)) return false;
  uint64_t seed = tc_random_at(recipe->seed, (uint64_t)argument);
  for (int64_t i = 0; i < count; i++) tc_array_set(array, i, element_bits(type, ingredient, seed, i));
  return true;
}

static void describe_array(const TcArray *array, int position, TcArray *extent) {
  int inner = position - array->rank + 1;
  bool is_size = position < array->rank;
  tc_array_set(extent, 0,
               is_size ? array->shape[position] : tc_shape_element_count(array->rank - inner, array->shape + inner));
}

static bool make_set(const TcSurvey *survey, const TcRecipe *recipe, TcGeneratedSet *set) {
  memcpy(set->grid, recipe->grid, sizeof set->grid);
  set->choices = recipe->choices;
  for (int i = 0; i < survey->inputs.count; i++) {
    TC_PUSH(NULL, &set->arguments, (TcArray){0});
    TcArray *arrays = set->arguments.items;
    const TcInputType *type = &survey->inputs.items[i];
    if (!make_array(survey, recipe, i, &arrays[i])) return false;
    set->is_extreme |= recipe->ingredients[i].floats >= TC_FIRST_EXTREME_FILL ||
                       (recipe->ingredients[i].spread != TC_SPREAD_NONE && arrays[i].element.format);
    if (type->kind == TC_INPUT_EXTENT) describe_array(&arrays[type->descriptor], i - type->descriptor - 1, &arrays[i]);
  }
  return true;
}

static void count_lanes(void *state, const TcValue *value, const TcData *data, const int64_t program[3]) {
  (void)program;
  enum { LANES_THAT_AN_OP_COSTS = 16, PRODUCTS_THAT_A_LANE_COSTS = 4 };
  int64_t lanes = data->count;
  if (tc_op_is(value->op, TC_OP_TT_DOT)) {
    const TcType *left = value->op->operands.items[0]->type;
    lanes += lanes * left->shape[left->rank - 1] / PRODUCTS_THAT_A_LANE_COSTS;
  }
  *(int64_t *)state += LANES_THAT_AN_OP_COSTS + lanes;
}

static void run_set(const TcSurvey *survey, TcRunOptions options, TcRecipeRun *attempt) {
  const TcGeneratedSet *set = &attempt->set;
  TcLaunch launch = {
      survey->entry, set->arguments, {set->grid[0], set->grid[1], set->grid[2]}, .threads = 1, .choices = set->choices};
  attempt->work = 0;
  for (int i = 0; i < set->arguments.count; i++) attempt->work += tc_array_count(&set->arguments.items[i]);
  if (attempt->reached) {
    memset(attempt->reached, 0, (size_t)survey->entry->context->op_count);
    options.reached = attempt->reached;
    options.observer = count_lanes;
    options.observer_state = &attempt->work;
  }
  TcRunResult result;
  tc_interpret(&launch, &options, &result);
  attempt->status = result.status;
  attempt->finding = result.finding;
  tc_run_result_free(&result);
}

// How many elements a pointer was found to need; 0 if the run failed for another reason, or did not.
static int64_t needed_elements(const TcSurvey *survey, const TcRecipeRun *attempt) {
  const TcFinding *finding = &attempt->finding;
  if (attempt->status != TC_RUN_UNDEFINED || finding->argument < 0 || finding->needed_bytes <= 0) return 0;
  const TcArray *array = &attempt->set.arguments.items[finding->argument];
  int64_t needed = (finding->needed_bytes - 1) / tc_scalar_size(array->element) + 1;
  return survey->inputs.items[finding->argument].kind == TC_INPUT_POINTER && needed > array->shape[0] ? needed : 0;
}

void tc_try_recipe(const TcSurvey *survey, TcRecipe *recipe, const TcRunOptions *options, TcRecipeRun *attempt) {
  *attempt = (TcRecipeRun){.reached = tc_allocate((size_t)survey->entry->context->op_count + 1)};
  bool is_made = make_set(survey, recipe, &attempt->set);
  while (is_made) {
    run_set(survey, *options, attempt);
    int64_t needed = needed_elements(survey, attempt);
    if (needed == 0 || needed > recipe->pointer_limit) return;
    int argument = attempt->finding.argument;
    recipe->ingredients[argument].sizes[0] = 2 * needed;
    is_made = make_array(survey, recipe, argument, &attempt->set.arguments.items[argument]);
  }
  attempt->status = TC_RUN_UNCHECKED;
  attempt->finding = (TcFinding){.kind = TC_FINDING_MEMORY_LIMIT, .message = "the arguments are too large to generate"};
  attempt->finding.argument = -1;
}

// A bisection, in which an overrun also says how much is needed at least.
static int64_t least_size(const TcSurvey *survey, const TcRunOptions *options, TcRecipeRun *attempt, int argument) {
  int64_t *size = &attempt->set.arguments.items[argument].shape[0];
  int64_t low = 1;
  int64_t enough = *size;
  while (low < enough) {
    *size = low + (enough - low) / 2;
    run_set(survey, *options, attempt);
    if (attempt->status == TC_RUN_OK) {
      enough = *size;
    } else {
      int64_t needed = needed_elements(survey, attempt);
      low = needed ? needed : *size + 1;
    }
  }
  *size = enough;
  return enough;
}

void tc_tighten_recipe(const TcSurvey *survey, TcRecipe *recipe, const TcRunOptions *options) {
  TcRecipeRun attempt = {0};
  bool is_made = make_set(survey, recipe, &attempt.set);
  for (int i = 0; is_made && i < survey->inputs.count; i++) {
    if (survey->inputs.items[i].kind != TC_INPUT_POINTER) continue;
    recipe->ingredients[i].sizes[0] = least_size(survey, options, &attempt, i);
  }
  tc_recipe_run_free(&attempt);
}

void tc_recipe_run_free(TcRecipeRun *attempt) {
  tc_generated_set_free(&attempt->set);
  free(attempt->reached);
}
