// One output as two versions computed it, with all that is known of its rounding so far.
#pragma once

#include "checker/compare/outputs.h"
#include "checker/compare/spread.h"

// Over the floats that moved.
typedef struct TcMoveSummary {
  int64_t count;
  double typical_size;        // The median.
  double over_spread;         // The root of the mean square of each move over its spread.
  double formula_over_spread; // The median of the same for the wide values.
  int64_t large_count;        // Of those that moved by more than a tight bound would allow. The next is about these.
  double reach_over_spread;   // The median; 0 until the reach is measured.
} TcMoveSummary;

// The pointers after the first two are NULL where there are no such runs.
typedef struct TcOutputPair {
  const TcOutput *earlier;
  const TcOutput *later;
  const TcOutput *earlier_wide;
  const TcOutput *later_wide;
  const TcDeviations *spread;             // Of the earlier version, under noise as large as rounding.
  const TcDeviations *reach;              // The same under far more.
  const TcDeviations *formula_spreads[2]; // Of each version's wide values, under the errors that it alone may have.
  const TcOutput *in_other_orders[TC_ORDER_COUNT - 1]; // The earlier version's.
  const TcOutput *flushed[TC_FLUSHING_COUNT - 1];      // The earlier version's, with subnormals flushed as on a GPU.
  TcMoveSummary moves;
  bool has_own_slack; // The wide runs charged none for what the versions share.
  bool is_unstable;   // Rounding could have steered a run elsewhere, so an element outside its bound proves nothing.
  bool has_narrow_format;  // The earlier version computes in one with fewer digits than f32.
  bool has_coarser_format; // The later version computes in a format with fewer digits than any that the earlier does.
} TcOutputPair;

// From best to worst.
typedef enum TcElementChange {
  TC_ELEMENT_SAME,
  TC_ELEMENT_ROUNDED,
  TC_ELEMENT_UNDECIDED, // It moved, and nothing can say whether rounding explains that.
  TC_ELEMENT_POISONED,  // This and the later ones are wrong.
  TC_ELEMENT_LESS_PRECISE,
  TC_ELEMENT_OTHER_FORMULA,
  TC_ELEMENT_OUT_OF_BOUND,
  TC_ELEMENT_BEYOND_REACH,
  TC_ELEMENT_ZERO_FLIPPED,
  TC_ELEMENT_CHANGED,
} TcElementChange;

static inline bool tc_element_is_wrong(TcElementChange change) {
  return change >= TC_ELEMENT_POISONED;
}
