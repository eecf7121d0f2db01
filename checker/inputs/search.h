// The state of a search for input sets: which were kept, what they reach, and how much work is left for more.
#pragma once

#include "checker/inputs/goals.h"
#include "checker/inputs/recipe.h"

// One that the search is aimed at, in place of the source.
typedef struct TcLaterVersion {
  TcGoals *goals;
  // On a set that the source is defined on. Gives whether this version is too.
  bool (*run)(void *state, const TcGeneratedSet *set, const TcRunOptions *options);
  void *state;
} TcLaterVersion;

typedef struct TcDynamicSize {
  int argument;
  int axis;
} TcDynamicSize;

// A recipe that did something new.
typedef struct TcNews {
  TcRecipe recipe;
  int argument; // The one that it owes that to, or -1.
} TcNews;

typedef struct TcSearch {
  TcSurvey survey;
  TcGenerateOptions options;
  TcGenerated *generated;
  TcRunOptions run;
  TcGoals goals; // The source's.
  TcSettledGoals settled;
  const TcLaterVersion *later; // May be NULL.
  TcRecipe base;               // What directed sets vary from.
  TC_LIST(TcDynamicSize) sizes;
  TC_LIST(unsigned) size_classes; // Of sizes that must be equal, with a bit for each.
  TcOpList failed_assertions;     // One for each failing set.
  TC_LIST(TcNews) news;
  bool has_tried_long_loops;
  int64_t work_left; // For failures until there is a set; then for the sets that are kept, which every version runs.
  int64_t set_work;  // The most that one set may take.
  uint64_t draws;
} TcSearch;

// What came of a recipe.
typedef struct TcRecipeOutcome {
  bool is_defined;
  bool overran; // The step limit.
  int coverage; // How many ops it runs.
  int64_t work;
} TcRecipeOutcome;

typedef enum TcKeep {
  TC_KEEP_NEVER,
  TC_KEEP_IF_IT_REACHES_MORE,
  TC_KEEP_IF_IT_DOES_MORE, // Or meets a goal. Its grid stays as it is.
  TC_KEEP_IF_DEFINED,
} TcKeep;

// Tries a recipe; if need be, again with a grid of one program.
TcRecipeOutcome tc_search_try(TcSearch *search, TcRecipe *recipe, TcKeep keep);
// Whether no more sets are wanted.
bool tc_search_is_over(const TcSearch *search);

// From 0 to count - 1.
int tc_search_draw(TcSearch *search, int count);
// A copy with a seed of its own. Recipes live as long as the survey.
TcRecipe tc_search_vary(TcSearch *search, const TcRecipe *model);
// A copy in which each choice may have been made anew.
TcRecipe tc_search_scramble(TcSearch *search, const TcRecipe *model);

void tc_recipe_set_integers(const TcSurvey *survey, TcRecipe *recipe, int64_t first, int64_t step);
// Each array's dynamic size in dimension d becomes first + d * step.
void tc_recipe_set_sizes(const TcSurvey *survey, TcRecipe *recipe, int64_t first, int64_t step);

// Finds an ordinary recipe on which the program is defined, and the step limit to go with it.
bool tc_find_base_recipe(TcSearch *search, TcRecipe *base);
