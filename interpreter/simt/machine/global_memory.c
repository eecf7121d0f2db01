// Global memory is the interpreter's buffers, which check bounds, poison, and races between blocks.
#include <stdlib.h>

#include "interpreter/simt/machine/memory.h"
#include "interpreter/simt/machine/releases.h"

// The buffer's own elements, so that messages count those, and its poison is kept for each.
static TcScalarType unit_of(const TcWarp *warp, const TcWarpAccess *access, const TcBuffer *buffer, int64_t offset) {
  int size =
      buffer->argument >= 0 ? tc_scalar_size(tc_launch_of(warp->exec)->arguments.items[buffer->argument].element) : 4;
  if (buffer->argument < 0 && (access->undefined_lanes || buffer->checks->poison)) size = 1;
  while (access->size % size != 0 || offset % size != 0) size /= 2;
  return (TcScalarType){.width = size * 8};
}

static bool access_elements(TcWarp *warp, TcWarpAccess *access, int lane, TcBuffer *buffer, int64_t offset) {
  bool is_atomic = access->kind == TC_ACCESS_ATOMIC_READ || access->kind == TC_ACCESS_ATOMIC_WRITE;
  TcAccess how = {unit_of(warp, access, buffer, offset), is_atomic};
  int size = tc_scalar_size(how.element);
  TcLane lanes[TC_WIDEST_ACCESS];
  TcData data = {lanes, .count = access->size / size, .rank = 1};
  bool ok = true;
  if (access->kind >= TC_ACCESS_ATOMIC_WRITE) {
    for (int i = 0; i < data.count; i++) {
      TcBits bits = tc_get_element(access, lane, i * size, size);
      lanes[i].integer = bits.value;
      tc_data_set_poison(&data, i, bits.poison);
    }
    ok = tc_store(warp->exec, how, buffer, offset, &data, 0, data.count);
  } else {
    bool races = access->undefined_lanes >> lane & 1;
    ok = tc_load(warp->exec, how, buffer, offset, &data, 0, data.count);
    for (int i = 0; ok && i < data.count; i++) {
      TcPoison poison = races ? access->poison[lane] : tc_lane_poison(&data, i);
      tc_put_element(access, lane, i * size, size, (TcBits){lanes[i].integer, poison ? UINT64_MAX : 0, poison});
    }
  }
  free(data.poison);
  return ok;
}

static bool access_one_lane(TcWarp *warp, TcWarpAccess *access, int lane) {
  int agent = access->agents ? tc_next_lane(access->agents, 0) : lane;
  TcBuffer *buffer = tc_buffer_at(warp->exec, access->addresses[lane]);
  if (!buffer) {
    tc_undefined(warp->exec, TC_FINDING_OUT_OF_BOUNDS, -1, "uses an address that is far from every buffer");
    return tc_in_lane(warp, agent);
  }
  int64_t offset = (int64_t)(access->addresses[lane] - buffer->address);
  if (buffer->bytes && offset >= 0 && offset <= buffer->size - access->size) {
    if (!tc_record_lanes(warp, access, lane, 1, 0, buffer->bytes + offset)) return false;
    if (access->kind >= TC_ACCESS_ATOMIC_WRITE)
      access->has_changed_memory |=
          memcmp(buffer->bytes + offset, &access->bytes[(size_t)lane * access->size], (size_t)access->size) != 0;
  }
  tc_stand_for_thread(warp, agent);
  if (access->queue && warp->block->grid_agents) warp->exec->actor->program->epoch = TC_EPOCH_IN_FLIGHT;
  return access_elements(warp, access, lane, buffer, offset) || tc_in_lane(warp, agent);
}

void tc_land_for_grid(TcWarp *warp, const TcTransfer *transfer) {
  if (!warp->block->grid_agents) return;
  const TcBuffer *buffer = tc_buffer_at(warp->exec, transfer->address);
  int64_t start = (int64_t)(transfer->address - buffer->address);
  tc_stand_for_thread(warp, tc_next_lane(transfer->lanes, 0));
  tc_land_writes(warp->exec, buffer, (TcByteRange){start, start + transfer->size});
}

bool tc_access_global(TcWarp *warp, TcWarpAccess *access, int lane, int count) {
  TcBuffer *buffer = tc_buffer_at(warp->exec, access->addresses[lane]);
  int64_t offset = buffer ? (int64_t)(access->addresses[lane] - buffer->address) : 0;
  size_t size = (size_t)count * (size_t)access->size;
  bool is_store = access->kind == TC_ACCESS_WRITE;
  bool is_plain = access->kind == TC_ACCESS_READ || (is_store && !access->undefined_lanes);
  uint8_t *bytes = buffer && is_plain ? tc_plain_bytes(warp->exec, buffer, offset, (int64_t)size, is_store) : NULL;
  if (!bytes) {
    for (int i = 0; i < count; i++) {
      if (!access_one_lane(warp, access, lane + i)) return false;
    }
    return true;
  }
  if (!tc_record_lanes(warp, access, lane, count, 0, bytes)) return false;
  uint8_t *own = &access->bytes[(size_t)lane * access->size];
  memcpy(is_store ? bytes : own, is_store ? own : bytes, size);
  return true;
}
