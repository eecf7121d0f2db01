#include "checker/inputs/directed.h"

#include <math.h>

#include "checker/inputs/novelty.h"
#include "checker/inputs/sizes.h"

enum { WORK_FOR_A_VERSION = 1 << 23, SETS_FOR_A_VERSION = 48, SECANT_STEPS = 5 };

// One number of a recipe that the search turns.
typedef struct Knob {
  enum { SIZE_CLASS, ALL_SIZES, ALL_SCALARS, GRID_AXIS, ARGUMENT } kind;
  int index;
} Knob;

typedef TC_LIST(Knob) KnobList;

static bool is_integer_scalar(const TcInputType *type) {
  return type->kind == TC_INPUT_INTEGER;
}

static KnobList list_knobs(TcArena *arena, const TcSearch *search) {
  const TcSurvey *survey = &search->survey;
  KnobList knobs = {0};
  for (int i = 0; i < search->size_classes.count; i++) TC_PUSH(arena, &knobs, (Knob){SIZE_CLASS, i});
  if (search->sizes.count > 0 && search->size_classes.count != 1) TC_PUSH(arena, &knobs, (Knob){ALL_SIZES, 0});
  int scalars = 0;
  for (int i = 0; i < survey->inputs.count; i++) {
    scalars += is_integer_scalar(&survey->inputs.items[i]);
    if (survey->inputs.items[i].kind != TC_INPUT_EXTENT) TC_PUSH(arena, &knobs, (Knob){ARGUMENT, i});
  }
  if (scalars > 1) TC_PUSH(arena, &knobs, (Knob){ALL_SCALARS, 0});
  for (int axis = 0; axis < 3 && !search->options.grid; axis++) {
    if (survey->uses_axis[axis]) TC_PUSH(arena, &knobs, (Knob){GRID_AXIS, axis});
  }
  return knobs;
}

static bool turns_floats(const TcSearch *search, Knob knob) {
  return knob.kind == ARGUMENT && search->survey.inputs.items[knob.index].array.element.format;
}

static void set_argument(TcIngredient *ingredient, int64_t integer, double real) {
  ingredient->integer = integer;
  ingredient->real = real;
  ingredient->spread = TC_SPREAD_AROUND;
}

// False if the knob cannot take the value.
static bool turn(TcSearch *search, Knob knob, double value, TcRecipe *recipe) {
  enum { LARGEST_SIZE = 1 << 15 };
  bool is_size = knob.kind == SIZE_CLASS || knob.kind == ALL_SIZES || knob.kind == GRID_AXIS;
  if (!(fabs(value) < 0x1p63) || (is_size && (value < 1 || value > LARGEST_SIZE))) return false;
  int64_t integer = llround(value);
  *recipe = tc_search_vary(search, &search->base);
  recipe->seed = search->base.seed;
  switch (knob.kind) {
  case SIZE_CLASS: tc_set_size_class(search, recipe, knob.index, integer); break;
  case ALL_SIZES: tc_recipe_set_sizes(&search->survey, recipe, integer, 0); break;
  case ALL_SCALARS: tc_recipe_set_integers(&search->survey, recipe, integer, 0); break;
  case GRID_AXIS: recipe->grid[knob.index] = integer; break;
  case ARGUMENT: set_argument(&recipe->ingredients[knob.index], integer, value); break;
  }
  return true;
}

// The base has all its scalars equal, which would hide two that changed places in the code that is now reached.
static void offer_with_distinct_scalars(TcSearch *search, const TcNews *news) {
  TcRecipe recipe = tc_search_vary(search, &news->recipe);
  uint64_t changed = 0;
  for (int i = 0; i < search->survey.inputs.count; i++) {
    int64_t *value = &recipe.ingredients[i].integer;
    if (is_integer_scalar(&search->survey.inputs.items[i]) && i != news->argument)
      *value = (int64_t)((uint64_t)*value + 2 * ++changed);
  }
  if (changed > 0) tc_search_try(search, &recipe, TC_KEEP_IF_DEFINED);
}

// The goals then hold what the run came near.
static bool probe(TcSearch *search, Knob knob, double value) {
  TcRecipe recipe;
  if (tc_search_is_over(search) || !turn(search, knob, value, &recipe)) return false;
  int set_count = search->generated->sets.count;
  TcRecipeOutcome outcome = tc_search_try(search, &recipe, TC_KEEP_IF_IT_DOES_MORE);
  if (search->generated->sets.count > set_count)
    TC_PUSH(&search->survey.arena, &search->news, (TcNews){recipe, knob.kind == ARGUMENT ? knob.index : -1});
  search->work_left -= outcome.work;
  return outcome.is_defined;
}

typedef struct Point {
  double value;
  double distance; // NaN if the goal was not seen.
} Point;

static Point point_of(const TcGoal *goal, double value) {
  return (Point){value, goal->is_seen ? goal->distance : NAN};
}

