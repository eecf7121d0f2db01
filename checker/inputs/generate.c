// The sets after the first, in the order in which they claim the budget of work.
#include "checker/inputs/generate.h"

#include <math.h>
#include <stdlib.h>

#include "checker/inputs/directed.h"
#include "checker/inputs/novelty.h"
#include "checker/inputs/sizes.h"

enum {
  TOTAL_WORK = 1 << 26,
  LEAST_SET_WORK = 1 << 21,
  MOST_WORK_TO_TIGHTEN = 1 << 24, // It takes a dozen runs for each pointer.
  RANDOM_SETS = 24,
  RANDOM_TRIES = 120,
};

static TcRecipeOutcome offer(TcSearch *search, TcRecipe *recipe) {
  return tc_search_try(search, recipe, TC_KEEP_IF_DEFINED);
}

static TcRecipeOutcome offer_tightly(TcSearch *search, TcRecipe *recipe) {
  TcRecipeOutcome outcome = tc_search_try(search, recipe, TC_KEEP_NEVER);
  if (outcome.is_defined && outcome.work < MOST_WORK_TO_TIGHTEN)
    tc_tighten_recipe(&search->survey, recipe, &search->run);
  return offer(search, recipe);
}

static int count_inputs(const TcSurvey *survey, TcInputKind kind) {
  int count = 0;
  for (int i = 0; i < survey->inputs.count; i++) count += survey->inputs.items[i].kind == kind;
  return count;
}

// Most sets vary from a problem of less than a tile, on which more programs would only repeat the second.
static void shrink_grid(const TcSearch *search, TcRecipe *recipe) {
  if (search->options.grid) return;
  if (recipe->grid[0] > 2) recipe->grid[0] = 2;
  if (recipe->grid[0] > 1) recipe->grid[1] = recipe->grid[2] = 1;
}

// Other ordinary values for the scalars. Gives the recipe that reaches most, and of those the cheapest.
static TcRecipe vary_integers(TcSearch *search, const TcRecipe *base, TcRecipeOutcome best_outcome) {
  const TcSurvey *survey = &search->survey;
  int64_t count = count_inputs(survey, TC_INPUT_INTEGER);
  int64_t tile = survey->tile > 0 ? survey->tile : 4;
  int64_t series[][2] = {{tile / 2 + 1, 0}, {1, 2}, {2 * count + 1, -2}, {tile, 0}, {3 * tile - 1, 0}};
  TcRecipe best = *base;
  for (int i = 0; count > 0 && i < TC_COUNT(series); i++) {
    TcRecipe recipe = tc_search_vary(search, base);
    tc_recipe_set_integers(survey, &recipe, series[i][0], series[i][1]);
    if (i == 0) shrink_grid(search, &recipe);
    TcRecipeOutcome outcome = i == 0 ? offer_tightly(search, &recipe) : offer(search, &recipe);
    bool is_as_good = outcome.coverage == best_outcome.coverage && i == 0 && outcome.work < best_outcome.work;
    if (outcome.is_defined && (outcome.coverage > best_outcome.coverage || is_as_good)) {
      best = recipe;
      best_outcome = outcome;
    }
  }
  return best;
}

// Where a kernel's sizes are constants, its ragged edge lies in some later program. This finds how many it can take.
static void widen_grid(TcSearch *search, const TcRecipe *base) {
  enum { MOST_PROGRAMS_ON_AN_AXIS = 64 };
  for (int axis = 0; axis < 3 && !search->options.grid; axis++) {
    if (!search->survey.uses_axis[axis]) continue;
    TcRecipe widest = *base;
    for (int64_t size = 4; size <= MOST_PROGRAMS_ON_AN_AXIS; size *= 2) {
      TcRecipe recipe = tc_search_vary(search, &widest);
      recipe.grid[axis] = size;
      TcRecipeOutcome outcome = tc_search_try(search, &recipe, TC_KEEP_NEVER);
      if (!outcome.is_defined || outcome.work > LEAST_SET_WORK) break;
      widest = recipe;
    }
    offer_tightly(search, &widest);
  }
}

static bool is_float_array(const TcInputType *type) {
  return type->kind != TC_INPUT_FLOAT && type->array.element.format;
}

static void vary_float_fills(TcSearch *search, const TcRecipe *base) {
  const TcSurvey *survey = &search->survey;
  for (int fill = TC_FLOATS_POSITIVE; tc_survey_has(survey, is_float_array) && fill < TC_FLOAT_FILL_COUNT; fill++) {
    TcRecipe recipe = tc_search_vary(search, base);
    for (int i = 0; i < survey->inputs.count; i++) recipe.ingredients[i].floats = (TcFloatFill)fill;
    offer(search, &recipe);
  }
}

