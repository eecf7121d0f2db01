// A recipe says how to make one set of inputs. Trying it finds out whether the program is defined on that set.
#pragma once

#include "checker/inputs/fill.h"
#include "checker/inputs/sets.h"
#include "checker/inputs/survey.h"

// What an array's elements have to do with the ingredient's number.
typedef enum TcElementSpread {
  TC_SPREAD_NONE,
  TC_SPREAD_AROUND, // They are it, and its neighbours.
  TC_SPREAD_BELOW,  // They lie from 0 up to it.
} TcElementSpread;

typedef struct TcIngredient {
  int64_t integer; // Of a scalar. It is moved to a promised multiple when the set is made.
  double real;
  int64_t sizes[TC_MAX_RANK]; // Those that are dynamic. For a pointer, the first is a guess that trying corrects.
  TcIntegerFill integers;
  TcFloatFill floats;
  TcElementSpread spread;
} TcIngredient;

typedef struct TcRecipe {
  TcIngredient *ingredients; // One for each argument.
  int64_t grid[3];
  uint64_t seed;
  int64_t pointer_limit; // The most elements that a pointer may turn out to need.
  int64_t element_limit; // The most of any array; 0 for as many as can be generated.
  TcChoices choices;
} TcRecipe;

typedef struct TcRecipeRun {
  TcGeneratedSet set;
  TcRunStatus status;
  TcFinding finding;
  bool *reached; // By op id.
  int64_t work;  // The lanes that the run made and the elements that it was given.
} TcRecipeRun;

// Makes the set and runs it, growing the buffers of pointers until they suffice. The recipe keeps their sizes.
void tc_try_recipe(const TcSurvey *survey, TcRecipe *recipe, const TcRunOptions *options, TcRecipeRun *attempt);
// Shrinks each pointer's buffer to the least that the run needs, so that a later version's overrun shows.
void tc_tighten_recipe(const TcSurvey *survey, TcRecipe *recipe, const TcRunOptions *options);
void tc_recipe_run_free(TcRecipeRun *attempt);
