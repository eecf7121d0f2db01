// What the element-wise driver's own files share.
#pragma once

#include "interpreter/values/lanewise.h"

// Makes the step run its meaning's lane op.
void tc_prepare_lanewise(TcStep *step, TcArena *arena);

// The op on one set of lanes, with an integer result in canonical form and a float one not yet rounded.
int tc_evaluate_lane(const TcLaneOp *op, const TcLaneTypes *types, const TcLane *in, TcLane *out);

// Gives each lane of `out` its shadow.
void tc_shadow_lanes(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out);

// An operand with one lane serves all lanes.
static inline int64_t tc_serving_lane(const TcData *data, int64_t lane) {
  return data->count == 1 ? 0 : lane;
}
