#include "interpreter/simt/machine/releases.h"

#include "interpreter/simt/machine/cells.h"

// Clocks that threads hold for a later step. Any thread that follows the holder may take that step in its place: in
// CUDA's idioms all threads fence, and after a barrier one of them sets the flag.
typedef struct Relay {
  TcClock settled; // From before the last barrier of the whole block.
  TcClock clocks[TC_MAX_BLOCK_THREADS];
  uint32_t times[TC_MAX_BLOCK_THREADS]; // When each last grew; 0 while it is empty.
} Relay;

typedef struct TcFences {
  Relay fenced; // What came before a fence, for the relaxed writes after it.
  Relay polled; // What relaxed reads have seen released, for the fences after them.
} TcFences;

static TcFences *fences_of(TcBlockState *block) {
  if (!block->fences) block->fences = TC_NEW(&block->arena, TcFences);
  return block->fences;
}

// Joins what the lane may take from the relay into the scratch clock. False if there is nothing.
static bool collect(TcWarp *warp, int lane, const Relay *relay, bool holds_pasts) {
  TcBlockState *block = warp->block;
  int own = tc_thread_of(warp, lane);
  bool has_any = relay->settled || relay->times[own];
  tc_join_clocks(block, &block->scratch_clock, relay->settled);
  if (relay->times[own]) tc_join_clocks(block, &block->scratch_clock, relay->clocks[own]);
  const uint32_t *known = tc_clock_of(warp, lane);
  for (int thread = 0; known && thread < block->thread_count; thread++) {
    uint32_t time = relay->times[thread];
    if (time <= block->floor || time > known[thread]) continue;
    // A past that has the thread's fence in it has all that came before that.
    if (holds_pasts && has_any && block->scratch_clock[thread] >= time) continue;
    tc_join_clocks(block, &block->scratch_clock, relay->clocks[thread]);
    has_any = true;
  }
  return has_any;
}

static void settle(TcBlockState *block, Relay *relay) {
  for (int thread = 0; thread < block->thread_count; thread++) {
    if (relay->times[thread] > block->floor) tc_join_clocks(block, &relay->settled, relay->clocks[thread]);
  }
}

// Between blocks, the lanes of a warp count as one agent, since a clock for each thread of the grid would be too large.
// Thread 0, which makes Triton's scalar atomics, is an agent of its own.
static int agent_of(int thread) {
  return thread == 0 ? 0 : 1 + thread / TC_WARP_SIZE;
}

void tc_stand_for_thread(TcWarp *warp, int lane) {
  TcBlockState *block = warp->block;
  TcProgram *program = warp->exec->actor->program;
  if (!block->grid_agents) return;
  program->epoch = block->now;
  program->agent = agent_of(tc_thread_of(warp, lane));
  program->clock = tc_grid_part(block, tc_clock_of(warp, lane));
}

// Puts what the clock says of this block's threads in the terms of other blocks.
static void publish(TcBlockState *block, TcClock clock) {
  if (!block->grid_agents) return;
  const TcProgram *program = block->exec.actor->program;
  uint32_t *agents = tc_grid_part(block, clock) + program->number * program->agent_count;
  for (int thread = 0; thread < block->thread_count; thread++) {
    uint32_t time = clock[thread] > block->floor ? clock[thread] : block->floor;
    if (agents[agent_of(thread)] < time) agents[agent_of(thread)] = time;
  }
}

static bool reaches_grid(const TcBlockState *block, uint64_t address, TcOrdering ordering) {
  return block->grid_agents && !ordering.is_block_scoped && !tc_is_shared_address(address);
}

static TcClock *find_released(const TcBlockState *block, uint64_t address) {
  return (TcClock *)tc_map_get(&block->released.by_address, (TcSpan){(const char *)&address, sizeof address});
}

// NULL after a finding.
static TcClock *add_released(TcBlockState *block, uint64_t address) {
  TcReleased *released = &block->released;
  int64_t size = (int64_t)(tc_clock_size(block) * sizeof(uint32_t));
  released->bytes += size;
  if (atomic_fetch_sub(&block->exec.machine->memory_left, size) < size) {
    tc_limit_reached(&block->exec, TC_FINDING_MEMORY_LIMIT, "needs more than the memory limit to check for races");
    return NULL;
  }
  TcClock *clock = TC_NEW(&released->arena, TcClock);
  *clock = TC_NEW_ARRAY(&released->arena, uint32_t, tc_clock_size(block));
  const char *key = tc_arena_copy(&released->arena, &address, sizeof address);
  tc_map_put(&released->by_address, (TcSpan){key, sizeof address}, (const void *)clock);
  return clock;
}

