// A large tensor that only a few ops read, such as a model's weights, stays where it is and at its own width.
// Its data then has a shape and `packed`, but no lanes.
#pragma once

#include "interpreter/step.h"

typedef struct TcPacked {
  const uint8_t *bytes; // NULL for a tensor that is overwritten unread.
  TcScalarType element;
  TcWalk walk; // In elements.
} TcPacked;

// Whether the value is large, and each of its users takes packed data.
bool tc_users_take_packed(const TcValue *value);
// Whether none of them needs more than its shape.
bool tc_users_overwrite(const TcValue *value);
// Shadows and observers need lanes.
static inline bool tc_may_pack(const TcExec *exec) {
  return !exec->options->wide && !exec->options->observer;
}

// For an op whose result is its attribute `value`, packed if it may be.
const void *tc_prepare_constant(const TcOp *op, TcArena *arena);
bool tc_run_constant(TcExec *exec, const TcStep *step);

// `data` is a fresh scalar, or NULL after a finding.
bool tc_make_packed(TcData *data, const TcPacked *packed, int rank, const int64_t *shape);
void tc_unpack_lane(TcLane *lane, const TcPacked *packed, int64_t place);
// Fills row-major lanes from a box. `walk` is over the packed elements.
void tc_unpack_box(TcLane *lanes, const TcPacked *packed, const TcWalk *walk, int rank, const int64_t *shape);
