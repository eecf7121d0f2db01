// The first set, from which the others vary. Each choice has a ladder, from the most telling value to the safest.
#include "checker/inputs/search.h"

enum {
  ORDINARY_SIZE = 13,
  SMALL_SIZE = 5,
  FIRST_BUFFER_SIZE = 1 << 10,
  POINTER_LIMIT = 1 << 22,
  POINTER_LIMIT_FOR_A_GIVEN_GRID = 1 << 25,
  FIRST_STEP_LIMIT = 1 << 5,
  PATIENT_STEP_LIMIT = 1 << 17, // Below this, the limit is raised before any safer choice is tried.
  RANDOM_TRIES = 4000,
  FAILING_WORK = 1 << 28, // What may be spent on recipes that are undefined.
};

static TcRecipe ordinary_recipe(TcSearch *search) {
  TcSurvey *survey = &search->survey;
  TcRecipe recipe = {TC_NEW_ARRAY(&survey->arena, TcIngredient, survey->inputs.count),
                     {1, 1, 1},
                     search->options.seed,
                     .pointer_limit = search->options.grid ? POINTER_LIMIT_FOR_A_GIVEN_GRID : POINTER_LIMIT};
  for (int i = 0; i < survey->inputs.count; i++) {
    // Between 0 and 1, it serves as a probability, a rate or a scale.
    double real = (19 + tc_search_draw(search, 70)) / 97.0;
    recipe.ingredients[i] = (TcIngredient){.real = real, .sizes = {FIRST_BUFFER_SIZE}, .integers = TC_INTEGERS_SIGNED};
  }
  return recipe;
}

static bool is_integer(const TcInputType *type) {
  return type->kind == TC_INPUT_INTEGER;
}

// One whole tile and part of another.
static int64_t ragged_size(const TcSurvey *survey) {
  return (survey->tile + survey->tile / 3) | 1;
}

// These try one ladder each, and stop at a recipe that is defined or overruns the step limit.

static bool ends_ladder(TcRecipeOutcome outcome) {
  return outcome.is_defined || outcome.overran;
}

static TcRecipeOutcome climb_grids(TcSearch *search, TcRecipe *recipe) {
  static const int64_t grids[][3] = {{4, 2, 2}, {2, 2, 2}, {2, 1, 1}, {1, 1, 1}};
  TcRecipeOutcome outcome = {0};
  for (int rung = 0; rung < TC_COUNT(grids) && !ends_ladder(outcome); rung++) {
    int64_t grid[3];
    for (int axis = 0; axis < 3; axis++) grid[axis] = search->survey.uses_axis[axis] ? grids[rung][axis] : 1;
    if (search->options.grid) memcpy(grid, search->options.grid, sizeof grid);
    if (rung > 0 && memcmp(grid, recipe->grid, sizeof grid) == 0) continue;
    memcpy(recipe->grid, grid, sizeof grid);
    outcome = tc_search_try(search, recipe, TC_KEEP_NEVER);
  }
  return outcome;
}

// A lock that is never released overruns the limit, so this ladder goes on after that.
static TcRecipeOutcome climb_fills(TcSearch *search, TcRecipe *recipe) {
  TcRecipeOutcome outcome = {0};
  bool overran = false;
  for (int fill = TC_INTEGERS_SIGNED; fill < TC_INTEGER_FILL_COUNT && !outcome.is_defined; fill++) {
    for (int i = 0; i < search->survey.inputs.count; i++) recipe->ingredients[i].integers = (TcIntegerFill)fill;
    outcome = climb_grids(search, recipe);
    overran |= outcome.overran;
    if (!tc_survey_has(&search->survey, tc_input_is_integer_array)) break;
  }
  outcome.overran = overran;
  return outcome;
}

static bool has_many_dynamic_sizes(const TcInputType *type) {
  int count = 0;
  for (int i = 0; i < type->array.rank; i++) count += type->array.shape[i] == TC_DYNAMIC;
  return count > 4;
}

