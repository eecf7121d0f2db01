#include "checker/inputs/sizes.h"

enum { MOST_SIZES = 31, MOST_TRIES = 400, LARGEST_TRIED_CLASS = 4 };

typedef struct Finder {
  TcSearch *search;
  const TcRecipe *base;
  int tries_left;
} Finder;

static void list_sizes(TcSearch *search) {
  TcSurvey *survey = &search->survey;
  for (int i = 0; i < survey->inputs.count; i++) {
    const TcInputType *type = &survey->inputs.items[i];
    for (int axis = 0; type->kind == TC_INPUT_ARRAY && axis < type->array.rank && search->sizes.count < MOST_SIZES;
         axis++) {
      if (type->array.shape[axis] == TC_DYNAMIC) TC_PUSH(&survey->arena, &search->sizes, (TcDynamicSize){i, axis});
    }
  }
}

static int64_t *size_in(const TcSearch *search, const TcRecipe *recipe, int index) {
  TcDynamicSize size = search->sizes.items[index];
  return &recipe->ingredients[size.argument].sizes[size.axis];
}

// `members` has a bit for each size.
static bool may_grow_together(Finder *finder, unsigned members) {
  if (finder->tries_left-- <= 0) return false;
  TcRecipe recipe = tc_search_vary(finder->search, finder->base);
  for (int i = 0; i < finder->search->sizes.count; i++) *size_in(finder->search, &recipe, i) += members >> i & 1;
  return tc_search_try(finder->search, &recipe, TC_KEEP_NEVER).is_defined;
}

// Adds `missing` of the candidates. 0 if no choice of them is a class.
static unsigned complete_class(Finder *finder, unsigned members, unsigned candidates, int missing) {
  if (missing == 0) return may_grow_together(finder, members) ? members : 0;
  while (candidates && finder->tries_left > 0) {
    unsigned next = candidates & -candidates;
    candidates &= ~next;
    unsigned class = complete_class(finder, members | next, candidates, missing - 1);
    if (class) return class;
  }
  return 0;
}

// A large class is most often one axis of all arguments, such as the batch.
static unsigned find_class(Finder *finder, int first, unsigned open) {
  const TcSearch *search = finder->search;
  unsigned own = 1U << first;
  unsigned same_axis = 0;
  for (int i = 0; i < search->sizes.count; i++)
    same_axis |= (unsigned)(search->sizes.items[i].axis == search->sizes.items[first].axis) << i;
  unsigned class = 0;
  for (int size = 1; !class && size <= LARGEST_TRIED_CLASS; size++)
    class = complete_class(finder, own, open & ~own, size - 1);
  finder->tries_left += 1;
  return class ? class : complete_class(finder, same_axis & open, 0, 0);
}

static void find_classes(TcSearch *search, const TcRecipe *base) {
  Finder finder = {search, base, MOST_TRIES};
  unsigned open = (1U << search->sizes.count) - 1;
  for (int first = 0; first < search->sizes.count; first++) {
    unsigned class = open >> first & 1 ? find_class(&finder, first, open) : 0;
    if (class) TC_PUSH(&search->survey.arena, &search->size_classes, class);
    open &= ~(class | 1U << first);
  }
}

void tc_set_size_class(const TcSearch *search, TcRecipe *recipe, int class, int64_t size) {
  for (int i = 0; i < search->sizes.count; i++) {
    if (search->size_classes.items[class] >> i & 1) *size_in(search, recipe, i) = size;
  }
}

// A class that the program cannot take at its new size keeps the old one.
static void offer_distinct_sizes(TcSearch *search, const TcRecipe *base, int64_t first, int64_t step) {
  TcRecipe recipe = *base;
  for (int class = 0; class < search->size_classes.count; class++) {
    TcRecipe candidate = tc_search_vary(search, &recipe);
    tc_set_size_class(search, &candidate, class, first + class * step);
    if (tc_search_try(search, &candidate, TC_KEEP_NEVER).is_defined) recipe = candidate;
  }
  tc_search_try(search, &recipe, TC_KEEP_IF_DEFINED);
}

void tc_vary_sizes(TcSearch *search, const TcRecipe *base) {
  static const int64_t series[][2] = {{5, 4}, {19, -1}, {1, 0}, {16, 0}, {37, 0}, {2, 1}, {0, 0}};
  list_sizes(search);
  if (search->sizes.count == 0 || tc_search_is_over(search)) return;
  find_classes(search, base);
  int count = search->size_classes.count;
  if (count > 1) offer_distinct_sizes(search, base, 3, 2);
  if (count > 1) offer_distinct_sizes(search, base, 3 + 4 * count, -4);
  for (int i = 0; i < TC_COUNT(series); i++) {
    TcRecipe recipe = tc_search_vary(search, base);
    tc_recipe_set_sizes(&search->survey, &recipe, series[i][0], series[i][1]);
    tc_search_try(search, &recipe, TC_KEEP_IF_DEFINED);
  }
}
