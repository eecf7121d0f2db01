// cp.async.bulk and cp.reduce.async.bulk: one thread moves a box of a tensor, or a run of bytes.
#include <math.h>

#include "interpreter/simt/instructions/async.h"
#include "interpreter/simt/instructions/atomics.h"

enum { CHUNK = 16, SHARED_ALIGNMENT = 128, LARGEST_BOX = 256 };
enum { SHARED, GLOBAL, BARRIER, COORDINATES }; // A copy of bytes has its size in place of the coordinates.

typedef struct Bulk {
  bool is_load;
  int rank;      // 0 for a run of bytes.
  int reduction; // Among TC_PTX_REDUCTIONS; -1 for none.
} Bulk;

typedef struct Box {
  TcWarp *warp;
  int lane;
  bool is_load;
  TcTensorMap map;
  TcPtxType element;
  int size; // Of an element.
  int64_t start[TC_TENSOR_MAP_RANK];
  uint64_t shared;
  TcMbarrier *barrier;
  TcArithmetic update;
} Box;

// Where a chunk of the box lies, and which of its bytes are inside the tensor.
typedef struct Chunk {
  uint64_t address;
  int first;
  int end;
} Chunk;

static int clamp(int64_t value) {
  return value < 0 ? 0 : value > CHUNK ? CHUNK : (int)value;
}

// Triton's sizes are signed, and nothing lies within a negative one.
static int64_t size_of(const TcTensorMap *map, uint32_t axis) {
  return (int32_t)map->sizes[axis];
}

static Chunk locate(const Box *box, int64_t byte) {
  const TcTensorMap *map = &box->map;
  int64_t row_bytes = (int64_t)map->box[0] * box->size;
  int64_t along = box->start[0] * box->size + byte % row_bytes;
  Chunk chunk = {map->address + (uint64_t)along, clamp(-along), clamp(size_of(map, 0) * box->size - along)};
  int64_t row = byte / row_bytes;
  for (uint32_t axis = 1; axis <= map->last_axis; row /= map->box[axis++]) {
    int64_t index = box->start[axis] + row % map->box[axis];
    if (index < 0 || index >= size_of(map, axis)) chunk.end = 0;
    chunk.address += (uint64_t)index * map->strides[axis - 1];
  }
  return chunk;
}

static void aim_at_global(const Box *box, TcWarpAccess *access, TcLaneMask lanes, TcAccessKind kind) {
  access->kind = kind;
  access->lanes = lanes;
  access->alignment = box->size;
  access->agents = UINT32_C(1) << box->lane;
  access->queue = NULL;
  if (kind >= TC_ACCESS_ATOMIC_WRITE) tc_join_group(box->warp, access, TC_BULK_WRITES);
}

static bool move_element(const Box *box, TcWarpAccess *tile, int lane, int byte, uint64_t address) {
  TcWarpAccess access;
  tc_begin_access(&access, TC_ACCESS_READ, 1, box->size);
  access.addresses[0] = address;
  if (box->is_load || box->update.op) {
    aim_at_global(box, &access, 1, box->is_load ? TC_ACCESS_READ : TC_ACCESS_ATOMIC_READ);
    if (!tc_access_memory(box->warp, &access)) return false;
  }
  if (box->is_load) {
    tc_put_element(tile, lane, byte, box->size, tc_get_element(&access, 0, 0, box->size));
    return true;
  }
  TcBits bits = tc_get_element(tile, lane, byte, box->size);
  if (box->update.op) bits = tc_combine(box->warp, &box->update, tc_get_element(&access, 0, 0, box->size), bits);
  tc_put_element(&access, 0, 0, box->size, bits);
  aim_at_global(box, &access, 1, box->update.op ? TC_ACCESS_ATOMIC_WRITE : TC_ACCESS_WRITE);
  return tc_access_memory(box->warp, &access);
}