// An array that needed a safe fill gets no bolder one.
static void vary_integer_fills(TcSearch *search, const TcRecipe *base) {
  const TcSurvey *survey = &search->survey;
  for (int fill = 0; fill < TC_INTEGER_FILL_COUNT; fill++) {
    TcRecipe recipe = tc_search_vary(search, base);
    bool has_changed = false;
    for (int i = 0; i < survey->inputs.count; i++) {
      TcIntegerFill *own = &recipe.ingredients[i].integers;
      if (!tc_input_is_integer_array(&survey->inputs.items[i]) || (*own > TC_INTEGERS_SIGNED && (int)*own >= fill))
        continue;
      *own = (TcIntegerFill)fill;
      has_changed = true;
    }
    if (has_changed) offer(search, &recipe);
  }
}

// An array of indices reaches the far end of a table.
static void span_tables(TcSearch *search, const TcRecipe *base) {
  enum { SPANNED_ANYWAY = 30, MOST_TABLES = 4 };
  const TcSurvey *survey = &search->survey;
  for (int size = 0, tables = 0; size < survey->sizes.count && tables < MOST_TABLES; size++) {
    if (survey->sizes.items[size] <= SPANNED_ANYWAY) continue;
    tables++;
    for (int i = 0; i < survey->inputs.count; i++) {
      if (!tc_input_is_integer_array(&survey->inputs.items[i]) || base->ingredients[i].integers <= TC_INTEGERS_SIGNED)
        continue;
      TcRecipe recipe = tc_search_vary(search, base);
      recipe.ingredients[i].spread = TC_SPREAD_BELOW;
      recipe.ingredients[i].integer = survey->sizes.items[size];
      offer(search, &recipe);
    }
  }
}

// Sets a scalar to the value of one round of the sweep. False if it has none for that round.
static bool sweep_scalar(const TcInputType *type, int round, TcIngredient *ingredient) {
  int width = type->array.element.width;
  if (type->kind == TC_INPUT_FLOAT) {
    double reals[] = {0,   -1.5, 1, -0.0, 37.25, NAN, INFINITY, -INFINITY, tc_large_float(type->array.element.format),
                      2.5, -0.5};
    if (round < TC_COUNT(reals)) ingredient->real = reals[round];
    return round < TC_COUNT(reals);
  }
  int64_t largest = tc_largest_integer(width);
  int64_t past_16_bits = 70001;
  int64_t past_32_bits = (INT64_C(3) << 31) + 5;
  int64_t integers[] = {0, -1, 1, -largest - 1, -3, 2, largest, past_16_bits, 7, 60, -past_16_bits, past_32_bits};
  if (type->kind != TC_INPUT_INTEGER || round >= (width == 1 ? 2 : TC_COUNT(integers))) return false;
  ingredient->integer = integers[round];
  return true;
}

// Offers one round's values for every `stride`th input from `first`. False if none of them has one.
static bool sweep_group(TcSearch *search, const TcRecipe *base, int round, int first, int stride) {
  const TcSurvey *survey = &search->survey;
  TcRecipe recipe = tc_search_vary(search, base);
  bool has_changed = false;
  for (int i = first; i < survey->inputs.count; i += stride)
    has_changed |= sweep_scalar(&survey->inputs.items[i], round, &recipe.ingredients[i]);
  if (has_changed) offer(search, &recipe);
  return has_changed;
}

// All scalars together come first, since many of them alone would use up the sets before the last round. Very many go
// in groups, or the work would grow with the square of their number.
static void sweep_scalars(TcSearch *search, const TcRecipe *base) {
  enum { MOST_GROUPS = 64, MOST_SETS_SO_FAR = 112 }; // Random and directed sets need room too.
  const TcSurvey *survey = &search->survey;
  int rounds = 0;
  while (sweep_group(search, base, rounds, 0, 1)) rounds++;
  if (count_inputs(survey, TC_INPUT_INTEGER) + count_inputs(survey, TC_INPUT_FLOAT) < 2) return;
  for (int round = 0; round < rounds && search->generated->sets.count < MOST_SETS_SO_FAR; round++) {
    for (int first = 0; first < survey->inputs.count && first < MOST_GROUPS; first++)
      sweep_group(search, base, round, first, MOST_GROUPS);
  }
}

// Neighbours, which a narrower format cannot tell apart.
static void offer_nearly_equal_scalars(TcSearch *search, const TcRecipe *base) {
  const TcSurvey *survey = &search->survey;
  for (int direction = -1; count_inputs(survey, TC_INPUT_FLOAT) > 1 && direction <= 1; direction++) {
    TcRecipe recipe = tc_search_vary(search, base);
    for (int i = 0; i < survey->inputs.count; i++) {
      if (survey->inputs.items[i].kind != TC_INPUT_FLOAT) continue;
      recipe.ingredients[i].real =
          1.5 + ldexp(direction * i, -survey->inputs.items[i].array.element.format->fraction_bits);
      recipe.ingredients[i].floats = TC_FLOATS_NEARLY_EQUAL;
    }
    offer(search, &recipe);
  }
}

