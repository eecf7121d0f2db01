// Barriers of a block and of a warp, and fences.
#include <inttypes.h>

#include "interpreter/simt/instructions/async.h"
#include "interpreter/simt/machine/history.h"
#include "interpreter/simt/machine/releases.h"
#include "interpreter/simt/translate/ptx_decoder.h"

typedef enum Reduction { NO_REDUCTION = -1, COUNT, ALL, ANY } Reduction;

typedef struct Barrier {
  bool waits;
  bool is_aligned;
  bool has_count;
  Reduction reduction;
} Barrier;

enum { ID, THREADS, PREDICATE };

static uint32_t live_warps(const TcBlockState *block) {
  uint32_t warps = 0;
  for (int i = 0; i < block->warp_count; i++) warps |= (uint32_t)(block->warps[i].live != 0) << i;
  return warps;
}

// PTX lets a thread that has exited count as having arrived. The dialects do not.
static bool require_all_threads(TcWarp *warp, const TcNamedBarrier *barrier) {
  const TcBlockState *block = warp->block;
  for (int i = 0; i < block->warp_count; i++) {
    const TcWarp *other = &block->warps[i];
    bool is_elsewhere = other->live && other != warp &&
                        other->positions[tc_next_lane(other->live, 0)] != warp->position && (barrier->waiting >> i & 1);
    if (other->live == other->members && !is_elsewhere) continue;
    int absent = tc_thread_of(other, is_elsewhere ? 0 : tc_next_lane(other->members & ~other->live, 0));
    int lane = tc_next_lane(warp->live, 0);
    tc_undefined(warp->exec, TC_FINDING_BARRIER, -1, "is reached by thread %d but not by thread %d of its block",
                 tc_thread_of(warp, lane), absent);
    tc_in_lane(warp, lane);
    return tc_relate_finding(warp->exec, "which stops at",
                             tc_thread_site(warp, other->positions[absent % TC_WARP_SIZE] - !is_elsewhere, absent));
  }
  return true;
}

static void pass(TcBlockState *block, TcNamedBarrier *barrier, const Barrier *plan) {
  bool orders_all = barrier->waiting == live_warps(block) && barrier->arrived == barrier->waiting;
  int64_t thread_count = 0;
  for (int i = 0; i < block->warp_count; i++)
    thread_count += barrier->arrived >> i & 1 ? __builtin_popcount(block->warps[i].live) : 0;
  for (int i = 0; i < block->warp_count; i++) {
    TcWarp *warp = &block->warps[i];
    if (!(barrier->waiting >> i & 1)) continue;
    warp->is_released = true;
    warp->barrier_result = plan->reduction == COUNT ? barrier->true_count
                           : plan->reduction == ALL ? barrier->true_count == thread_count
                                                    : barrier->true_count > 0;
    if (!orders_all) tc_acquire_lanes(warp, warp->live, barrier->clock);
  }
  if (orders_all) {
    tc_settle_releases(block);
    tc_order_block(block);
    tc_trim_history(block);
  }
  tc_clear_clock(block, barrier->clock);
  *barrier = (TcNamedBarrier){.clock = barrier->clock};
  block->events++;
}

static bool arrive(TcWarp *warp, const TcInstruction *instruction, TcNamedBarrier *barrier) {
  const Barrier *plan = instruction->plan;
  if (plan->reduction != NO_REDUCTION) {
    TcRegister predicate = instruction->sources.items[PREDICATE];
    if (!tc_require_lanes(warp, predicate, warp->live, "predicate")) return false;
    barrier->true_count += __builtin_popcount(tc_true_lanes(warp, predicate) & warp->live);
  }
  barrier->arrived |= UINT32_C(1) << warp->number;
  barrier->waiting |= (uint32_t)plan->waits << warp->number;
  // A barrier of the whole block moves the floor, and needs no clock.
  if (plan->has_count) tc_release_lanes(warp, warp->live, &barrier->clock);
  warp->has_arrived = plan->waits;
  return true;
}

// The hardware counts whole warps.
static TcProgress run_barrier(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  const Barrier *plan = instruction->plan;
  TcBlockState *block = warp->block;
  int64_t id = 0;
  int64_t threads = 0;
  if (lanes != warp->live) return TC_WAITING;
  if (!tc_read_uniform(warp, instruction->sources.items[ID], lanes, "barrier", &id) ||
      !tc_read_uniform(warp, instruction->sources.items[THREADS], lanes, "count", &threads))
    return TC_FAILED;
  if (id < 0 || id >= TC_NAMED_BARRIERS || threads % TC_WARP_SIZE != 0 || (plan->has_count && threads <= 0)) {
    tc_undefined(warp->exec, TC_FINDING_BARRIER, -1,
                 "names barrier %" PRId64 " with %" PRId64 " threads, which cannot be", id, threads);
    return tc_in_lane(warp, tc_next_lane(lanes, 0));
  }
  TcNamedBarrier *barrier = &block->barriers[id];
  warp->awaited = "threads that never reach the barrier";
  if (!warp->has_arrived && (barrier->arrived >> warp->number & 1)) return TC_WAITING;
  if (!warp->has_arrived && !arrive(warp, instruction, barrier)) return TC_FAILED;
  bool is_full = plan->has_count ? __builtin_popcount(barrier->arrived) >= threads / TC_WARP_SIZE
                                 : (live_warps(block) & ~barrier->arrived) == 0;
  if (!warp->is_released && is_full) {
    if (plan->is_aligned && !plan->has_count && !block->kernel->is_ptx && !require_all_threads(warp, barrier))
      return TC_FAILED;
    pass(block, barrier, plan);
  }
  if (plan->waits && !warp->is_released) return TC_WAITING;
  warp->has_arrived = warp->is_released = false;
  if (instruction->results.count > 0)
    tc_write_uniform(warp, instruction->results.items[0], lanes, warp->barrier_result);
  return TC_DONE;
}

