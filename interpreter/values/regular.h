// Tiles of offsets, masks and addresses mostly step evenly along each axis. Such data is kept as its first lane and its
// strides, and gets lanes only when an op reads them.
#pragma once

#include "interpreter/values/lanewise.h"

// These give false if the lanes are not regular, or cannot be shown to be.

// Of integers that are defined and exact. Any that is not yet known to be regular has its lanes read.
bool tc_find_regular(const TcData *data, TcRegular *regular);
// Completes one whose first lane and strides are set.
bool tc_bound_regular(TcRegular *regular, int rank, const int64_t *shape);
// The op's result, without a look at each lane.
bool tc_apply_regularly(const TcLaneOp *op, const TcLaneTypes *types, const TcData *const *in, TcRegular *result);

bool tc_out_regular(TcExec *exec, const TcStep *step, const TcRegular *regular, int rank, const int64_t *shape);

static inline bool tc_is_uniform(const TcRegular *regular) {
  return regular->lowest == regular->highest;
}

static inline int64_t tc_regular_at(const TcRegular *regular, int rank, const int64_t *index) {
  uint64_t lane = (uint64_t)regular->first;
  for (int axis = 0; axis < rank; axis++) lane += (uint64_t)index[axis] * (uint64_t)regular->strides[axis];
  return (int64_t)lane;
}
