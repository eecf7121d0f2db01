// Races among the threads of a block. Each access is held against the last write of its bytes, and the accesses since.
#pragma once

#include "interpreter/simt/machine/warp.h"

// Neighbouring bytes of shared or global memory.
typedef struct TcMemoryUse {
  TcAccessKind kind;
  TcLaneMask lanes; // Each of them makes the whole access.
  uint64_t address; // Generic.
  int size;
  const uint8_t *old_bytes;
  uint8_t *new_bytes; // Of a write. Where another thread's copy is to win, these become the old ones.
  uint32_t serial;    // Not 0 if the access lasts until it is landed.
  bool is_in_async_proxy;
  TcPoison poison; // Set for a load from global memory that races. The race is reported if its value is used.
} TcMemoryUse;

// False after a finding.
bool tc_record_use(TcWarp *warp, TcMemoryUse *use);
// An asynchronous access ends, as if the agent made it now. That is a thread of the warp, or else an mbarrier.
void tc_land(TcWarp *warp, const TcTransfer *transfer, int agent);

void tc_start_history(TcBlockState *block);
// After tc_order_block, drops what can no longer race.
void tc_trim_history(TcBlockState *block);
void tc_free_history(TcBlockState *block);
