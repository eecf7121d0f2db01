// Moves a box of a window through a staging tile in vector memory. Every lowering that cuts a box up does so here.
#pragma once

#include "compiler/build/loop_nest.h"
#include "compiler/pass.h"
#include "ir/dialects/tile/tile_ops.h"

// The bytes of vector memory that one staging tile may take.
#define TC_STAGING_OPTION "capacity=16384"

// Reads that option. False, with an error, if it would not hold one element of any type.
bool tc_staging_capacity(TcPassRun *run, int64_t *capacity);

// Loops over the chunks of a box that is seen as rows and columns. The caller fills them, and closes the nest.
typedef struct TcChunks {
  TcLoopNest nest;
  const TcType *tile;
  TcTileAccess remote; // The chunk in the window, which is the base.
  TcTileAccess local;  // The chunk in a row-major buffer of the box's shape. It has no base yet.
} TcChunks;

// `start` counts elements of the flattened window. `box` gives the shape, which may lack leading dimensions of size 1.
TcChunks tc_chunks_open(const TcBuilder *builder, TcValue *window, TcValue *start, const TcType *box, int64_t capacity);
// A dist.remote_load of the chunk.
TcValue *tc_chunk_load(const TcChunks *chunks, TcValue *peer);

// Replaces each dist.get and dist.put within the root with chunks of dist.tile_get or dist.tile_put.
void tc_stage_transfers(TcArena *arena, TcOp *root, int64_t capacity);
