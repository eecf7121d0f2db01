// What happened before what, among the threads of a block. That warps run in step orders nothing.
#include "interpreter/simt/machine/warp.h"

static size_t agent_count(const TcBlockState *block) {
  return (size_t)block->warp_count * TC_WARP_SIZE + TC_MOST_MBARRIERS;
}

// Only the mbarriers that exist have entries that are not 0.
static size_t used_count(const TcBlockState *block) {
  return (size_t)block->warp_count * TC_WARP_SIZE + (size_t)block->mbarriers.count;
}

static TcClock made(TcBlockState *block, TcClock *clock) {
  if (!*clock) *clock = TC_NEW_ARRAY(&block->arena, uint32_t, agent_count(block));
  return *clock;
}

void tc_clear_clock(const TcBlockState *block, TcClock clock) {
  if (clock) memset(clock, 0, used_count(block) * sizeof *clock);
}

void tc_join_clocks(TcBlockState *block, TcClock *to, const uint32_t *from) {
  if (!from) return;
  uint32_t *own = made(block, to);
  size_t count = used_count(block);
  for (size_t i = 0; i < count; i++) own[i] = own[i] > from[i] ? own[i] : from[i];
}

void tc_advance_clock(TcBlockState *block, TcClock *clock, int agent, uint32_t time) {
  uint32_t *own = made(block, clock);
  if (own[agent] < time) own[agent] = time;
}

// Threads that meet may have passed on what they know of other blocks, and what those must know of them.
static void settle_with_grid(TcBlockState *block) {
  const TcMachine *machine = block->exec.machine;
  if (!machine->contested) return;
  block->epoch += 2;
  uint32_t *fenced = block->fenced_epochs;
  fenced[0] = fenced[1] = fenced[0] > fenced[1] ? fenced[0] : fenced[1];
  if (!block->acquired_clock) return;
  memcpy(block->settled_clock, block->acquired_clock, (size_t)machine->program_count * sizeof(uint32_t));
  memset(block->acquirers, 0, sizeof block->acquirers);
}

static void add_past_of_lanes(TcWarp *warp, TcLaneMask lanes, TcClock *clock) {
  TcBlockState *block = warp->block;
  tc_join_clocks(block, clock, block->warp_clocks[warp->number]);
  TC_EACH_LANE (lane, lanes) {
    if (block->forked[warp->number] >> lane & 1) tc_join_clocks(block, clock, tc_clock_of(warp, lane));
    tc_advance_clock(block, clock, tc_thread_of(warp, lane), block->now);
  }
  block->now++;
}

void tc_release_lanes(TcWarp *warp, TcLaneMask lanes, TcClock *clock) {
  add_past_of_lanes(warp, lanes, clock);
  settle_with_grid(warp->block);
}

void tc_fence_proxy(TcWarp *warp, TcLaneMask lanes) {
  warp->block->proxy_floor = warp->block->floor;
  add_past_of_lanes(warp, lanes, &warp->block->proxy_clock);
}

void tc_acquire_lanes(TcWarp *warp, TcLaneMask lanes, const uint32_t *clock) {
  TcBlockState *block = warp->block;
  TcLaneMask *forked = &block->forked[warp->number];
  bool is_whole = lanes == warp->live;
  if (is_whole) tc_join_clocks(block, &block->warp_clocks[warp->number], clock);
  TC_EACH_LANE (lane, is_whole ? *forked : lanes) {
    TcClock *own = &block->thread_clocks[tc_thread_of(warp, lane)];
    // What an earlier fork left in it is still true.
    if (!(*forked >> lane & 1)) tc_join_clocks(block, own, block->warp_clocks[warp->number]);
    tc_join_clocks(block, own, clock);
    *forked |= UINT32_C(1) << lane;
  }
}

void tc_order_lanes(TcWarp *warp, TcLaneMask lanes) {
  TcBlockState *block = warp->block;
  tc_clear_clock(block, block->scratch_clock);
  tc_release_lanes(warp, lanes, &block->scratch_clock);
  if (lanes == warp->live) block->forked[warp->number] = 0;
  tc_acquire_lanes(warp, lanes, block->scratch_clock);
}

void tc_order_block(TcBlockState *block) {
  block->floor = block->now++;
  memset(block->forked, 0, sizeof block->forked);
  settle_with_grid(block);
}

// The check between blocks knows no threads. Thread 0, which makes Triton's scalar atomics, has the even epochs, so
// that its release covers the others' accesses only through a barrier.
void tc_stand_for_thread(TcWarp *warp, int lane) {
  TcBlockState *block = warp->block;
  TcProgram *program = warp->exec->actor->program;
  if (!warp->exec->machine->contested) return;
  program->epoch = block->epoch + (tc_thread_of(warp, lane) != 0);
  program->clock = block->acquirers[warp->number] >> lane & 1 ? block->acquired_clock : block->settled_clock;
}

void tc_fence(TcWarp *warp, TcLaneMask lanes) {
  TcBlockState *block = warp->block;
  TcLaneMask first = warp->number == 0 ? lanes & 1 : 0;
  block->has_fenced = true;
  if (first) block->fenced_epochs[0] = block->epoch;
  if (lanes != first) block->fenced_epochs[1] = block->epoch + 1;
  block->epoch += 2;
}

void tc_release_to_grid(TcWarp *warp, int lane, bool is_relaxed, TcBuffer *buffer, int64_t offset) {
  tc_stand_for_thread(warp, lane);
  if (is_relaxed && warp->exec->machine->contested)
    warp->exec->actor->program->epoch = warp->block->fenced_epochs[tc_thread_of(warp, lane) != 0];
  tc_release(warp->exec, buffer, offset);
  warp->block->epoch += 2;
}

void tc_acquire_from_grid(TcWarp *warp, int lane, TcBuffer *buffer, int64_t offset) {
  TcBlockState *block = warp->block;
  const TcMachine *machine = warp->exec->machine;
  if (!machine->contested) return;
  if (!block->acquired_clock) {
    TcArena *arena = tc_program_arena(warp->exec);
    block->settled_clock = TC_NEW_ARRAY(arena, uint32_t, machine->program_count);
    block->acquired_clock = TC_NEW_ARRAY(arena, uint32_t, machine->program_count);
  }
  block->acquirers[warp->number] |= UINT32_C(1) << lane;
  tc_stand_for_thread(warp, lane);
  tc_acquire(warp->exec, buffer, offset);
}
