// Accumulating with an arith op that an attribute names, as vector reductions and affine.parallel do.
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
