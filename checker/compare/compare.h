// Comparison as refinement: after a pass, results may be more defined, never less. docs/verdicts.md has the method.
#pragma once

#include "checker/report/verdict.h"
#include "interpreter/run.h"

// A zeroed one lets the error bounds of wide runs decide.
typedef struct TcTolerance {
  enum { TC_TOLERATE_ROUNDING, TC_TOLERATE_NOTHING, TC_TOLERATE_DISTANCE } mode;
  double relative;
  double absolute;
} TcTolerance;

// One output, as two versions computed it. The wide runs' outputs are NULL where there is no such run.
typedef struct TcOutputPair {
  const TcOutput *earlier;
  const TcOutput *later;
  const TcOutput *earlier_wide;
  const TcOutput *later_wide;
  bool is_unstable; // Rounding could have steered a run elsewhere, so an element outside its bound proves nothing.
  bool has_coarser_format; // The later version computes in a format with fewer digits than any that the earlier does.
} TcOutputPair;

// From best to worst.
typedef enum TcElementChange {
  TC_ELEMENT_SAME,
  TC_ELEMENT_ROUNDED,
  TC_ELEMENT_UNDECIDED, // It moved, and no bound can say whether rounding explains that.
  TC_ELEMENT_POISONED,  // This and the later ones are wrong.
  TC_ELEMENT_LESS_PRECISE,
  TC_ELEMENT_OTHER_FORMULA,
  TC_ELEMENT_OUT_OF_BOUND,
  TC_ELEMENT_ZERO_FLIPPED,
  TC_ELEMENT_CHANGED,
} TcElementChange;

typedef struct TcComparison {
  int64_t moved; // All that are not the same.
  int64_t undecided;
  int64_t wrong;
  int64_t first; // The first wrong element, else the first undecided one, else -1.
  TcElementChange first_change;
  int64_t last_wrong;
  double largest_move; // Of the floats that moved, as a fraction of the output's largest finite size, up to 1.
} TcComparison;

// Both outputs have one element type and one shape.
bool tc_outputs_are_comparable(const TcOutput *earlier, const TcOutput *later);
TcElementChange tc_compare_element(const TcOutputPair *pair, TcTolerance tolerance, int64_t element);
TcComparison tc_compare_outputs(const TcOutputPair *pair, TcTolerance tolerance);
// Unbounded if there is no wide run, and exactly `value` if that run knows of no error.
TcShadow tc_output_shadow(const TcOutput *wide, int64_t element, double value);

static inline bool tc_element_is_wrong(TcElementChange change) {
  return change >= TC_ELEMENT_POISONED;
}