// The lanes of `tile` stand for chunks.
static bool move_global_side(const Box *box, TcWarpAccess *tile, TcLaneMask lanes, int64_t first_byte) {
  Chunk chunks[TC_WARP_SIZE];
  TcLaneMask whole = 0;
  TC_EACH_LANE (lane, lanes) {
    chunks[lane] = locate(box, first_byte + (int64_t)lane * CHUNK);
    tile->addresses[lane] = chunks[lane].address;
    whole |= (TcLaneMask)(chunks[lane].end - chunks[lane].first == CHUNK && !box->update.op) << lane;
  }
  aim_at_global(box, tile, whole, box->is_load ? TC_ACCESS_READ : TC_ACCESS_WRITE);
  if (!tc_access_memory(box->warp, tile)) return false;
  const TcFloatFormat *format = box->map.pads_with_nan ? box->element.scalar.format : NULL;
  TcBits padding = {.value = format ? (int64_t)tc_float_encode(format, NAN) : 0};
  TC_EACH_LANE (lane, lanes & ~whole) {
    for (int byte = 0; byte < CHUNK; byte += box->size) {
      bool is_inside = byte >= chunks[lane].first && byte < chunks[lane].end;
      if (is_inside && !move_element(box, tile, lane, byte, chunks[lane].address + (uint64_t)byte)) return false;
      if (!is_inside && box->is_load) tc_put_element(tile, lane, byte, box->size, padding);
    }
  }
  return true;
}

static bool move_shared_side(const Box *box, TcWarpAccess *tile, TcLaneMask lanes, int64_t first_byte) {
  tile->kind = box->is_load ? TC_ACCESS_WRITE : TC_ACCESS_READ;
  tile->lanes = lanes;
  tile->agents = UINT32_C(1) << box->lane;
  tc_join_group(box->warp, tile, TC_BULK_READS);
  if (box->is_load) tile->queue = &box->barrier->in_flight;
  TC_EACH_LANE (lane, lanes)
    tile->addresses[lane] =
        tc_swizzle(box->shared + (uint64_t)(first_byte + (int64_t)lane * CHUNK), CHUNK << box->map.swizzle);
  return tc_access_memory(box->warp, tile);
}

static bool move_box(const Box *box) {
  int64_t bytes = box->size;
  for (uint32_t axis = 0; axis <= box->map.last_axis; axis++) bytes *= box->map.box[axis];
  box->warp->block->serial++;
  for (int64_t first = 0; first < bytes; first += (int64_t)CHUNK * TC_WARP_SIZE) {
    int64_t count = (bytes - first) / CHUNK;
    TcLaneMask lanes = count >= TC_WARP_SIZE ? TC_ALL_LANES : (UINT32_C(1) << count) - 1;
    TcWarpAccess tile;
    tc_begin_access(&tile, TC_ACCESS_READ, lanes, CHUNK);
    tile.is_in_async_proxy = true;
    if (!(box->is_load ? move_global_side : move_shared_side)(box, &tile, lanes, first) ||
        !(box->is_load ? move_shared_side : move_global_side)(box, &tile, lanes, first))
      return false;
  }
  box->warp->exec->steps_left -= bytes / CHUNK;
  if (box->is_load) tc_complete_bytes(box->warp, box->barrier, bytes);
  return true;
}

static bool refuse_map(const Box *box, const char *what) {
  tc_undefined(box->warp->exec, TC_FINDING_DESCRIPTOR, -1, "%s", what);
  return tc_in_lane(box->warp, box->lane);
}

