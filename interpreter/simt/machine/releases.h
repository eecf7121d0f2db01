// What atomic accesses and fences order, within a block and between blocks.
#pragma once

#include "interpreter/simt/machine/warp.h"

typedef struct TcOrdering {
  bool acquires;
  bool releases;
  bool is_block_scoped; // It means nothing to other blocks.
} TcOrdering;

// After a lane's atomic read of a generic address. One that does not acquire leaves that to a later fence.
void tc_acquire_at(TcWarp *warp, int lane, uint64_t address, TcOrdering ordering);
// After its atomic write. One that does not release hands on only what came before a fence. False after a finding.
bool tc_release_at(TcWarp *warp, int lane, uint64_t address, TcOrdering ordering);
void tc_fence(TcWarp *warp, TcLaneMask lanes, TcOrdering ordering);

// Tells the check between blocks which thread makes the next access to global memory.
void tc_stand_for_thread(TcWarp *warp, int lane);

// Before tc_order_block.
void tc_settle_releases(TcBlockState *block);
void tc_free_releases(TcBlockState *block);
