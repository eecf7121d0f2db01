// How Shardy's manual computation, which is JAX's shard_map, cuts tensors among the processes of a mesh.
#pragma once

#include "ir/dialects/stablehlo/stablehlo.h"

// Along each axis of a tensor: how many blocks there are, and which one a process has.
typedef struct TcShard {
  TcDims counts;
  TcDims indices;
  int64_t processes; // Of the mesh.
} TcShard;

// Of an operand or a result of sdy.manual_computation. False if its sharding is of a form that is not supported.
bool tc_shard_of(const TcOp *op, bool is_result, int position, int64_t process, TcShard *shard);
