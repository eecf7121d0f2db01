// Where threads may take an order of their own, which the interpreter cannot guess.
#pragma once

#include "checker/compare/judge.h"

// A GPU runs atomics in any order, so a result that depends on it may change.
bool tc_had_free_order(const TcJudgement *judgement);
// A combiner that compares floats is not associative on a NaN.
bool tc_may_reorder_nans(const TcJudgement *judgement);

// `cat`, and a reshape that may reorder, put their elements wherever the layouts make it cheap. If the output shows
// that order, this accepts any permutation of it, and leaves anything else undecided.
void tc_allow_permutations(const TcEvidence *evidence, const TcOutputPair *pair, TcComparison *comparison);
