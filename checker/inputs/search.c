#include "checker/inputs/search.h"

#include <stdlib.h>

enum { MAX_SETS = 160, MAX_FAILING_SETS = 8 };

static bool same_arrays(const TcArray *a, const TcArray *b) {
  return memcmp(a->shape, b->shape, sizeof a->shape) == 0 && memcmp(a->bytes, b->bytes, tc_array_size(a)) == 0;
}

static bool same_sets(const TcGeneratedSet *a, const TcGeneratedSet *b) {
  for (int i = 0; i < a->arguments.count; i++) {
    if (!same_arrays(&a->arguments.items[i], &b->arguments.items[i])) return false;
  }
  return memcmp(a->grid, b->grid, sizeof a->grid) == 0 && memcmp(&a->choices, &b->choices, sizeof a->choices) == 0;
}

static bool reaches_more(const TcGoals *goals, const bool *reached) {
  for (int id = 0; id < goals->module->context->op_count; id++) {
    if (reached[id] && !goals->reached[id]) return true;
  }
  return false;
}

static void keep_run(TcGoals *goals, const bool *reached) {
  for (int id = 0; id < goals->module->context->op_count; id++) goals->reached[id] |= reached[id];
  tc_goals_keep_run(goals);
}

static bool is_new_set(const TcSearch *search, const TcGeneratedSet *set) {
  for (int i = 0; i < search->generated->sets.count; i++) {
    if (same_sets(&search->generated->sets.items[i], set)) return false;
  }
  return true;
}

// A set on which the later version is not defined may show its fault, so that is kept too.
static bool does_more_in_later_version(const TcSearch *search, const TcGeneratedSet *set) {
  TcGoals *goals = search->later->goals;
  TcRunOptions options = search->run;
  options.reached = tc_allocate((size_t)goals->module->context->op_count + 1);
  tc_goals_watch(goals, &options);
  bool is_defined = search->later->run(search->later->state, set, &options);
  bool does_more = !is_defined || tc_goals_have_news(goals) || reaches_more(goals, options.reached);
  if (does_more) keep_run(goals, options.reached);
  free(options.reached);
  return does_more;
}

static bool is_worth_keeping(const TcSearch *search, const TcRecipeRun *attempt, TcKeep keep) {
  if (keep == TC_KEEP_NEVER) return false;
  if (search->later) return does_more_in_later_version(search, &attempt->set) && is_new_set(search, &attempt->set);
  if (reaches_more(&search->goals, attempt->reached) || tc_goals_have_news(&search->goals)) return true;
  return keep == TC_KEEP_IF_DEFINED && is_new_set(search, &attempt->set);
}

static void keep_set(TcSearch *search, TcRecipeRun *attempt) {
  keep_run(&search->goals, attempt->reached);
  search->work_left -= attempt->work;
  TC_PUSH(NULL, &search->generated->sets, attempt->set);
  attempt->set = (TcGeneratedSet){0};
}

static void keep_failing_set(TcSearch *search, TcRecipeRun *attempt) {
  TcOpList *failed = &search->failed_assertions;
  for (int i = 0; i < failed->count; i++) {
    if (failed->items[i] == attempt->finding.site.op) return;
  }
  if (failed->count == MAX_FAILING_SETS || search->later) return;
  TC_PUSH(&search->survey.arena, failed, (TcOp *)attempt->finding.site.op);
  TC_PUSH(NULL, &search->generated->failing_sets, attempt->set);
  attempt->set = (TcGeneratedSet){0};
}

static TcRecipeOutcome outcome_of(const TcSearch *search, const TcRecipeRun *attempt) {
  TcRecipeOutcome outcome = {.is_defined = attempt->status == TC_RUN_OK && attempt->work <= search->set_work,
                             .overran =
                                 attempt->status == TC_RUN_UNCHECKED && attempt->finding.kind == TC_FINDING_STEP_LIMIT,
                             .work = attempt->work};
  for (int id = 0; id < search->survey.entry->context->op_count; id++) outcome.coverage += attempt->reached[id];
  return outcome;
}

// The first failure is the one to tell of, unless it was the step limit, which the search goes on to raise.
// An op that could not be read outranks all.
static void note_failure(TcGenerated *generated, const TcRecipeRun *attempt) {
  bool is_first = generated->status == TC_RUN_OK || generated->finding.kind == TC_FINDING_STEP_LIMIT;
  if (!is_first && !tc_finding_is_unread_op(&attempt->finding, &(TcError){0})) return;
  generated->status = attempt->status;
  generated->finding = attempt->finding;
}

static TcRecipeOutcome try_once(TcSearch *search, TcRecipe *recipe, TcKeep keep) {
  TcRecipeRun attempt;
  TcRunOptions options = search->run;
  tc_goals_watch(&search->goals, &options);
  if (search->later || keep == TC_KEEP_NEVER) options.inspector = NULL;
  tc_try_recipe(&search->survey, recipe, &options, &attempt);
  TcRecipeOutcome outcome = outcome_of(search, &attempt);
  if (attempt.status != TC_RUN_OK) note_failure(search->generated, &attempt);
  if (attempt.status == TC_RUN_UNDEFINED && attempt.finding.kind == TC_FINDING_ASSERT)
    keep_failing_set(search, &attempt);
  if (!outcome.is_defined && !outcome.overran && search->generated->sets.count == 0) search->work_left -= outcome.work;
  if (outcome.is_defined && is_worth_keeping(search, &attempt, keep)) keep_set(search, &attempt);
  tc_recipe_run_free(&attempt);
  return outcome;
}

