// Sets of inputs, and what a search for them is given.
#pragma once

#include "interpreter/run.h"

// One set of inputs, on which the program that it was made for is defined.
typedef struct TcGeneratedSet {
  TcArrayList arguments;
  int64_t grid[3];
  int ranks; // As in TcLaunch.
  TcChoices choices;
  // It is one more try, on numbers that are hard to judge. So it can find a fault, but cannot leave a step unchecked.
  bool is_extreme;
} TcGeneratedSet;

typedef struct TcGenerateOptions {
  const int64_t *grid; // Three sizes, or NULL to generate the grid too.
  int set_limit;       // 0 for as many as there are. The first set is an ordinary one.
  uint64_t seed;
  int64_t step_limit; // About the most steps to spend on one try; 0 for a quarter of a run's default.
  bool zero_masked_loads;
  TcFunctionNames traced_functions;
} TcGenerateOptions;

typedef struct TcGenerated {
  TC_LIST(TcGeneratedSet) sets;
  TC_LIST(TcGeneratedSet) failing_sets; // On each, another of the program's assertions fails.
  struct TcSearch *search;              // It can go on as long as the entry lives. NULL for ranks.
  TcOpList unreached;                   // The outermost ops that no set runs.
  // If there is no set: why the most ordinary one was discarded.
  TcRunStatus status;
  TcFinding finding;
} TcGenerated;

void tc_generated_set_free(TcGeneratedSet *set);