bool tc_release_at(TcWarp *warp, int lane, uint64_t address, TcOrdering ordering) {
  TcBlockState *block = warp->block;
  if (!ordering.releases && !block->fences) return true;
  tc_clear_clock(block, block->scratch_clock);
  if (ordering.releases) {
    tc_release_lanes(warp, UINT32_C(1) << lane, &block->scratch_clock);
    if (!ordering.is_block_scoped) publish(block, block->scratch_clock);
  } else if (collect(warp, lane, &block->fences->fenced, true)) {
    block->now++;
  } else {
    return true;
  }
  TcClock *within = find_released(block, address);
  if (!within && !(within = add_released(block, address))) return false;
  tc_join_clocks(block, within, block->scratch_clock);
  uint32_t *between =
      reaches_grid(block, address, ordering) ? tc_make_release_clock(warp->exec, address, block->grid_agents) : NULL;
  if (between) tc_join_epochs(between, tc_grid_part(block, block->scratch_clock), block->grid_agents);
  return true;
}

void tc_acquire_at(TcWarp *warp, int lane, uint64_t address, TcOrdering ordering) {
  TcBlockState *block = warp->block;
  if (!ordering.acquires && !block->kernel->has_fence) return;
  const TcClock *within = find_released(block, address);
  const uint32_t *between =
      reaches_grid(block, address, ordering) ? tc_find_release_clock(warp->exec, address, block->grid_agents) : NULL;
  if (!within && !between) return;
  TcClock seen = tc_made_clock(block, &block->scratch_clock);
  tc_clear_clock(block, seen);
  if (within) tc_join_clocks(block, &seen, *within);
  if (between) tc_join_epochs(tc_grid_part(block, seen), between, block->grid_agents);
  if (ordering.acquires) {
    tc_acquire_lanes(warp, UINT32_C(1) << lane, seen);
    return;
  }
  Relay *polled = &fences_of(block)->polled;
  tc_join_clocks(block, &polled->clocks[tc_thread_of(warp, lane)], seen);
  polled->times[tc_thread_of(warp, lane)] = block->now;
}

static void acquire_polled(TcWarp *warp, int lane, bool is_block_scoped) {
  TcBlockState *block = warp->block;
  Relay *polled = &fences_of(block)->polled;
  tc_clear_clock(block, block->scratch_clock);
  if (!collect(warp, lane, polled, false)) return;
  if (is_block_scoped) {
    memset(tc_grid_part(block, block->scratch_clock), 0, (size_t)block->grid_agents * sizeof(uint32_t));
  } else {
    polled->times[tc_thread_of(warp, lane)] = 0;
  }
  tc_acquire_lanes(warp, UINT32_C(1) << lane, block->scratch_clock);
}

void tc_fence(TcWarp *warp, TcLaneMask lanes, TcOrdering ordering) {
  TcBlockState *block = warp->block;
  Relay *fenced = &fences_of(block)->fenced;
  TC_EACH_LANE (lane, lanes) {
    int thread = tc_thread_of(warp, lane);
    if (ordering.acquires) acquire_polled(warp, lane, ordering.is_block_scoped);
    if (!ordering.releases) continue;
    fenced->times[thread] = block->now;
    tc_release_lanes(warp, UINT32_C(1) << lane, &fenced->clocks[thread]);
    if (!ordering.is_block_scoped) publish(block, fenced->clocks[thread]);
  }
}

void tc_settle_releases(TcBlockState *block) {
  if (block->fences) {
    settle(block, &block->fences->fenced);
    settle(block, &block->fences->polled);
  }
  // After the barrier, every thread knows all that these could tell it.
  tc_free_releases(block);
}

void tc_free_releases(TcBlockState *block) {
  TcReleased *released = &block->released;
  if (released->bytes == 0) return;
  block->exec.machine->memory_left += released->bytes;
  tc_map_free(&released->by_address);
  tc_arena_free(&released->arena);
  *released = (TcReleased){0};
}
