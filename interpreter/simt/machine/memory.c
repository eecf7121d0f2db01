#include "interpreter/simt/machine/memory.h"

#include <inttypes.h>
#include <stdlib.h>

void tc_begin_access(TcWarpAccess *access, TcAccessKind kind, TcLaneMask lanes, int size) {
  memset(access, 0, offsetof(TcWarpAccess, addresses));
  access->kind = kind;
  access->lanes = lanes;
  access->size = access->alignment = size;
  access->undefined_lanes = 0;
}

// Such an address may have come through a register of 32 bits, or one of 64.
uint64_t tc_generic_address(TcAddressSpace space, uint64_t address) {
  return tc_window_of(space) ? tc_window_of(space) | (uint32_t)address : address;
}

bool tc_set_addresses(TcWarp *warp, TcWarpAccess *access, TcAddressSpace space, TcRegister base, int64_t offset) {
  uint64_t window = tc_window_of(space);
  uint64_t kept = window ? UINT32_MAX : UINT64_MAX;
  const TcLane *bases = warp->registers[base];
  for (int lane = 0; lane < TC_WARP_SIZE; lane++)
    access->addresses[lane] = window | ((bases[lane].bits + (uint64_t)offset) & kept);
  return tc_require_lanes(warp, base, access->lanes, "address");
}

// Memory on the chip

void tc_reset_chip_memory(TcChipMemory *memory, int64_t size) {
  if (!memory->bytes || memory->size != size) {
    tc_free_chip_memory(memory);
    *memory = (TcChipMemory){tc_allocate((size_t)size + 1), tc_allocate((size_t)size + 1), .size = size};
  }
  memset(memory->bytes, 0, (size_t)size);
  memset(memory->undefined, UINT8_MAX, (size_t)size);
  if (memory->poison) memset(memory->poison, 0, (size_t)size * sizeof(TcPoison));
}

void tc_free_chip_memory(TcChipMemory *memory) {
  free(memory->bytes);
  free(memory->undefined);
  free(memory->poison);
}

// The usual sizes need no call.
static inline void copy_bytes(uint8_t *to, const uint8_t *from, int size) {
  switch (size) {
  case 4: memcpy(to, from, 4); break;
  case 8: memcpy(to, from, 8); break;
  case 16: memcpy(to, from, 16); break;
  default: memcpy(to, from, (size_t)size);
  }
}

static const uint8_t no_bits[TC_WIDEST_ACCESS];

static inline bool has_bits(const uint8_t *bytes, int size) {
  switch (size) {
  case 4: return memcmp(bytes, no_bits, 4) != 0;
  case 8: return memcmp(bytes, no_bits, 8) != 0;
  case 16: return memcmp(bytes, no_bits, 16) != 0;
  default: return memcmp(bytes, no_bits, (size_t)size) != 0;
  }
}

void tc_write_chip_memory(TcChipMemory *memory, int64_t offset, int size, const uint8_t *bytes,
                          const uint8_t *undefined, TcPoison poison) {
  copy_bytes(memory->bytes + offset, bytes, size);
  copy_bytes(memory->undefined + offset, undefined ? undefined : no_bits, size);
  if (!undefined) return;
  if (!memory->poison) memory->poison = tc_allocate((size_t)memory->size * sizeof(TcPoison));
  for (int i = 0; i < size; i++) memory->poison[offset + i] = poison;
}

static void read_chip_memory(const TcWarp *warp, const TcChipMemory *memory, int64_t offset, TcWarpAccess *access,
                             int lane) {
  int size = access->size;
  copy_bytes(&access->bytes[(size_t)lane * size], memory->bytes + offset, size);
  if (!has_bits(memory->undefined + offset, size)) return;
  memcpy(&access->undefined[(size_t)lane * size], memory->undefined + offset, (size_t)size);
  access->undefined_lanes |= UINT32_C(1) << lane;
  access->poison[lane] = tc_poison(warp->block->step.op, TC_POISON_UNINITIALISED);
  for (int i = 0; memory->poison && i < size; i++) {
    if (memory->undefined[offset + i])
      access->poison[lane] = tc_worse_poison(access->poison[lane], memory->poison[offset + i]);
  }
}