static TcRecipeOutcome climb_sizes(TcSearch *search, TcRecipe *recipe) {
  const TcSurvey *survey = &search->survey;
  int rungs = tc_survey_has(survey, tc_input_has_dynamic_size) ? 1 + survey->sizes.count : 1;
  TcRecipeOutcome outcome = {0};
  for (int rung = 0; rung < rungs && !ends_ladder(outcome); rung++) {
    int64_t ordinary = survey->tile > 0 ? ragged_size(survey) : ORDINARY_SIZE;
    if (tc_survey_has(survey, has_many_dynamic_sizes)) ordinary = SMALL_SIZE;
    tc_recipe_set_sizes(survey, recipe, rung == 0 ? ordinary : survey->sizes.items[rung - 1], 0);
    outcome = climb_fills(search, recipe);
  }
  return outcome;
}

// Sizes and strides that are all the same describe square, dense arrays, which most kernels take.
static TcRecipeOutcome climb_integers(TcSearch *search, TcRecipe *recipe) {
  const TcSurvey *survey = &search->survey;
  int64_t values[] = {ragged_size(survey), survey->tile / 2 + 3, 5, 3, 2, 1, 0};
  TcRecipeOutcome outcome = {0};
  bool overran = false;
  for (int rung = survey->tile > 0 ? 0 : 2; rung < TC_COUNT(values) && !outcome.is_defined; rung++) {
    tc_recipe_set_integers(survey, recipe, values[rung], 0);
    outcome = climb_sizes(search, recipe);
    overran |= outcome.overran;
    if (!tc_survey_has(survey, is_integer) || (overran && search->run.step_limit < PATIENT_STEP_LIMIT)) break;
  }
  outcome.overran = overran;
  return outcome;
}

// A run that gets further before it fails has met more of the program's conditions, so the search goes on from there.
static bool search_at_random(TcSearch *search, TcRecipe *recipe) {
  int count = search->survey.inputs.count;
  int best_coverage = 0;

  if (count == 0 || search->run.step_limit > PATIENT_STEP_LIMIT) return false;
  for (int attempt = 0; attempt < RANDOM_TRIES && !tc_search_is_over(search); attempt++) {
    TcRecipe candidate = tc_search_scramble(search, recipe);
    for (int i = 0; i < count; i++) {
      if (tc_search_draw(search, 2)) candidate.ingredients[i] = recipe->ingredients[i];
    }
    TcRecipeOutcome outcome = tc_search_try(search, &candidate, TC_KEEP_NEVER);

    if (!outcome.is_defined && outcome.coverage < best_coverage) continue;
    *recipe = candidate;
    best_coverage = outcome.coverage;
    if (outcome.is_defined) return true;
  }
  return false;
}

// One array of indices or one lock has made all integer arrays safe. Each now gets the most telling fill it can take.
static void embolden_fills(TcSearch *search, TcRecipe *recipe) {
  for (int i = 0; i < search->survey.inputs.count; i++) {
    if (!tc_input_is_integer_array(&search->survey.inputs.items[i])) continue;
    TcIntegerFill *fill = &recipe->ingredients[i].integers;
    TcIntegerFill safe = *fill;
    for (*fill = TC_INTEGERS_SIGNED; *fill < safe; (*fill)++) {
      if (tc_search_try(search, recipe, TC_KEEP_NEVER).is_defined) break;
    }
    if (*fill > safe) *fill = safe;
  }
}

static bool lacks_support(const TcGenerated *generated) {
  return generated->status == TC_RUN_UNCHECKED && generated->finding.kind == TC_FINDING_UNSUPPORTED;
}

bool tc_find_base_recipe(TcSearch *search, TcRecipe *base) {
  *base = ordinary_recipe(search);
  search->run.step_limit = FIRST_STEP_LIMIT;
  search->work_left = FAILING_WORK;
  TcRecipeOutcome outcome = climb_integers(search, base);
  int64_t most_steps = search->options.step_limit ? search->options.step_limit : TC_DEFAULT_STEP_LIMIT / 4;
  while (!outcome.is_defined && outcome.overran && search->run.step_limit < most_steps) {
    search->run.step_limit *= 4;
    outcome = climb_integers(search, base);
  }
  // Inputs that merely steer round an op that cannot be run would prove nothing.
  if (lacks_support(search->generated) || (!outcome.is_defined && !search_at_random(search, base))) return false;
  embolden_fills(search, base);
  search->work_left = INT64_MAX;
  return true;
}
