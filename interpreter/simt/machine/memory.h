// A warp's accesses to memory of any space, with their checks.
#pragma once

#include "interpreter/simt/machine/history.h"

enum { TC_WIDEST_ACCESS = 32 };

// Each lane has an address, and `size` bytes of `bytes`, which the lanes fill in order.
typedef struct TcWarpAccess {
  TcAccessKind kind;
  TcLaneMask lanes;
  int size;
  int alignment;
  TcLaneMask agents;      // If not 0, these lanes together make each of the accesses.
  TcTransfers *queue;     // If not NULL, the accesses stay in flight, and go there
  const uint32_t *groups; // with the number that this has for their lane. It may be NULL.
  bool is_in_async_proxy;
  bool has_changed_memory; // Set by a store.

  uint64_t addresses[TC_WARP_SIZE]; // Generic.
  uint8_t bytes[TC_WARP_SIZE * TC_WIDEST_ACCESS];
  TcLaneMask undefined_lanes; // Only these have entries in the next two.
  uint8_t undefined[TC_WARP_SIZE * TC_WIDEST_ACCESS];
  TcPoison poison[TC_WARP_SIZE];
} TcWarpAccess;

// Sets the fields before the addresses, to a plain access that is aligned to its size.
void tc_begin_access(TcWarpAccess *access, TcAccessKind kind, TcLaneMask lanes, int size);
uint64_t tc_generic_address(TcAddressSpace space, uint64_t address);
// The addresses of the access's lanes, from a register. False after a finding, as for those below.
bool tc_set_addresses(TcWarp *warp, TcWarpAccess *access, TcAddressSpace space, TcRegister base, int64_t offset);
// Reads or writes, as its kind says.
bool tc_access_memory(TcWarp *warp, TcWarpAccess *access);
// Finds a lane that has read undefined bits, in a value that steers the run.
bool tc_require_bytes(TcWarp *warp, const TcWarpAccess *access, const char *role);

// elements.c. Between registers and the elements of `size` bytes that each lane has.
void tc_unpack_lanes(TcWarp *warp, const TcWarpAccess *access, int size, TcRegisters targets);
void tc_pack_lanes(const TcWarp *warp, TcWarpAccess *access, int size, TcRegisters sources);
// The same for one element, at a byte of a lane.
TcBits tc_get_element(const TcWarpAccess *access, int lane, int byte, int size);
void tc_put_element(TcWarpAccess *access, int lane, int byte, int size, TcBits bits);

void tc_reset_chip_memory(TcChipMemory *memory, int64_t size);
void tc_free_chip_memory(TcChipMemory *memory);
// `undefined` is NULL if all bits are defined.
void tc_write_chip_memory(TcChipMemory *memory, int64_t offset, int size, const uint8_t *bytes,
                          const uint8_t *undefined, TcPoison poison);

// global_memory.c. `count` lanes from `lane` on, whose addresses follow one another.
bool tc_access_global(TcWarp *warp, TcWarpAccess *access, int lane, int count);
// An asynchronous write has been waited for, so a release may now hand it to other blocks.
void tc_land_for_grid(TcWarp *warp, const TcTransfer *transfer);
// The check for races among the block's threads, for the same lanes. `readers` are more lanes that read the same.
bool tc_record_lanes(TcWarp *warp, TcWarpAccess *access, int lane, int count, TcLaneMask readers,
                     const uint8_t *old_bytes);
