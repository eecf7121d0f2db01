// Runs one version on all the input sets, and on more that it calls for, and keeps the worst judgement.
#pragma once

#include "checker/compare/judge.h"
#include "checker/compare/pool.h"

// The versions that a diff keeps. Any of them may be the same one.
typedef struct TcHistory {
  TcPool pool;
  TcTolerance tolerance;
  TcVersion *source;  // NULL if inputs were given.
  TcVersion *origin;  // The last one before the steps that only rounded, if there were such; else NULL.
  TcVersion *checked; // The last one that ran to its end on every set.
  bool has_finding;   // A step so far had one.
  bool seems_endless; // A version since `checked` does.
  int racing_sets;    // Generated ones that were dropped and not yet reported: the kernel's own threads race on them.
} TcHistory;

typedef struct TcTally {
  TcJudgement worst;
  int worst_set;
  int64_t moved;
  double largest_move;
  int left_out;         // Extreme sets that could not be judged.
  bool is_of_past_step; // The finding is on a new set, in what the steps before this one made.
} TcTally;

TcTally tc_tally_version(TcHistory *history, TcVersion *version);
// Adds the judgement on one set.
void tc_tally_set(const TcHistory *history, TcSide later, int set, TcTally *tally);
// For the set that showed a past fault, once that is reported.
void tc_drop_set(TcHistory *history, int set);