static bool is_in_shared_variable(const TcBlockState *block, int64_t offset, int size) {
  const TcKernel *kernel = block->kernel;
  if (kernel->dynamic_shared_start && offset >= kernel->dynamic_shared_start)
    return offset + size <= block->shared.size;
  for (int i = 0; i < kernel->shared_variables.count; i++) {
    TcExtent variable = kernel->shared_variables.items[i];
    if (offset >= variable.start && offset + size <= variable.start + variable.size) return true;
  }
  return false;
}

static bool report_outside(TcWarp *warp, const TcWarpAccess *access, int lane, TcAddressSpace space) {
  const TcBlockState *block = warp->block;
  const TcKernel *kernel = block->kernel;
  int64_t offset = (int32_t)access->addresses[lane];
  const char *verb = tc_access_verb(access->kind);
  if (space == TC_SPACE_SHARED) {
    // Among several variables, the nearest is meant.
    TcExtent nearest = {kernel->dynamic_shared_start, block->shared.size - kernel->dynamic_shared_start};
    for (int i = 0; i < kernel->shared_variables.count; i++) {
      TcExtent variable = kernel->shared_variables.items[i];
      bool is_nearer = llabs(offset - variable.start - variable.size / 2) - variable.size / 2 <
                       llabs(offset - nearest.start - nearest.size / 2) - nearest.size / 2;
      if (nearest.start == 0 || is_nearer) nearest = variable;
    }
    tc_undefined(warp->exec, TC_FINDING_OUT_OF_BOUNDS, -1, "%s byte %" PRId64 " of shared memory that has %" PRId64,
                 verb, offset - nearest.start, nearest.size);
  } else {
    tc_undefined(warp->exec, TC_FINDING_OUT_OF_BOUNDS, -1, "%s byte %" PRId64 " of %s, which is outside it", verb,
                 offset, space == TC_SPACE_LOCAL ? "local memory" : "the kernel's parameters");
  }
  return tc_in_lane(warp, lane);
}

static void enqueue(TcWarp *warp, const TcWarpAccess *access, const TcMemoryUse *use) {
  TcTransfer transfer = {use->address,
                         use->size,
                         use->kind == TC_ACCESS_WRITE,
                         use->lanes,
                         access->groups ? access->groups[tc_next_lane(use->lanes, 0)] : 0,
                         use->serial,
                         .position = warp->position};
  TcTransfer *last = access->queue->count > 0 ? &access->queue->items[access->queue->count - 1] : NULL;
  if (last && last->serial == transfer.serial && last->lanes == transfer.lanes && last->is_write == transfer.is_write &&
      last->address + (uint64_t)last->size == transfer.address && last->size % 16 == 0) {
    last->size += transfer.size;
  } else {
    TC_PUSH(NULL, access->queue, transfer);
  }
}

bool tc_record_lanes(TcWarp *warp, TcWarpAccess *access, int lane, int count, TcLaneMask readers,
                     const uint8_t *old_bytes) {
  size_t size = (size_t)access->size;
  for (int end = lane + count; lane < end; lane++, old_bytes += size) {
    TcMemoryUse use = {
        .kind = access->kind,
        .lanes = access->agents ? access->agents : readers | UINT32_C(1) << lane,
        .address = access->addresses[lane],
        .size = access->size,
        .old_bytes = old_bytes,
        .new_bytes = &access->bytes[lane * size],
        .serial = access->queue && access->kind != TC_ACCESS_ATOMIC_WRITE ? warp->block->serial : 0,
        .is_in_async_proxy = access->is_in_async_proxy,
    };
    if (!tc_record_use(warp, &use)) return false;
    if (access->queue) enqueue(warp, access, &use);
    if (!use.poison) continue;
    memset(&access->undefined[lane * size], UINT8_MAX, size);
    access->undefined_lanes |= UINT32_C(1) << lane;
    access->poison[lane] = use.poison;
  }
  return true;
}

