// Accumulating with one arith op: one that an attribute names, as in vector reductions, or all that a region holds.
#pragma once

#include "interpreter/values/lanewise.h"

typedef struct TcCombiner {
  const TcLaneOp *op;
  TcLaneTypes types;
  TcLane neutral;
} TcCombiner;

// Slow, so it belongs in `prepare`.
TcCombiner tc_combiner(TcOpId id, const TcType *type);
// Data with the neutral value in each lane. NULL after a finding.
TcData *tc_neutral_data(TcExec *exec, const TcCombiner *combiner, int rank, const int64_t *shape);
// Replaces the caller's reference `*total` by one to its combination with `term`. Lanes that `mask` (which may be
// NULL) turns off keep their value.
bool tc_accumulate(TcExec *exec, const TcCombiner *combiner, const TcData **total, const TcData *term,
                   const TcData *mask);

// Whether the region yields one float op on its two arguments, which cannot fault, and the run wants its values alone.
bool tc_is_plain_combiner(const TcExec *exec, const TcCode *region);
// Runs such a region on defined lanes. `out` may be either argument. False at the step limit.
bool tc_combine_plainly(TcExec *exec, const TcCode *region, const TcLane *first, const TcLane *second, TcLane *out,
                        int64_t count);
