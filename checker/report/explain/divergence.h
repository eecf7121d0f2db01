// Where the two versions part: the first op of the later one that makes a value which the earlier one never made.
#pragma once

#include "checker/compare/differ.h"

typedef struct TcDivergence {
  TcSite symptom; // Stores the wrong element, or is undefined. Its op is NULL if none does.
  // The earliest of the new values that lead to the symptom; NULL if there is none. New values that lead only to old
  // ones are no part of it, since every pass makes some.
  const TcValue *value;
} TcDivergence;

// Runs the earlier version again, and then the later one.
void tc_observe_failure(const TcFailure *failure, TcObserver *of_earlier, TcObserver *of_later, void *state);
// So does this.
TcDivergence tc_find_divergence(const TcFailure *failure);
