// cp.async, and the groups in which copies and products are waited for.
#include "interpreter/simt/instructions/async.h"

void tc_join_group(TcWarp *warp, TcWarpAccess *access, TcQueue queue) {
  access->queue = &warp->pending[queue];
  access->groups = warp->committed[queue];
}

typedef struct Wait {
  TcQueue queue;
  int64_t left;
} Wait;

static TcProgress run_commit(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Wait *plan = instruction->plan;
  TC_EACH_LANE (lane, lanes) warp->committed[plan->queue][lane]++;
  return TC_DONE;
}

// A group is a thread's own. Others see its bytes only after a barrier too.
static TcProgress run_wait(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Wait *plan = instruction->plan;
  const uint32_t *committed = warp->committed[plan->queue];
  TcTransfers *pending = &warp->pending[plan->queue];
  int kept = 0;
  for (int i = 0; i < pending->count; i++) {
    const TcTransfer *transfer = &pending->items[i];
    int lane = tc_next_lane(transfer->lanes, 0);
    if ((lanes >> lane & 1) && transfer->group + plan->left < committed[lane]) {
      if (transfer->serial) tc_land(warp, transfer, tc_thread_of(warp, lane));
      if (plan->queue == TC_BULK_WRITES) tc_land_for_grid(warp, transfer);
    } else {
      pending->items[kept++] = *transfer;
    }
  }
  pending->count = kept;
  if (plan->queue == TC_PRODUCTS && committed[0] - plan->left > warp->finished_products)
    warp->finished_products = (uint32_t)(committed[0] - plan->left);
  return TC_DONE;
}

void tc_add_commit(TcCodeBuilder *builder, TcQueue queue) {
  Wait plan = {.queue = queue};
  tc_add_instruction(builder, (TcInstruction){run_commit, .plan = TC_PLAN(builder, plan)});
}

void tc_add_group_wait(TcCodeBuilder *builder, TcQueue queue, int64_t left) {
  Wait plan = {queue, left};
  if (left < 0) tc_refuse(builder, "waits for a negative number of groups");
  tc_add_instruction(builder, (TcInstruction){run_wait, .plan = TC_PLAN(builder, plan)});
}

typedef struct Copy {
  int size;
  int64_t target_offset;
  int64_t source_offset;
} Copy;

enum { TARGET, SOURCE, SOURCE_SIZE };

// Reads fewer bytes than the copy has, which the caller has zeroed.
static bool read_part(TcWarp *warp, TcWarpAccess *access, int lane, int64_t size) {
  if (size < 0 || size > access->size) {
    tc_undefined(warp->exec, TC_FINDING_SHAPE, -1, "reads %lld bytes for a copy of %d", (long long)size, access->size);
    return tc_in_lane(warp, lane);
  }
  TcWarpAccess part;
  tc_begin_access(&part, TC_ACCESS_READ, UINT32_C(1) << lane, (int)size);
  part.alignment = access->size;
  part.addresses[lane] = access->addresses[lane];
  if (!tc_access_memory(warp, &part)) return false;
  for (int byte = 0; byte < size; byte++) tc_put_element(access, lane, byte, 1, tc_get_element(&part, lane, byte, 1));
  return true;
}

static TcProgress run_copy(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Copy *plan = instruction->plan;
  const TcRegister *sources = instruction->sources.items;
  if (!tc_require_lanes(warp, sources[SOURCE_SIZE], lanes, "size")) return TC_FAILED;
  const TcLane *sizes = warp->registers[sources[SOURCE_SIZE]];
  TcLaneMask whole = 0;
  TcLaneMask reading = 0;
  TC_EACH_LANE (lane, lanes) {
    whole |= (TcLaneMask)(sizes[lane].integer == plan->size) << lane;
    reading |= (TcLaneMask)(sizes[lane].integer != 0) << lane;
  }
  TcWarpAccess access;
  tc_begin_access(&access, TC_ACCESS_READ, reading, plan->size);
  if (whole != lanes) memset(access.bytes, 0, (size_t)plan->size * TC_WARP_SIZE);
  if (!tc_set_addresses(warp, &access, TC_SPACE_GLOBAL, sources[SOURCE], plan->source_offset)) return TC_FAILED;
  access.lanes = whole;
  if (!tc_access_memory(warp, &access)) return TC_FAILED;
  TC_EACH_LANE (lane, reading & ~whole) {
    if (!read_part(warp, &access, lane, sizes[lane].integer)) return TC_FAILED;
  }
  access.kind = TC_ACCESS_WRITE;
  access.lanes = lanes;
  tc_join_group(warp, &access, TC_COPIES);
  warp->block->serial++;
  return tc_set_addresses(warp, &access, TC_SPACE_SHARED, sources[TARGET], plan->target_offset) &&
         tc_access_memory(warp, &access);
}

static void decode_copy(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  int count = decoder->statement.arguments.count - tc_ptx_take_cache_hints(decoder->suffixes);
  bool goes_to_shared = tc_ptx_take_space(decoder->suffixes) == TC_SPACE_SHARED;
  TcPtxAddress target = tc_ptx_address(decoder, 0, TC_SPACE_SHARED);
  TcPtxAddress source = tc_ptx_address(decoder, 1, TC_SPACE_GLOBAL);
  Copy plan = {(int)tc_ptx_immediate(decoder, 2), target.offset, source.offset};
  TcRegister size = tc_constant(builder, plan.size);
  if (count == 4 && tc_ptx_width_of(decoder, tc_ptx_argument(decoder, 3)) == 1) {
    size = tc_select_register(builder, tc_ptx_source(decoder, 3, 1), tc_constant(builder, 0), size);
  } else if (count == 4) {
    size = tc_ptx_source(decoder, 3, 32);
  }
  bool has_size = plan.size == 4 || plan.size == 8 || plan.size == 16;
  if (!goes_to_shared || !tc_ptx_take(decoder->suffixes, "global") || !has_size || count > 4) tc_ptx_refuse(decoder);
  tc_add_instruction(builder, (TcInstruction){run_copy, .sources = TC_REGISTERS(target.base, source.base, size),
                                              .plan = TC_PLAN(builder, plan)});
}

bool tc_decode_async_copy(TcPtxDecoder *decoder) {
  TcCodeBuilder *builder = decoder->builder;
  TcPtxSuffixes *suffixes = decoder->suffixes;
  if (!tc_ptx_is(decoder, "cp") || !tc_ptx_take(suffixes, "async")) return false;
  bool waits_for_all = tc_ptx_take(suffixes, "wait_all");
  if (waits_for_all || tc_ptx_take(suffixes, "commit_group")) {
    tc_add_commit(builder, TC_COPIES);
    if (waits_for_all) tc_add_group_wait(builder, TC_COPIES, 0);
  } else if (tc_ptx_take(suffixes, "wait_group")) {
    tc_add_group_wait(builder, TC_COPIES, tc_ptx_immediate(decoder, 0));
  } else if (tc_ptx_take(suffixes, "mbarrier") && tc_ptx_take(suffixes, "arrive") && tc_ptx_take(suffixes, "b64")) {
    TcRegister address = tc_ptx_generic_address(decoder, 0, tc_ptx_take_space(suffixes));
    tc_add_copy_arrival(builder, address, tc_ptx_take(suffixes, "noinc"));
  } else {
    decode_copy(decoder);
  }
  return true;
}