static bool check_map(Box *box, int rank) {
  static const TcPtxType elements[] = {{{.width = 8}, false, 1},
                                       {{.width = 16}, false, 1},
                                       {{.width = 32}, false, 1},
                                       {{.width = 32}, true, 1},
                                       {{.width = 64}, false, 1},
                                       {{.width = 64}, true, 1},
                                       {{16, .format = &tc_f16}, false, 1},
                                       {{32, .format = &tc_f32}, false, 1},
                                       {{32, .format = &tc_f32}, false, 1},
                                       {{64, .format = &tc_f64}, false, 1},
                                       {{16, .format = &tc_bf16}, false, 1}};
  const TcTensorMap *map = &box->map;
  if ((int)map->last_axis != rank - 1) return refuse_map(box, "has a tensor map of another rank");
  bool is_plain = map->element < TC_COUNT(elements) && map->interleaving == 0 && map->swizzle <= 3;
  bool is_valid = map->address % CHUNK == 0;
  for (int axis = 0; axis < rank; axis++) {
    is_plain &= map->steps[axis] == 1;
    is_valid &=
        map->box[axis] >= 1 && map->box[axis] <= LARGEST_BOX && (axis == 0 || map->strides[axis - 1] % CHUNK == 0);
  }
  if (!is_valid)
    return refuse_map(
        box, "has a tensor map whose box is empty or too large, or whose base or stride is not a multiple of 16 bytes");
  if (!is_plain)
    return tc_unchecked(box->warp->exec,
                        "has a tensor map that converts, interleaves or skips elements, which is not supported");
  box->element = elements[map->element];
  box->size = tc_scalar_size(box->element.scalar);
  uint32_t row_bytes = map->box[0] * (uint32_t)box->size;
  if (row_bytes % CHUNK != 0 || (map->swizzle && row_bytes > (uint32_t)CHUNK << map->swizzle))
    return refuse_map(box, "has a box whose rows are not a multiple of 16 bytes, or are wider than its swizzle");
  if (map->swizzle && row_bytes < (uint32_t)CHUNK << map->swizzle)
    return tc_unchecked(box->warp->exec, "has a box that is narrower than its swizzle, which is not supported");
  return box->shared % SHARED_ALIGNMENT == 0 ||
         refuse_map(box, "has a box in shared memory that is not aligned to 128 bytes");
}

static bool read_map(Box *box, uint64_t address, int rank) {
  TcWarpAccess access;
  tc_begin_access(&access, TC_ACCESS_READ, (1U << TC_TENSOR_MAP_BYTES / CHUNK) - 1, CHUNK);
  access.agents = UINT32_C(1) << box->lane;
  TC_EACH_LANE (lane, access.lanes) access.addresses[lane] = address + (uint64_t)lane * CHUNK;
  if (!tc_access_memory(box->warp, &access) || !tc_require_bytes(box->warp, &access, "tensor map")) return false;
  memcpy(box->map.bytes, access.bytes, sizeof box->map.bytes);
  return tc_require_fenced_map(box->warp, box->lane, address) && check_map(box, rank);
}

static bool describe_run(Box *box, uint64_t address, int64_t size) {
  box->map = (TcTensorMap){.address = address, .sizes = {(uint32_t)size}, .box = {(uint32_t)size}};
  box->size = 1;
  box->start[0] = 0;
  return (size >= 0 && (address | box->shared | (uint64_t)size) % CHUNK == 0) ||
         refuse_map(box, "has an address or a size that is not a multiple of 16 bytes");
}

static TcProgress run_bulk(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Bulk *plan = instruction->plan;
  const TcRegister *sources = instruction->sources.items;
  for (int i = 0; i < instruction->sources.count; i++) {
    if (!tc_require_lanes(warp, sources[i], lanes, i < COORDINATES ? "address" : "index")) return TC_FAILED;
  }
  TC_EACH_LANE (lane, lanes) {
    Box box = {warp, lane, plan->is_load, .shared = warp->registers[sources[SHARED]][lane].bits};
    for (int i = COORDINATES; i < instruction->sources.count; i++)
      box.start[i - COORDINATES] = warp->registers[sources[i]][lane].integer;
    uint64_t global = warp->registers[sources[GLOBAL]][lane].bits;
    if (!(plan->rank ? read_map(&box, global, plan->rank) : describe_run(&box, global, box.start[0]))) return TC_FAILED;
    if (plan->is_load &&
        !(box.barrier = tc_find_mbarrier(warp, UINT32_C(1) << lane, warp->registers[sources[BARRIER]][lane].bits)))
      return TC_FAILED;
    if (plan->reduction >= 0) box.update = tc_ptx_reduction(plan->reduction, box.element);
    if (plan->reduction >= 0 && !box.update.op)
      return refuse_map(&box, "has a reduction that its type of element lacks");
    if (!move_box(&box)) return TC_FAILED;
  }
  return TC_DONE;
}

