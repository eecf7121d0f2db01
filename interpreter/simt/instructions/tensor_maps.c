// tensormap: a kernel fills one in in shared memory, and copies it to global memory.
#include <stddef.h>

#include "interpreter/simt/instructions/async.h"

enum { PIECE = 16 };

static TcFreshMap *find_fresh_map(const TcBlockState *block, uint64_t address) {
  for (int i = 0; i < block->fresh_maps.count; i++) {
    if (block->fresh_maps.items[i].address == address) return &block->fresh_maps.items[i];
  }
  return NULL;
}

static void note_written(TcWarp *warp, int lane, uint64_t address) {
  TcBlockState *block = warp->block;
  TcFreshMap fresh = {address, warp->position, .thread = tc_thread_of(warp, lane)};
  TcFreshMap *known = find_fresh_map(block, address);
  if (known) {
    *known = fresh;
  } else {
    TC_PUSH(&block->arena, &block->fresh_maps, fresh);
  }
}

static TcProgress run_replaced(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  TC_EACH_LANE (lane, lanes) note_written(warp, lane, warp->registers[instruction->sources.items[0]][lane].bits);
  return TC_DONE;
}

static TcProgress run_fence(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  TcRegister addresses = instruction->sources.items[0];
  if (!tc_require_lanes(warp, addresses, lanes, "address")) return TC_FAILED;
  TC_EACH_LANE (lane, lanes) {
    TcFreshMap *map = find_fresh_map(warp->block, warp->registers[addresses][lane].bits);
    if (!map || map->fence_times[warp->number]) continue;
    map->fence_times[warp->number] = warp->block->now;
    map->fence_lanes[warp->number] = lane;
  }
  return TC_DONE;
}

void tc_add_map_fence(TcCodeBuilder *builder, TcRegister address) {
  tc_add_instruction(builder, (TcInstruction){run_fence, .sources = TC_REGISTERS(address)});
}

bool tc_require_fenced_map(TcWarp *warp, int lane, uint64_t address) {
  const TcBlockState *block = warp->block;
  const TcFreshMap *map = find_fresh_map(block, address);
  if (!map || map->fence_times[warp->number]) return true;
  for (int other = 0; other < block->warp_count; other++) {
    uint32_t time = map->fence_times[other];
    int thread = other * TC_WARP_SIZE + map->fence_lanes[other];
    if (time && time <= tc_known_time(warp, lane, thread)) return true;
  }
  tc_undefined(warp->exec, TC_FINDING_RACE, -1,
               "uses a tensor map that its block wrote, and no fence.proxy.tensormap stands between the two");
  tc_in_lane(warp, lane);
  return tc_relate_finding(warp->exec, "races with", tc_thread_site(warp, map->position, map->thread));
}

static TcProgress run_copy(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  int64_t target = 0;
  int64_t source = 0;
  TcProgress progress = tc_gather_warp(warp, lanes);
  if (progress != TC_DONE) return progress;
  if (!tc_read_uniform(warp, instruction->sources.items[0], lanes, "address", &target) ||
      !tc_read_uniform(warp, instruction->sources.items[1], lanes, "address", &source))
    return TC_FAILED;
  tc_order_lanes(warp, lanes);
  TcWarpAccess access;
  tc_begin_access(&access, TC_ACCESS_READ, (1U << TC_TENSOR_MAP_BYTES / PIECE) - 1, PIECE);
  access.agents = lanes;
  TC_EACH_LANE (lane, access.lanes) access.addresses[lane] = (uint64_t)source + (uint64_t)lane * PIECE;
  if (!tc_access_memory(warp, &access)) return TC_FAILED;
  access.kind = TC_ACCESS_WRITE;
  TC_EACH_LANE (lane, access.lanes) access.addresses[lane] = (uint64_t)target + (uint64_t)lane * PIECE;
  if (!tc_access_memory(warp, &access)) return TC_FAILED;
  tc_order_lanes(warp, lanes);
  note_written(warp, 0, (uint64_t)target);
  return TC_DONE;
}

static void decode_replacement(TcPtxDecoder *decoder) {
  static const struct {
    size_t offset;
    int size;
    int count; // Of an array.
  } fields[] = {
      {offsetof(TcTensorMap, address), 8, 0},
      {offsetof(TcTensorMap, strides), 8, TC_TENSOR_MAP_RANK - 1},
      {offsetof(TcTensorMap, sizes), 4, TC_TENSOR_MAP_RANK},
      {offsetof(TcTensorMap, box), 4, TC_TENSOR_MAP_RANK},
      {offsetof(TcTensorMap, steps), 4, TC_TENSOR_MAP_RANK},
      {offsetof(TcTensorMap, last_axis), 4, 0},
      {offsetof(TcTensorMap, element), 4, 0},
      {offsetof(TcTensorMap, interleaving), 4, 0},
      {offsetof(TcTensorMap, swizzle), 4, 0},
      {offsetof(TcTensorMap, pads_with_nan), 4, 0},
  };
  TcPtxSuffixes *suffixes = decoder->suffixes;
  int field = tc_ptx_take_one_of(suffixes, "global_address global_stride global_dim box_dim element_stride rank "
                                           "elemtype interleave_layout swizzle_mode fill_mode");
  bool is_array = field >= 0 && fields[field].count > 0;
  int64_t axis = is_array ? tc_ptx_immediate(decoder, 1) : 0;
  if (field < 0 || !tc_ptx_take(suffixes, "tile") || !tc_ptx_take(suffixes, "b1024") || axis < 0 ||
      (is_array && axis >= fields[field].count)) {
    tc_ptx_refuse(decoder);
    return;
  }
  int size = fields[field].size;
  TcAddressSpace space = tc_ptx_take_space(suffixes);
  TcPtxAddress address = tc_ptx_address(decoder, 0, space);
  TcAccessPlan plan = {address.space, address.offset + (int64_t)fields[field].offset + axis * size, size,
                       .alignment = size};
  if (tc_ptx_type(decoder).scalar.width != size * 8) tc_ptx_refuse(decoder);
  tc_add_store(decoder->builder, plan, address.base, TC_REGISTERS(tc_ptx_source(decoder, 1 + is_array, size * 8)));
  if (space == TC_SPACE_SHARED) return;
  TcRegisters map = TC_REGISTERS(tc_ptx_generic_address(decoder, 0, space));
  tc_add_instruction(decoder->builder, (TcInstruction){run_replaced, .sources = map});
}

bool tc_decode_tensor_map(TcPtxDecoder *decoder) {
  if (!tc_ptx_is(decoder, "tensormap")) return false;
  if (tc_ptx_take(decoder->suffixes, "replace")) {
    decode_replacement(decoder);
  } else if (tc_ptx_take(decoder->suffixes, "cp_fenceproxy") && tc_ptx_immediate(decoder, 2) == TC_TENSOR_MAP_BYTES) {
    decoder->suffixes->count = 0;
    TcRegisters addresses = TC_REGISTERS(tc_ptx_generic_address(decoder, 0, TC_SPACE_GLOBAL),
                                         tc_ptx_generic_address(decoder, 1, TC_SPACE_SHARED));
    tc_add_instruction(decoder->builder, (TcInstruction){run_copy, .sources = addresses});
  } else {
    tc_ptx_refuse(decoder);
  }
  return true;
}
