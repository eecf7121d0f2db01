// Where the two versions part: the first op of the later one that makes a value which the earlier one never made.
#pragma once

#include "checker/compare/differ.h"

typedef struct TcDivergence {
  const TcOp *symptom; // Stores the wrong element, or is undefined. NULL if no op does.
  // The earliest of the new values that lead to the symptom; NULL if there is none. New values that lead only to old
  // ones are no part of it, since every pass makes some.
  const TcValue *value;
} TcDivergence;

// Runs both versions again.
TcDivergence tc_find_divergence(const TcFailure *failure);
