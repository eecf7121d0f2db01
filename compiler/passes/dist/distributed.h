// What the passes on the dist dialect share.
#pragma once

#include "ir/dialects/dist/dist.h"
#include "ir/dialects/tile/tile_ops.h"

enum { TC_MOST_REMOTE_LANES = 256 };

// Whether the op is a broadcast, an allgather, a reduce_scatter or a barrier.
bool tc_is_tensor_collective(const TcOp *op);
// The domain that a collective names; NULL if it names none, or the op is no collective.
TcValue *tc_collective_domain(const TcOp *op);
// Whether the op stands in a host function.
bool tc_is_host_level(const TcOp *op);
// Whether the op is a tile_get, a tile_put or a remote_load.
bool tc_is_remote_tile_access(const TcOp *op);
// Whether it is one that moves more than a 1-D vector of TC_MOST_REMOTE_LANES, which is all that a target takes.
bool tc_accesses_whole_remote_tile(const TcOp *op);
// Whether the op accesses a window, and does not say with which context.
bool tc_lacks_context(const TcOp *op);
// Whether the op is a submit outside every runtime scope.
bool tc_lacks_runtime_scope(const TcOp *op);
// The place in a draft of an operand group that the op's row has.
int tc_operand_group_index(const TcOp *op, const char *name);

// A dist.rank or a dist.size.
TcValue *tc_build_dist_query(const TcBuilder *builder, TcOpId id);
// Gives a new scope op its block, and moves the ops from `first` to `last` into it.
void tc_fill_scope(TcOp *scope, TcOp *first, const TcOp *last);

// A strided place in some rank's window, which is its base. The peer and the context may be NULL.
typedef struct TcRemoteAccess {
  TcTileAccess place;
  TcValue *peer;
  TcValue *context;
} TcRemoteAccess;

TcValue *tc_build_remote_load(const TcBuilder *builder, const TcRemoteAccess *access, const TcType *tile);
TcValue *tc_build_tile_get(const TcBuilder *builder, const TcRemoteAccess *access, TcValue *staging);
void tc_build_tile_put(const TcBuilder *builder, const TcRemoteAccess *access, TcValue *value);

// With the peer and the context that an access has.
static inline TcRemoteAccess tc_remote_access_like(const TcOp *op, TcTileAccess place) {
  return (TcRemoteAccess){place, tc_op_operand(op, "peer"), tc_op_operand(op, "context")};
}
