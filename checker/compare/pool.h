// The input sets of a diff. They start as the source's, and grow as later versions call for more.
#pragma once

#include "checker/compare/version.h"
#include "checker/inputs/choices.h"
#include "checker/inputs/goals.h"

// Generated sets are first run with this limit, so that a loop that never ends does not hold up a finding on another
// set.
#define TC_IMPATIENT_STEP_LIMIT (INT64_C(1) << 18)

typedef struct TcPoolOptions {
  TcInputRequest inputs;
  TcRunOptions run;
  int threads;
  int schedules;
} TcPoolOptions;

// With its options set and the rest zeroed, it is ready. It must stay where it is.
typedef struct TcPool {
  TcPoolOptions options;
  TcArena arena;
  TcInputs inputs;
  TC_LIST(TcInputSet) sets; // Each version that is kept has a trial for each. Their arrays are borrowed.
  int generated_count;      // How many of the generated sets have been offered.
  TcChoicesList tried_choices;
  bool has_reordered_copies; // A set on which threads store unequal copies has been tried in another order.
} TcPool;

typedef TC_LIST(TcInputSet) TcInputSetList;

// The pool is to be freed even if this fails. Where inputs are generated, the source must live as long as the pool.
bool tc_pool_fill(TcPool *pool, const TcVersion *source, TcError *error);
void tc_pool_free(TcPool *pool);

// Makes or remakes the version's trial of a set. `model` is a finished run on the same arguments, which gives
// out-parameters their sizes; it may be NULL for the source. A step limit of 0 is that of the options.
const TcRunResult *tc_pool_run(const TcPool *pool, TcVersion *version, int set, const TcRunResult *model,
                               int64_t step_limit);
// Sets that are worth adding for a version that has run on the others. They live until the next call.
// `source` is NULL if inputs were given.
TcInputSetList tc_pool_propose(TcPool *pool, const TcVersion *source, const TcVersion *earlier, TcVersion *later);
// Of those with no choices.
int tc_pool_plain_count(const TcPool *pool);

// Whether the version ends normally on a set on which the source fails an assertion. If so, this says which, once.
bool tc_pool_finds_lost_assertion(TcPool *pool, const TcVersion *version, TcText *out);