// `lanes` have one address. Only reads come several at a time.
static bool access_chip(TcWarp *warp, TcWarpAccess *access, TcLaneMask lanes, TcAddressSpace space) {
  TcBlockState *block = warp->block;
  int first = tc_next_lane(lanes, 0);
  int64_t offset = (uint32_t)access->addresses[first];
  bool writes = access->kind >= TC_ACCESS_ATOMIC_WRITE;
  TcChipMemory *memory = space == TC_SPACE_SHARED  ? &block->shared
                         : space == TC_SPACE_LOCAL ? &block->local
                                                   : &block->parameters;
  int64_t size = space == TC_SPACE_LOCAL ? block->kernel->local_bytes : memory->size;
  bool is_inside =
      space == TC_SPACE_SHARED ? is_in_shared_variable(block, offset, access->size) : offset + access->size <= size;
  if (!is_inside) return report_outside(warp, access, first, space);
  if (writes && space == TC_SPACE_PARAMETER)
    return tc_undefined(warp->exec, TC_FINDING_READ_ONLY, -1, "writes to a kernel's parameter") ||
           tc_in_lane(warp, first);
  if (space == TC_SPACE_SHARED && !tc_record_lanes(warp, access, first, 1, lanes, memory->bytes + offset)) return false;

  TC_EACH_LANE (lane, lanes) {
    int64_t own = space == TC_SPACE_LOCAL ? offset + tc_thread_of(warp, lane) * size : offset;
    size_t start = (size_t)lane * (size_t)access->size;
    if (!writes) {
      read_chip_memory(warp, memory, own, access, lane);
      continue;
    }
    if (access->kind == TC_ACCESS_ATOMIC_WRITE)
      access->has_changed_memory |= memcmp(memory->bytes + own, &access->bytes[start], (size_t)access->size) != 0;
    bool is_undefined = access->undefined_lanes >> lane & 1;
    tc_write_chip_memory(memory, own, access->size, &access->bytes[start],
                         is_undefined ? &access->undefined[start] : NULL, is_undefined ? access->poison[lane] : 0);
  }
  return true;
}

static TcAddressSpace space_of(uint64_t address) {
  uint64_t window = address & ~(uint64_t)UINT32_MAX;
  if (window == tc_window_of(TC_SPACE_SHARED)) return TC_SPACE_SHARED;
  if (window == tc_window_of(TC_SPACE_LOCAL)) return TC_SPACE_LOCAL;
  return window == tc_window_of(TC_SPACE_PARAMETER) ? TC_SPACE_PARAMETER : TC_SPACE_GLOBAL;
}

// How many lanes from this one on are on, and have addresses that are `step` apart.
static int run_length(const TcWarpAccess *access, int lane, uint64_t step) {
  int end = lane + 1;
  while (end < TC_WARP_SIZE && (access->lanes >> end & 1) &&
         access->addresses[end] == access->addresses[end - 1] + step)
    end++;
  return end - lane;
}

bool tc_access_memory(TcWarp *warp, TcWarpAccess *access) {
  bool writes = access->kind >= TC_ACCESS_ATOMIC_WRITE;
  if (!writes) access->undefined_lanes = 0;
  for (int lane = tc_next_lane(access->lanes, 0), count = 0; lane < TC_WARP_SIZE;
       lane = tc_next_lane(access->lanes, lane + count)) {
    uint64_t address = access->addresses[lane];
    TcAddressSpace space = space_of(address);
    if (address & (uint64_t)(access->alignment - 1)) {
      tc_undefined(warp->exec, TC_FINDING_MISALIGNED, -1, "%s %d bytes at an address that is %d past a multiple of %d",
                   tc_access_verb(access->kind), access->size, (int)(address % (uint64_t)access->alignment),
                   access->alignment);
      return tc_in_lane(warp, lane);
    }
    if (space == TC_SPACE_GLOBAL) {
      count = access->size % access->alignment == 0 ? run_length(access, lane, (uint64_t)access->size) : 1;
      if (!tc_access_global(warp, access, lane, count)) return false;
    } else {
      count = writes ? 1 : run_length(access, lane, 0);
      if (!access_chip(warp, access, (TcLaneMask)(((UINT64_C(1) << count) - 1) << lane), space)) return false;
    }
  }
  return true;
}

bool tc_require_bytes(TcWarp *warp, const TcWarpAccess *access, const char *role) {
  if (!access->undefined_lanes) return true;
  int lane = tc_next_lane(access->undefined_lanes, 0);
  return tc_poison_used(warp->exec, access->poison[lane], -1, role) ||
         tc_in_lane(warp, access->agents ? tc_next_lane(access->agents, 0) : lane);
}