// A large program has used its budget by now. A small one needs these, since its few elements show few cases each.
static void scramble(TcSearch *search, const TcRecipe *base) {
  enum { SMALL_WORK = 1 << 14 };
  int wanted = RANDOM_SETS;
  for (int i = 0; i < RANDOM_TRIES && search->survey.inputs.count > 0; i++) {
    TcRecipe recipe = tc_search_scramble(search, base);
    TcRecipeOutcome outcome =
        tc_search_try(search, &recipe, wanted > 0 ? TC_KEEP_IF_DEFINED : TC_KEEP_IF_IT_REACHES_MORE);
    if (outcome.is_defined && outcome.work > SMALL_WORK) wanted -= 3;
    if (outcome.is_defined) wanted--;
    search->work_left -= outcome.work;
  }
}

// An extreme scalar is often a trip count or a stride. These limits make it cheap to find that out.
static void set_budgets(TcSearch *search, TcRecipe *base, int64_t base_work) {
  enum { GROWTH = 8, LEAST_POINTER_LIMIT = 1 << 16, MOST_STEPS_OF_A_SMALL_PROGRAM = 1 << 12 };
  search->work_left = TOTAL_WORK - base_work;
  search->set_work = GROWTH * base_work + LEAST_SET_WORK;
  int64_t affordable = search->run.step_limit * (search->set_work / (base_work + 1));
  search->run.step_limit *= 4;
  if (affordable > MOST_STEPS_OF_A_SMALL_PROGRAM) affordable = MOST_STEPS_OF_A_SMALL_PROGRAM;
  if (affordable > search->run.step_limit) search->run.step_limit = affordable;
  base->element_limit = search->set_work;
  base->pointer_limit = LEAST_POINTER_LIMIT;
  for (int i = 0; i < search->survey.inputs.count; i++) {
    int64_t limit = GROWTH * base->ingredients[i].sizes[0];
    if (limit > base->pointer_limit) base->pointer_limit = limit;
  }
}

static void make_sets(TcSearch *search, TcRecipe *base) {
  TcRecipeOutcome outcome = offer_tightly(search, base);
  set_budgets(search, base, outcome.work);
  TcRecipe best = vary_integers(search, base, outcome);
  widen_grid(search, &best);
  TcRecipe smallest = tc_search_vary(search, &best);
  tc_recipe_set_integers(&search->survey, &smallest, 1, 0);
  if (count_inputs(&search->survey, TC_INPUT_INTEGER) > 0) widen_grid(search, &smallest);
  vary_float_fills(search, &best);
  vary_integer_fills(search, &best);
  tc_vary_sizes(search, &best);
  span_tables(search, &best);
  offer_nearly_equal_scalars(search, &best);
  sweep_scalars(search, &best);
  scramble(search, &best);
  search->base = best;
  if (search->options.set_limit == 0) tc_direct_at_source(search);
}

bool tc_generate_inputs(const TcOp *entry, const TcGenerateOptions *options, TcGenerated *generated, TcError *error) {
  TcSearch *search = tc_allocate(sizeof *search);
  *generated = (TcGenerated){.search = search};
  *search = (TcSearch){.options = *options, .generated = generated, .set_work = INT64_MAX};
  search->run = (TcRunOptions){.zero_masked_loads = options->zero_masked_loads,
                               .memory_limit = INT64_C(1) << 30,
                               .traced_functions = options->traced_functions,
                               .finds_endless_loops = true};
  if (!tc_survey(entry, &search->survey, error)) return false;
  tc_goals_begin(&search->goals, tc_op_parent(entry), options->set_limit == 0 ? &search->settled : NULL);
  TcRecipe base;
  if (tc_find_base_recipe(search, &base)) {
    make_sets(search, &base);
    generated->unreached = tc_unreached_ops(&search->survey.arena, tc_op_parent(entry), search->goals.reached);
  }
  // The sets that happen to avoid an unread op would make the program look checked.
  while (generated->sets.count > 0 && tc_finding_is_unread_op(&generated->finding, &(TcError){0}))
    tc_generated_set_free(&generated->sets.items[--generated->sets.count]);
  if (generated->sets.count > 0) generated->status = TC_RUN_OK;
  return true;
}

void tc_generated_free(TcGenerated *generated) {
  for (int i = 0; i < generated->sets.count; i++) tc_generated_set_free(&generated->sets.items[i]);
  for (int i = 0; i < generated->failing_sets.count; i++) tc_generated_set_free(&generated->failing_sets.items[i]);
  free(generated->sets.items);
  free(generated->failing_sets.items);
  if (generated->search) {
    tc_goals_free(&generated->search->goals);
    tc_settled_goals_free(&generated->search->settled);
    tc_arena_free(&generated->search->survey.arena);
  }
  free(generated->search);
  *generated = (TcGenerated){0};
}