// By the secant method, which meets a linear goal in one step.
static void aim_at(TcSearch *search, Knob knob, const TcGoal *goal, Point a, Point b) {
  for (int step = 0;
       step < SECANT_STEPS && !goal->is_met && isfinite(a.distance - b.distance) && a.distance != b.distance; step++) {
    double value = b.value - b.distance * (b.value - a.value) / (b.distance - a.distance);
    if (!turns_floats(search, knob)) value = round(value);
    if (value == b.value || !probe(search, knob, value)) return;
    a = b;
    b = point_of(goal, value);
  }
}

static bool has_open_goals(const TcGoals *goals, bool of_floats) {
  for (int i = 0; i < goals->all.count; i++) {
    const TcGoal *goal = &goals->all.items[i];
    if (!goal->is_met && tc_op_is(goal->op, TC_OP_ARITH_CMPF) == of_floats) return true;
  }
  return false;
}

// Primes, so that the last tile is ragged. The first and the last that the program takes give each goal's slope.
static void try_knob(TcSearch *search, TcGoals *goals, Knob knob, bool has_unreached_ops) {
  static const double values[] = {2, 3, 29, 131, 1031, 8209};
  if (!has_unreached_ops && !has_open_goals(goals, turns_floats(search, knob))) return;
  TcArena arena = {0};
  Point(*points)[2] = tc_arena_allocate(&arena, sizeof *points * (size_t)(goals->all.count + 1));
  for (int i = 0; i < goals->all.count; i++) points[i][0].distance = points[i][1].distance = NAN;
  bool has_been_defined = false;
  for (int next = 0; next < TC_COUNT(values); next++) {
    bool is_defined = probe(search, knob, values[next]);
    if (!is_defined && has_been_defined) break;
    has_been_defined |= is_defined;
    for (int i = 0; is_defined && i < goals->all.count; i++) {
      Point point = point_of(&goals->all.items[i], values[next]);
      if (!isnan(point.distance)) points[i][!isnan(points[i][0].distance)] = point;
    }
    if (!has_unreached_ops && !has_open_goals(goals, turns_floats(search, knob))) break;
  }
  for (int i = 0; i < goals->all.count; i++) aim_at(search, knob, &goals->all.items[i], points[i][0], points[i][1]);
  tc_arena_free(&arena);
}

// A slope in floats is never exact, so a comparison with a constant gets the constant itself.
static void try_float_constants(TcSearch *search, const TcGoals *goals, Knob knob) {
  for (int i = 0; turns_floats(search, knob) && i < goals->all.count; i++) {
    const TcGoal *goal = &goals->all.items[i];
    for (int side = 0; side < 2 && !goal->is_met && tc_op_is(goal->op, TC_OP_ARITH_CMPF); side++) {
      const TcOp *source = goal->op->operands.items[side]->op;
      const TcAttr *value = tc_op_is(source, TC_OP_ARITH_CONSTANT) ? tc_op_attr(source, "value") : NULL;
      bool is_one_number = value && (value->kind == TC_ATTR_FLOAT || (value->dense.is_splat && value->dense.bytes));
      if (is_one_number) probe(search, knob, tc_attr_real(value, 0));
    }
  }
}

static void meet_goals(TcSearch *search, TcGoals *goals, const TcOp *earlier_module) {
  TcArena arena = {0};
  KnobList knobs = list_knobs(&arena, search);
  for (int i = 0; i < knobs.count && !tc_search_is_over(search); i++) {
    TcOpList unreached = earlier_module ? tc_unreached_new_ops(&arena, goals->module, goals->reached, earlier_module)
                                        : tc_unreached_ops(&arena, goals->module, goals->reached);
    try_float_constants(search, goals, knobs.items[i]);
    try_knob(search, goals, knobs.items[i], unreached.count > 0);
  }
  tc_goals_settle(goals, &search->settled);
  search->later = NULL;
  for (int i = 0; i < search->news.count; i++) offer_with_distinct_scalars(search, &search->news.items[i]);
  search->news.count = 0;
  tc_arena_free(&arena);
}

static void offer_everywhere(TcSearch *search, int64_t value) {
  const TcSurvey *survey = &search->survey;
  for (int i = 0; i < survey->inputs.count; i++) {
    if (!is_integer_scalar(&survey->inputs.items[i]) && !tc_input_is_integer_array(&survey->inputs.items[i])) continue;
    TcRecipe recipe = tc_search_vary(search, &search->base);
    set_argument(&recipe.ingredients[i], value, 0);
    search->work_left -= tc_search_try(search, &recipe, TC_KEEP_IF_DEFINED).work;
  }
}

