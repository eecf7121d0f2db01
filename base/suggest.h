// Finds what a mistyped name was meant to be.
#pragma once

#include "base/text.h"

typedef struct TcSuggestion {
  TcSpan wrong;
  const char *best; // NULL while no candidate is near enough.
  size_t distance;
} TcSuggestion;

void tc_consider(TcSuggestion *suggestion, const char *candidate);
