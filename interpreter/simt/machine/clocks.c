// What happened before what, among the threads of a block. That warps run in step orders nothing.
#include "interpreter/simt/machine/warp.h"

static size_t grid_start(const TcBlockState *block) {
  return (size_t)block->warp_count * TC_WARP_SIZE + (block->kernel->has_mbarriers ? TC_MOST_MBARRIERS : 0);
}

size_t tc_clock_size(const TcBlockState *block) {
  return grid_start(block) + (size_t)block->grid_agents;
}

uint32_t *tc_grid_part(const TcBlockState *block, const uint32_t *clock) {
  return clock ? (uint32_t *)clock + grid_start(block) : NULL;
}

// Only the mbarriers that exist have entries that are not 0.
static size_t used_count(const TcBlockState *block) {
  return (size_t)block->warp_count * TC_WARP_SIZE + (size_t)block->mbarriers.count;
}

TcClock tc_made_clock(TcBlockState *block, TcClock *clock) {
  if (!*clock) *clock = TC_NEW_ARRAY(&block->arena, uint32_t, tc_clock_size(block));
  return *clock;
}

void tc_clear_clock(const TcBlockState *block, TcClock clock) {
  if (!clock) return;
  memset(clock, 0, used_count(block) * sizeof *clock);
  memset(tc_grid_part(block, clock), 0, (size_t)block->grid_agents * sizeof *clock);
}

void tc_join_clocks(TcBlockState *block, TcClock *to, const uint32_t *from) {
  if (!from) return;
  tc_join_epochs(tc_made_clock(block, to), from, (int64_t)used_count(block));
  tc_join_epochs(tc_grid_part(block, *to), tc_grid_part(block, from), block->grid_agents);
}

void tc_advance_clock(TcBlockState *block, TcClock *clock, int agent, uint32_t time) {
  uint32_t *own = tc_made_clock(block, clock);
  if (own[agent] < time) own[agent] = time;
}

void tc_release_lanes(TcWarp *warp, TcLaneMask lanes, TcClock *clock) {
  TcBlockState *block = warp->block;
  tc_join_clocks(block, clock, block->warp_clocks[warp->number]);
  TC_EACH_LANE (lane, lanes) {
    if (block->forked[warp->number] >> lane & 1) tc_join_clocks(block, clock, tc_clock_of(warp, lane));
    tc_advance_clock(block, clock, tc_thread_of(warp, lane), block->now);
  }
  block->now++;
}

void tc_fence_proxy(TcWarp *warp, TcLaneMask lanes) {
  warp->block->proxy_floor = warp->block->floor;
  tc_release_lanes(warp, lanes, &warp->block->proxy_clock);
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

// The floor says nothing of other blocks, so what any thread has learnt of those goes to every warp.
static void pool_clocks(TcBlockState *block) {
  tc_clear_clock(block, block->scratch_clock);
  for (int i = 0; i < block->warp_count; i++) {
    tc_join_clocks(block, &block->scratch_clock, block->warp_clocks[i]);
    TC_EACH_LANE (lane, block->forked[i])
      tc_join_clocks(block, &block->scratch_clock, tc_clock_of(&block->warps[i], lane));
  }
  for (int i = 0; i < block->warp_count; i++) tc_join_clocks(block, &block->warp_clocks[i], block->scratch_clock);
}

void tc_order_block(TcBlockState *block) {
  if (block->grid_agents) pool_clocks(block);
  block->floor = block->now++;
  memset(block->forked, 0, sizeof block->forked);
}
