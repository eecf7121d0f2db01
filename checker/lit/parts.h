// Pairs the parts of a test file with those of a tool's output.
#pragma once

#include "ir/parse.h"

// Each text ends with NUL.
typedef struct TcPartPair {
  TcSource before;
  TcSource after;
} TcPartPair;

typedef TC_LIST(TcPartPair) TcPartPairs;

bool tc_pair_parts(TcArena *arena, TcSource before, TcSource after, TcPartPairs *parts, TcError *error);
