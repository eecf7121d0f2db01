// Which thread holds each element of a tensor, by its TTGIR layout.
#pragma once

#include "ir/op.h"

typedef struct TcOwners {
  bool is_known; // Only blocked layouts within one block are followed.
  int rank;
  const int64_t *shape;
  int64_t size_per_thread[TC_MAX_RANK];
  int64_t threads_per_warp[TC_MAX_RANK];
  int64_t warps[TC_MAX_RANK];
  int64_t order[TC_MAX_RANK];
} TcOwners;

// The first of the threads that hold an element.
typedef struct TcOwner {
  bool is_known;
  bool has_copies;
  int warp;
  int lane;
} TcOwner;

TcOwners tc_owners_of(const TcType *type);
TcOwner tc_owner_of(const TcOwners *owners, int64_t element);

// Whether the op's lowering may have a barrier, as it does to pass elements from one warp to another.
bool tc_may_meet_other_warps(const TcOp *op);