// The error of a magic multiplier grows with the dividend. So if it is ever wrong, it is just below the largest
// multiple of the divisor, or at it.
static void try_largest_dividends(TcSearch *search, const TcOp *module) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, module);
  for (int i = 0; i < ops.count && !tc_search_is_over(search); i++) {
    const TcOp *op = ops.items[i];
    const TcOp *source = tc_is_integer_division(op) ? op->operands.items[1]->op : NULL;
    const TcAttr *value = tc_op_is(source, TC_OP_ARITH_CONSTANT) ? tc_op_attr(source, "value") : NULL;
    if (!value || (value->kind == TC_ATTR_DENSE && !(value->dense.is_splat && value->dense.bytes))) continue;
    int64_t divisor = tc_attr_bits(value, 0);
    uint64_t size = divisor < 0 ? -(uint64_t)divisor : (uint64_t)divisor;
    if ((size & (size - 1)) == 0) continue;
    uint64_t largest = (uint64_t)tc_largest_integer(tc_scalar_type_of(tc_op_result(op)->type).width);
    uint64_t tops[] = {2 * largest + 1 - (2 * largest + 1) % size, largest - largest % size};
    uint64_t dividends[] = {tops[0] - 1, tops[0], tops[1] - 1, tops[1], 1 - tops[1], -tops[1]};
    for (int j = 0; j < TC_COUNT(dividends); j++) offer_everywhere(search, (int64_t)dividends[j]);
  }
  tc_arena_free(&arena);
}

// A closed form overflows where its loop does not.
static void try_long_loops(TcSearch *search) {
  enum { PAST_16_BITS = 70001, STEP_LIMIT = 1 << 17, WORK = 1 << 23 };
  int64_t step_limit = search->run.step_limit;
  int64_t set_work = search->set_work;
  search->run.step_limit = step_limit > STEP_LIMIT ? step_limit : STEP_LIMIT;
  search->set_work = WORK;
  for (int i = 0; i < search->survey.inputs.count; i++) {
    if (!is_integer_scalar(&search->survey.inputs.items[i])) continue;
    TcRecipe recipe = tc_search_vary(search, &search->base);
    recipe.ingredients[i].integer = PAST_16_BITS;
    search->work_left -= tc_search_try(search, &recipe, TC_KEEP_IF_DEFINED).work;
  }
  search->run.step_limit = step_limit;
  search->set_work = set_work;
}

// A stride so large that the third row lies past 2^31.
static void try_far_offsets(TcSearch *search) {
  enum { STRIDE = (1 << 30) + (1 << 20) + 48, ROWS = 4 };
  for (int i = 0; i < search->survey.inputs.count; i++) {
    if (!is_integer_scalar(&search->survey.inputs.items[i])) continue;
    TcRecipe recipe = tc_search_vary(search, &search->base);
    recipe.ingredients[i].integer = STRIDE;
    recipe.choices.repeats_memory = true;
    for (int j = 0; j < search->survey.inputs.count; j++) {
      // A prime, so that few far elements fall on one another.
      if (search->survey.inputs.items[j].kind == TC_INPUT_POINTER) recipe.ingredients[j].sizes[0] = 65521;
    }
    if (!search->options.grid && search->survey.uses_axis[0]) recipe.grid[0] = ROWS;
    search->work_left -= tc_search_try(search, &recipe, TC_KEEP_IF_DEFINED).work;
  }
}

static bool is_wide_product(const TcOp *op) {
  return tc_op_is(op, TC_OP_ARITH_MULI) && tc_element_type(tc_op_result(op)->type)->width == 64;
}

static bool is_narrow_product(const TcOp *op) {
  return tc_op_is(op, TC_OP_ARITH_MULI) && tc_element_type(tc_op_result(op)->type)->width < 64;
}

static bool is_pointer(const TcInputType *type) {
  return type->kind == TC_INPUT_POINTER;
}

static int growth_in(const TcOp *earlier, const TcOp *later, bool (*test)(const TcOp *op)) {
  return tc_count_ops(later, test) - tc_count_ops(earlier, test);
}

static void begin_round(TcSearch *search) {
  enum { MOST_SETS = 400 };
  int limit = search->generated->sets.count + SETS_FOR_A_VERSION;
  search->options.set_limit = limit < MOST_SETS ? limit : MOST_SETS;
  search->work_left = WORK_FOR_A_VERSION;
}

void tc_direct_at_source(TcSearch *search) {
  begin_round(search);
  meet_goals(search, &search->goals, NULL);
}

void tc_direct_at_version(TcSearch *search, const TcLaterVersion *later, const TcOp *earlier_module) {
  const TcOp *module = later->goals->module;
  begin_round(search);
  search->later = later;
  meet_goals(search, later->goals, earlier_module);

  begin_round(search);
  if (growth_in(earlier_module, module, tc_is_integer_division) < 0) try_largest_dividends(search, earlier_module);
  if (!search->has_tried_long_loops && growth_in(earlier_module, module, tc_is_loop) < 0 &&
      growth_in(earlier_module, module, is_narrow_product) > 0) {
    search->has_tried_long_loops = true;
    try_long_loops(search);
  }
  bool has_narrowed = growth_in(earlier_module, module, is_wide_product) < 0 &&
                      growth_in(earlier_module, module, is_narrow_product) > 0;
  if (has_narrowed && tc_survey_has(&search->survey, is_pointer)) try_far_offsets(search);
}