static void decode_bulk(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  TcPtxSuffixes *suffixes = decoder->suffixes;
  bool reduces = tc_ptx_take(suffixes, "reduce");
  Bulk plan = {tc_ptx_take_space(suffixes) == TC_SPACE_SHARED, 1 + tc_ptx_take_one_of(suffixes, "1d 2d 3d 4d 5d"),
               reduces ? tc_ptx_take_one_of(suffixes, TC_PTX_REDUCTIONS) : -1};
  tc_ptx_take(suffixes, "tile");
  tc_ptx_take_cache_hints(suffixes);
  bool fits = tc_ptx_take_space(suffixes) == (plan.is_load ? TC_SPACE_GLOBAL : TC_SPACE_SHARED) &&
              tc_ptx_take(suffixes, plan.is_load ? "mbarrier::complete_tx::bytes" : "bulk_group") &&
              tc_ptx_take(suffixes, "tensor") == (plan.rank > 0) &&
              (!reduces || (plan.reduction >= 0 && plan.rank > 0 && !plan.is_load));
  const TcPtxArgument *global = tc_ptx_argument(decoder, plan.is_load);
  if (!fits ||
      (plan.rank > 0 && (global->parts.count != 2 || tc_ptx_part_count(&global->parts.items[1]) != plan.rank))) {
    tc_ptx_refuse(decoder);
    return;
  }
  TcRegister barrier =
      plan.is_load ? tc_ptx_generic_address(decoder, plan.rank ? 2 : 3, TC_SPACE_SHARED) : tc_constant(builder, 0);
  TcRegisters sources = TC_REGISTERS(tc_ptx_generic_address(decoder, !plan.is_load, TC_SPACE_SHARED),
                                     tc_ptx_generic_address(decoder, plan.is_load, TC_SPACE_GENERIC), barrier);
  for (int i = 0; i < (plan.rank ? plan.rank : 1); i++) {
    const TcPtxArgument *number = plan.rank ? tc_ptx_part_of(&global->parts.items[1], i) : tc_ptx_argument(decoder, 2);
    TcRegister source = tc_ptx_read_as(decoder, number, (TcScalarType){.width = 32});
    TC_PUSH(&builder->scratch, &sources, source);
  }
  tc_add_instruction(builder, (TcInstruction){run_bulk, .sources = sources, .plan = TC_PLAN(builder, plan)});
}

bool tc_decode_tensor_copy(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  TcPtxSuffixes *suffixes = decoder->suffixes;
  if (!tc_ptx_is(decoder, "cp") || !tc_ptx_take(suffixes, "bulk")) return false;
  tc_ptx_take(suffixes, "async");
  if (tc_ptx_take(suffixes, "commit_group")) {
    tc_add_commit(builder, TC_BULK_READS);
    tc_add_commit(builder, TC_BULK_WRITES);
  } else if (tc_ptx_take(suffixes, "wait_group")) {
    tc_add_group_wait(builder, TC_BULK_READS, tc_ptx_immediate(decoder, 0));
    if (!tc_ptx_take(suffixes, "read")) tc_add_group_wait(builder, TC_BULK_WRITES, tc_ptx_immediate(decoder, 0));
  } else if (tc_ptx_take(suffixes, "prefetch")) {
    suffixes->count = 0;
  } else {
    decode_bulk(decoder);
  }
  return true;
}