static void decode_block_barrier(TcPtxDecoder *decoder) {
  enum { SYNC, ARRIVE, REDUCE };
  TcCodeBuilder *builder = decoder->builder;
  tc_ptx_take(decoder->suffixes, "cta");
  int form = tc_ptx_take_one_of(decoder->suffixes, "sync arrive red");
  Barrier plan = {form != ARRIVE, tc_ptx_take(decoder->suffixes, "aligned") || tc_ptx_is(decoder, "bar"),
                  .reduction = NO_REDUCTION};
  int first = form == REDUCE;
  plan.has_count = decoder->statement.arguments.count == 2 + 2 * first;
  TcRegisters results = {0};
  TcRegister predicate = tc_constant(builder, 0);
  if (form == REDUCE) {
    plan.reduction = (Reduction)tc_ptx_take_one_of(decoder->suffixes, "popc and or");
    results = tc_ptx_targets(decoder, 0, tc_ptx_type(decoder).scalar.width, false);
    predicate = tc_ptx_source(decoder, 2 + plan.has_count, 1);
  }
  if (form < 0 || (form == ARRIVE && !plan.has_count) || !tc_ptx_has_arguments(decoder, 1 + 2 * first, 2 + 2 * first))
    tc_ptx_refuse(decoder);
  TcRegister threads = plan.has_count ? tc_ptx_source(decoder, first + 1, 32) : tc_constant(builder, 0);
  tc_add_instruction(builder,
                     (TcInstruction){run_barrier, .may_meet_elsewhere = !plan.is_aligned, .results = results,
                                     .sources = TC_REGISTERS(tc_ptx_source(decoder, first, 32), threads, predicate),
                                     .plan = TC_PLAN(builder, plan)});
}

static TcProgress run_warp_barrier(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  TcLaneMask groups[TC_WARP_SIZE];
  TcProgress progress = tc_gather_members(warp, instruction->sources.items[0], lanes, groups);
  for (TcLaneMask left = lanes; progress == TC_DONE && left;) {
    TcLaneMask group = groups[tc_next_lane(left, 0)] & lanes;
    tc_order_lanes(warp, group);
    left &= ~group;
  }
  return progress;
}

static TcProgress run_fence(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  tc_fence(warp, lanes, *(const TcOrdering *)instruction->plan);
  return TC_DONE;
}

static TcProgress run_proxy_fence(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes) {
  (void)instruction;
  if (lanes) tc_fence_proxy(warp, lanes);
  return TC_DONE;
}

static void decode_fence(TcPtxDecoder *decoder) {
  enum { ACQUIRE, RELEASE };
  TcCodeBuilder *builder = decoder->builder;
  bool is_proxy = tc_ptx_take(decoder->suffixes, "proxy");
  if (is_proxy && tc_ptx_take(decoder->suffixes, "tensormap::generic") && tc_ptx_take(decoder->suffixes, "acquire"))
    tc_add_map_fence(builder, tc_ptx_generic_address(decoder, 0, TC_SPACE_GENERIC));
  bool is_async = is_proxy && tc_ptx_take(decoder->suffixes, "async async::generic");
  bool covers_shared = is_async && !tc_ptx_take(decoder->suffixes, "global");
  bool orders_accesses = !is_proxy && !tc_ptx_take(decoder->suffixes, "mbarrier_init");
  int only = tc_ptx_take_one_of(decoder->suffixes, "acquire release");
  // A cluster has one block.
  TcOrdering ordering = {only != RELEASE, only != ACQUIRE, tc_ptx_take(decoder->suffixes, "cta cluster")};
  decoder->suffixes->count = 0;
  if (covers_shared) tc_add_instruction(builder, (TcInstruction){.run = run_proxy_fence});
  if (orders_accesses) tc_add_instruction(builder, (TcInstruction){run_fence, .plan = TC_PLAN(builder, ordering)});
  builder->kernel->has_fence |= orders_accesses;
}

bool tc_decode_barrier(TcPtxDecoder *decoder) {
  static const char *const hints[] = {"setmaxnreg", "griddepcontrol", "nanosleep", "prefetch", "prefetchu", "pmevent"};
  bool is_barrier = tc_ptx_is(decoder, "bar") || tc_ptx_is(decoder, "barrier");
  if (is_barrier && tc_ptx_take(decoder->suffixes, "warp") && tc_ptx_take(decoder->suffixes, "sync")) {
    tc_add_instruction(decoder->builder, (TcInstruction){run_warp_barrier, .may_meet_elsewhere = true,
                                                         .sources = TC_REGISTERS(tc_ptx_source(decoder, 0, 32))});
    return true;
  }
  if (is_barrier) decode_block_barrier(decoder);
  bool is_fence = tc_ptx_is(decoder, "fence") || tc_ptx_is(decoder, "membar");
  if (is_fence) decode_fence(decoder);
  for (int i = 0; i < TC_COUNT(hints); i++) {
    if (!tc_ptx_is(decoder, hints[i])) continue;
    decoder->suffixes->count = 0;
    return true;
  }
  return is_barrier || is_fence;
}