TcRecipeOutcome tc_search_try(TcSearch *search, TcRecipe *recipe, TcKeep keep) {
  if (tc_search_is_over(search)) return (TcRecipeOutcome){0};
  TcRecipeOutcome outcome = try_once(search, recipe, keep);
  bool has_programs = recipe->grid[0] * recipe->grid[1] * recipe->grid[2] > 1;
  if (keep == TC_KEEP_NEVER || keep == TC_KEEP_IF_IT_DOES_MORE || outcome.is_defined) return outcome;
  if (has_programs && !search->options.grid && !outcome.overran) {
    recipe->grid[0] = recipe->grid[1] = recipe->grid[2] = 1;
    outcome = try_once(search, recipe, keep);
  }
  return outcome;
}

bool tc_search_is_over(const TcSearch *search) {
  int limit = search->options.set_limit > 0 ? search->options.set_limit : MAX_SETS;
  return search->generated->sets.count >= limit || search->work_left <= 0;
}

int tc_search_draw(TcSearch *search, int count) {
  return (int)(tc_random_at(~search->options.seed, search->draws++) % (uint64_t)count);
}

TcRecipe tc_search_vary(TcSearch *search, const TcRecipe *model) {
  TcRecipe recipe = *model;
  size_t size = sizeof(TcIngredient) * (size_t)search->survey.inputs.count;
  recipe.ingredients = tc_arena_copy(&search->survey.arena, model->ingredients, size);
  recipe.seed = tc_random_at(search->options.seed, search->draws++);
  return recipe;
}

static int64_t draw_from(TcSearch *search, TcIntList list, int64_t otherwise) {
  return list.count > 0 ? list.items[tc_search_draw(search, list.count)] : otherwise;
}

static int64_t draw_integer(TcSearch *search, int width, int64_t ordinary) {
  uint64_t nudge = (uint64_t)tc_search_draw(search, 3) - 1;
  switch (tc_search_draw(search, 10)) {
  case 0: return (int64_t)((uint64_t)draw_from(search, search->survey.integers, 0) + nudge);
  case 1: return (int64_t)((uint64_t)draw_from(search, search->survey.sizes, ordinary) + nudge);
  case 2: return tc_fill_integer(TC_INTEGERS_EDGES, width, search->options.seed, (int64_t)search->draws);
  case 3: return tc_search_draw(search, 201) - 100;
  case 4: return -1 - tc_search_draw(search, 5);
  case 5: return ordinary;
  default: return tc_search_draw(search, 9);
  }
}

static void scramble_sizes(TcSearch *search, const TcInputType *type, TcIngredient *ingredient, int64_t common) {
  for (int i = 0; type->kind == TC_INPUT_ARRAY && i < type->array.rank; i++) {
    switch (tc_search_draw(search, 6)) {
    case 0: ingredient->sizes[i] = draw_from(search, search->survey.sizes, common); break;
    case 1: ingredient->sizes[i] = 1 + tc_search_draw(search, 20); break;
    default: ingredient->sizes[i] = common;
    }
  }
}

TcRecipe tc_search_scramble(TcSearch *search, const TcRecipe *model) {
  const TcSurvey *survey = &search->survey;
  TcRecipe recipe = tc_search_vary(search, model);
  bool changes_sizes = tc_search_draw(search, 2);
  int64_t common_size = 1 + tc_search_draw(search, 20);
  for (int i = 0; i < survey->inputs.count; i++) {
    const TcInputType *type = &survey->inputs.items[i];
    TcIngredient *ingredient = &recipe.ingredients[i];
    ingredient->integer = draw_integer(search, type->array.element.width, ingredient->integer);
    if (survey->reals.count > 0 && tc_search_draw(search, 2))
      ingredient->real = survey->reals.items[tc_search_draw(search, survey->reals.count)];
    if (tc_search_draw(search, 2)) ingredient->integers = (TcIntegerFill)tc_search_draw(search, TC_INTEGER_FILL_COUNT);
    ingredient->floats = (TcFloatFill)tc_search_draw(search, TC_FLOATS_SPREAD);
    if (changes_sizes) scramble_sizes(search, type, ingredient, common_size);
  }
  return recipe;
}

void tc_recipe_set_integers(const TcSurvey *survey, TcRecipe *recipe, int64_t first, int64_t step) {
  for (int i = 0; i < survey->inputs.count; i++) {
    if (survey->inputs.items[i].kind != TC_INPUT_INTEGER) continue;
    recipe->ingredients[i].integer = first;
    first += step;
  }
}

void tc_recipe_set_sizes(const TcSurvey *survey, TcRecipe *recipe, int64_t first, int64_t step) {
  for (int i = 0; i < survey->inputs.count; i++) {
    const TcInputType *type = &survey->inputs.items[i];
    for (int d = 0; type->kind == TC_INPUT_ARRAY && d < type->array.rank; d++) {
      recipe->ingredients[i].sizes[d] = first + d * step;
    }
  }
}
