// Which functions of a log bear on those that are checked. A dump of any other costs no run, and no look at the module.
#pragma once

#include "checker/logs/other_functions.h"

// A zeroed one knows nothing yet.
typedef struct TcRelevance {
  TcArena arena;
  TcMap symbols; // Those that the checked functions need.
} TcRelevance;

bool tc_is_relevant(TcRelevance *relevance, TcDiffer *entry, const TcOtherFunctions *others, TcSpan function);
// To be called when a differ has been given another program.
void tc_forget_relevance(TcRelevance *relevance);
