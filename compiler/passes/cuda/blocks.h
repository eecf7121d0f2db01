// Functions that a block of threads runs together, and the scratch through which those threads exchange tiles.
#pragma once

#include "compiler/build/scratch.h"
#include "ir/dialects/tile/tile_layout.h"

// The most bytes of one scratch buffer, or of those that are filled together. Two such may be live at a time.
enum { TC_SCRATCH_LIMIT = 64 * 1024, TC_ACCESS_BYTES = 16 };

// Of the function that the op is or lies in. Host code has one thread.
int tc_block_size(const TcOp *op);
// The functions that have bodies.
TcOpList tc_functions_in(TcArena *arena, const TcOp *module);
// Launches do not count.
bool tc_is_called(TcArena *arena, const TcOp *function);
TcValue *tc_build_thread_id(const TcBuilder *builder);

bool tc_is_atomic(const TcOp *op);
// An assertion or an assumption, which every thread may run.
bool tc_is_check(const TcOp *op);

// A buffer that stands for a tile, before allocate-shared-memory has placed it.
bool tc_is_scratch_allocation(const TcOp *op);
// The same afterwards.
bool tc_is_shared_view(const TcOp *op);
// Of a tile or a memref.
int64_t tc_byte_count(const TcType *type);
// A new scratch buffer for the type, with that axis contiguous. Rows are padded, so that they start in different banks.
TcTileAccess tc_build_padded_scratch(const TcBuilder *builder, const TcType *type, int contiguous_axis);
