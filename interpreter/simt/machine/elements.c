// Between registers and the bytes of an access.
#include "interpreter/simt/machine/memory.h"

static int64_t read_integer(const uint8_t *bytes, int size) {
  uint64_t bits = 0;
  memcpy(&bits, bytes, (size_t)size);
  return tc_int_canonical(size * 8, bits);
}

TcBits tc_get_element(const TcWarpAccess *access, int lane, int byte, int size) {
  int start = lane * access->size + byte;
  TcBits bits = {.value = read_integer(&access->bytes[start], size)};
  if (access->undefined_lanes >> lane & 1) bits.undefined = (uint64_t)read_integer(&access->undefined[start], size);
  if (bits.undefined) bits.poison = access->poison[lane];
  return bits;
}

void tc_put_element(TcWarpAccess *access, int lane, int byte, int size, TcBits bits) {
  int start = lane * access->size;
  memcpy(&access->bytes[start + byte], &bits.value, (size_t)size);
  if (!(access->undefined_lanes >> lane & 1)) {
    if (!tc_int_canonical(size * 8, bits.undefined)) return;
    access->undefined_lanes |= UINT32_C(1) << lane;
    access->poison[lane] = 0;
    memset(&access->undefined[start], 0, (size_t)access->size);
  }
  memcpy(&access->undefined[start + byte], &bits.undefined, (size_t)size);
  access->poison[lane] = tc_worse_poison(access->poison[lane], bits.poison);
}

// With a size that is known here, each lane takes one load or store.
static inline void unpack_all(TcLane *values, const uint8_t *bytes, size_t stride, int size) {
  for (size_t lane = 0; lane < TC_WARP_SIZE; lane++) values[lane].integer = read_integer(bytes + lane * stride, size);
}

static inline void pack_all(uint8_t *bytes, const TcLane *values, size_t stride, size_t size) {
  for (size_t lane = 0; lane < TC_WARP_SIZE; lane++) memcpy(bytes + lane * stride, &values[lane], size);
}

void tc_unpack_lanes(TcWarp *warp, const TcWarpAccess *access, int size, TcRegisters targets) {
  size_t stride = (size_t)access->size;
  for (int i = 0; i < targets.count; i++) {
    const uint8_t *bytes = &access->bytes[(size_t)i * size];
    TcWarpLanes values;
    switch (size) {
    case 1: unpack_all(values, bytes, stride, 1); break;
    case 2: unpack_all(values, bytes, stride, 2); break;
    case 4: unpack_all(values, bytes, stride, 4); break;
    default: unpack_all(values, bytes, stride, 8);
    }
    tc_write_register(warp, targets.items[i], access->lanes, values);
    TC_EACH_LANE (lane, access->undefined_lanes)
      tc_write_lane(warp, targets.items[i], lane, tc_get_element(access, lane, i * size, size));
  }
}

void tc_pack_lanes(const TcWarp *warp, TcWarpAccess *access, int size, TcRegisters sources) {
  size_t stride = (size_t)access->size;
  for (int i = 0; i < sources.count; i++) {
    uint8_t *bytes = &access->bytes[(size_t)i * size];
    const TcLane *values = warp->registers[sources.items[i]];
    switch (size) {
    case 1: pack_all(bytes, values, stride, 1); break;
    case 2: pack_all(bytes, values, stride, 2); break;
    case 4: pack_all(bytes, values, stride, 4); break;
    default: pack_all(bytes, values, stride, 8);
    }
    if (tc_is_plain(warp, sources.items[i], access->lanes)) continue;
    TC_EACH_LANE (lane, access->lanes)
      tc_put_element(access, lane, i * size, size, tc_read_lane(warp, sources.items[i], lane));
  }
}
