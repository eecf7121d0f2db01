// Tiles in memory, for the passes that take tiles to loops. From store-carried-tiles on, a tensor is a tile that has
// yet to be lowered, and a vector is a register.
//
// A scratch buffer is a stack buffer that stands for one tile value: it is filled before that value is first read, and
// not written again while the value lives. So a read of it may move to any place that the read dominates.
#pragma once

#include "compiler/pass.h"
#include "ir/dialects/tile/tile_ops.h"

#define TC_SCRATCH_MARK "tile.scratch"

bool tc_is_tensor_tile(const TcValue *value);
bool tc_is_scratch(const TcValue *base);

// The memref that holds a tile. It holds pointers as integers.
const TcType *tc_buffer_type(TcContext *context, const TcType *tile);
// A buffer for a tile, at the start of the builder's function.
TcValue *tc_build_stack_buffer(const TcBuilder *builder, const TcType *tile);
TcValue *tc_build_scratch(const TcBuilder *builder, const TcType *tile);

// All of a buffer, seen in the tile's shape.
TcTileAccess tc_dense_access(TcValue *buffer, const TcType *tile);
// Like tc_build_tile_read and tc_build_tile_write, for buffers that hold pointers as integers.
TcValue *tc_build_buffer_read(const TcBuilder *builder, const TcTileAccess *access, const TcType *type);
void tc_build_buffer_write(const TcBuilder *builder, const TcTileAccess *access, TcValue *value);
// These move a whole tile.
TcValue *tc_build_reload(const TcBuilder *builder, TcValue *buffer, const TcType *tile);
void tc_build_spill(const TcBuilder *builder, TcValue *tile, TcValue *buffer);

// The last dimension whose size is not 1, along which vectors run; -1 if there is none.
int tc_lane_axis(const TcType *tile);
// Whether the op makes its tiles as a whole, so that their lanes cannot be computed one by one where they are used.
bool tc_makes_whole_tiles(const TcOp *op);
// Whether the op stores a whole tile, row after row, at the start of a stack buffer.
bool tc_fills_stack_buffer(const TcOp *op);
// Whether the op is a dot whose result goes only to the next op, which does so.
bool tc_sums_in_place(const TcOp *op);
// The store that alone uses a tile, and puts it in scratch or where its dot sums. NULL if there is none.
TcOp *tc_spill_of(const TcValue *tile);

// Erases the ops that give tiles that nothing uses, and do nothing else.
void tc_erase_unused_tiles(TcPassRun *run, TcOp *root);
