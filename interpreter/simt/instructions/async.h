// What the asynchronous instructions share. Each does its work at once, and its bytes stay in flight until a wait.
#pragma once

#include "interpreter/simt/instructions/accesses.h"
#include "interpreter/simt/machine/memory.h"

// async_copies.c
// Sets the access to join the open group of a queue.
void tc_join_group(TcWarp *warp, TcWarpAccess *access, TcQueue queue);
void tc_add_commit(TcCodeBuilder *builder, TcQueue queue);
// Until at most `left` groups are in flight.
void tc_add_group_wait(TcCodeBuilder *builder, TcQueue queue, int64_t left);

// mbarriers.c. NULL after a finding: there is none at the generic address.
TcMbarrier *tc_find_mbarrier(TcWarp *warp, TcLaneMask lanes, uint64_t address);
// So many bytes have arrived.
void tc_complete_bytes(TcWarp *warp, TcMbarrier *barrier, int64_t bytes);
// The lanes' copies so far land with the barrier's phase. With `counts`, each lane arrives too.
void tc_add_copy_arrival(TcCodeBuilder *builder, TcRegister address, bool counts);

// tensor_maps.c
void tc_add_map_fence(TcCodeBuilder *builder, TcRegister address);
// False after a finding: the block wrote the map, and no fence that the lane follows has acquired it.
bool tc_require_fenced_map(TcWarp *warp, int lane, uint64_t address);

// Where a byte of a tile lies in shared memory. `width` is that of the swizzle in bytes, or 16 for none.
static inline uint64_t tc_swizzle(uint64_t address, int width) {
  return address ^ (address >> 7 & (uint64_t)(width / 16 - 1)) << 4;
}
