// The inputs of a distributed program: rank 0's arguments, then rank 1's, and so on.
#pragma once

#include "checker/inputs/sets.h"
#include "ir/dialects/dist/dist.h"

// A program that is not distributed counts as one rank.
static inline int tc_rank_count(int ranks) {
  return ranks > 0 ? ranks : 1;
}

// Borrows one rank's part of the arguments.
static inline TcArrayList tc_rank_arguments(TcArrayList arguments, int ranks, int rank) {
  int count = arguments.count / tc_rank_count(ranks);
  return count > 0 ? (TcArrayList){arguments.items + (ptrdiff_t)rank * count, count, count} : arguments;
}

// Each rank's arrays hold other numbers. The sets are to be freed even if this fails.
bool tc_generate_rank_inputs(const TcOp *entry, int ranks, const TcGenerateOptions *options, TcGenerated *generated,
                             TcError *error);
