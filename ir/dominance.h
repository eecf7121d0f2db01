// Which blocks of a region lie on every path to which.
#pragma once

#include "ir/op.h"

// A block's subtree of the dominator tree, as a run of places in a preorder. Empty for a block that is never reached.
typedef struct TcDominance {
  int start;
  int size;
} TcDominance;

// Fills in the entries of the region's blocks, which are zeroed and indexed by block id. Branches out of the region
// are ignored.
void tc_find_dominance(const TcRegion *region, TcDominance *blocks);

// Every block dominates one that is never reached.
static inline bool tc_dominates(TcDominance earlier, TcDominance later) {
  return later.size == 0 || (earlier.start <= later.start && later.start < earlier.start + earlier.size);
}
