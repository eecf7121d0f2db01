// Puts two sequences side by side, so that the pairs are worth as much as they can be.
#pragma once

#include "base/list.h"

// Indices. One is -1 where an item was added or removed.
typedef struct TcAlignedPair {
  int earlier;
  int later;
} TcAlignedPair;

typedef TC_LIST(TcAlignedPair) TcAlignment;

enum { TC_FULL_AFFINITY = 4 };
// What it is worth to pair two items: from 0, which forbids it, to TC_FULL_AFFINITY for those that are alike.
typedef int TcAffinity(const void *state, int earlier, int later);

TcAlignment tc_align(TcArena *arena, int earlier_count, int later_count, TcAffinity *affinity, const void *state);
