// Comparison as refinement: after a pass, results may be more defined, never less. docs/reference/verdicts.md has the
// method.
#pragma once

#include "checker/compare/pair.h"
#include "checker/report/verdict.h"

// A zeroed one lets the error bounds of wide runs decide.
typedef struct TcTolerance {
  enum { TC_TOLERATE_ROUNDING, TC_TOLERATE_NOTHING, TC_TOLERATE_DISTANCE } mode;
  double relative;
  double absolute;
} TcTolerance;

typedef struct TcComparison {
  int64_t moved; // All that are not the same.
  int64_t undecided;
  int64_t wrong;
  int64_t first; // The first wrong element, else the first undecided one, else -1.
  TcElementChange first_change;
  int64_t last_wrong;
  double largest_move; // Of the floats that moved, as a fraction of the output's largest finite size, up to 1.
} TcComparison;

// Fills in the pair's `moves`, which a comparison that tolerates rounding needs.
void tc_summarise_moves(TcOutputPair *pair);
TcElementChange tc_compare_element(const TcOutputPair *pair, TcTolerance tolerance, int64_t element);
TcComparison tc_compare_outputs(const TcOutputPair *pair, TcTolerance tolerance);
