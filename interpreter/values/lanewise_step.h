// What the element-wise driver's own files share.
#pragma once

#include "interpreter/values/lanewise.h"

// Operands of one lane are spread over this many at a time.
enum { TC_LANE_CHUNK = 256 };

// Makes the step run its meaning's lane op.
void tc_prepare_lanewise(TcStep *step, TcArena *arena);

// Whether the step is a float op on scalars that cannot fault.
bool tc_step_is_plain_arithmetic(const TcStep *step);

// The op on one set of lanes, with an integer result in canonical form and a float one not yet rounded.
int tc_evaluate_lane(const TcLaneOp *op, const TcLaneTypes *types, const TcLane *in, TcLane *out);

// Gives each lane of `out` its shadow.
void tc_shadow_lanes(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcData *out);

// For one chunk of a float op in a perturbed run. The first copies the operand of an approximate function, which an
// implementation may round once more. The second takes results that are not yet rounded.
void tc_perturb_operand(TcExec *exec, const TcLaneTypes *types, const TcLane *operand, TcLane *out, int64_t count);
void tc_perturb_results(TcExec *exec, const TcLaneOp *op, const TcLaneTypes *types, const TcLane *const *in,
                        TcLane *out, int64_t count);

// An operand with one lane serves all lanes.
static inline int64_t tc_serving_lane(const TcData *data, int64_t lane) {
  return data->count == 1 ? 0 : lane;
}
