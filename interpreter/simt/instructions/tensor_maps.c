// tensormap: a kernel fills one in in shared memory, and copies it to global memory.
#include <stddef.h>

#include "interpreter/simt/instructions/async.h"

enum { PIECE = 16 };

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
  TcPtxAddress address = tc_ptx_address(decoder, 0, tc_ptx_take_space(suffixes));
  TcAccessPlan plan = {address.space, address.offset + (int64_t)fields[field].offset + axis * size, size,
                       .alignment = size};
  if (tc_ptx_type(decoder).scalar.width != size * 8) tc_ptx_refuse(decoder);
  tc_add_store(decoder->builder, plan, address.base, TC_REGISTERS(tc_ptx_source(decoder, 1 + is_array, size * 8)));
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
