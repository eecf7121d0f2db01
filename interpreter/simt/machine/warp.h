// The state of a running block, and what the definition of an instruction works with.
#pragma once

#include "interpreter/races/races.h"
#include "interpreter/simt/machine/code.h"

enum { TC_MOST_WARPS = TC_MAX_BLOCK_THREADS / TC_WARP_SIZE, TC_NAMED_BARRIERS = 16, TC_MOST_MBARRIERS = 256 };

typedef TcLane TcWarpLanes[TC_WARP_SIZE];

// One lane of a register, with which of its bits have no defined value, and why.
typedef struct TcBits {
  int64_t value;
  uint64_t undefined;
  TcPoison poison;
} TcBits;

// A wgmma.fence has come since the register was computed.
#define TC_FENCED UINT32_MAX

typedef struct TcRegisterState {
  TcLaneMask undefined; // Lanes that have some undefined bit.
  TcLaneMask described; // Of those, the ones that have been written. `details` says more of them.
  uint32_t product;     // The group of wgmma that is writing it, from 1; or TC_FENCED.
  TcLaneMask written_astray;
  struct TcUndefinedLanes *details;
} TcRegisterState;

// Bytes that an asynchronous op reads or writes until it is waited for.
typedef struct TcTransfer {
  uint64_t address; // Generic.
  int size;
  bool is_write;
  TcLaneMask lanes; // That made it.
  uint32_t group;
  uint32_t serial;  // 0 for a reduction, which the block's own threads take for an atomic.
  int position;     // Of its instruction.
  bool has_arrived; // An mbarrier tracks it too.
} TcTransfer;

typedef TC_LIST(TcTransfer) TcTransfers;

typedef enum TcQueue { TC_COPIES, TC_BULK_READS, TC_BULK_WRITES, TC_PRODUCTS, TC_QUEUE_COUNT } TcQueue;

struct TcWarp {
  TcBlockState *block;
  TcExec *exec;
  int number;
  TcWarpLanes *registers;
  TcRegisterState *states;

  TcLaneMask members;
  TcLaneMask live;
  int positions[TC_WARP_SIZE];
  int position; // Of the running instruction.
  int idle_polls;
  int64_t clock_reads;
  bool has_timed_out;
  const char *awaited; // Completes "waits for ...".

  // Lanes that have branched on poison. Until the paths meet again they may compute, and no more.
  TcLaneMask strayed;
  int joins[TC_WARP_SIZE];
  TcPoison stray_causes[TC_WARP_SIZE];
  TcRegisters stray_results;

  bool has_arrived; // At a barrier of the block,
  bool is_released; // which has since been passed.
  int64_t barrier_result;

  TcTransfers pending[TC_QUEUE_COUNT];
  uint32_t committed[TC_QUEUE_COUNT][TC_WARP_SIZE];
  uint32_t finished_products;
  uint32_t fenced_products; // The group of wgmma that was open at the last wgmma.fence, from 1.
};

// For each thread, each mbarrier and then each agent of the grid, the last time that is known to have come before.
typedef uint32_t *TcClock;

// The clocks that atomic writes have left at their addresses, since the last barrier of the whole block.
typedef struct TcReleased {
  TcMap by_address;
  TcArena arena;
  int64_t bytes;
} TcReleased;

typedef struct TcNamedBarrier {
  uint32_t arrived; // A bit for each warp.
  uint32_t waiting;
  int64_t true_count;
  TcClock clock;
} TcNamedBarrier;

typedef struct TcMbarrier {
  uint64_t address;
  int64_t expected;
  int64_t pending;
  int64_t bytes;
  uint64_t phase;
  TcClock arrivals;
  TcClock completed;
  TcTransfers in_flight;
  TcTransfers landed; // Those of phases that have ended, until some thread sees that.
} TcMbarrier;

// A tensor map that the block has written to global memory. Copies may use it only after a fence that acquires it.
typedef struct TcFreshMap {
  uint64_t address;
  int position;                        // Of the instruction that wrote it,
  int thread;                          // and who ran that.
  uint32_t fence_times[TC_MOST_WARPS]; // Of each warp's first fence since; 0 for none.
  int fence_lanes[TC_MOST_WARPS];      // The first lane that ran it.
} TcFreshMap;

// Shared, local or parameter memory.
typedef struct TcChipMemory {
  uint8_t *bytes;
  uint8_t *undefined; // The undefined bits of each byte.
  TcPoison *poison;   // Why, or 0 if the byte was never written. NULL until poison is stored.
  int64_t size;
} TcChipMemory;

struct TcBlockState {
  const TcKernel *kernel;
  TcExec exec;
  TcStep step; // Findings take their place from its op.
  int64_t threads[3];
  int thread_count;
  int warp_count;
  TcWarp warps[TC_MOST_WARPS];
  TcRegisterState *first_states;
  bool *reached; // By stretch.
  TcArena arena; // Lasts as long as the block.

  TcChipMemory shared;
  TcChipMemory local;
  TcChipMemory parameters;

  struct TcHistory *history;
  TcReleased released;
  int64_t grid_agents; // 0 unless accesses are being held against those of other blocks.

  // Each block starts with zeros from here up to the mbarriers.
  // A thread's access is ordered before another's if its time is no later than `floor`, or than the other's clock says.
  uint32_t now;
  uint32_t floor;
  TcClock warp_clocks[TC_MOST_WARPS];          // NULL while all are 0.
  TcClock thread_clocks[TC_MAX_BLOCK_THREADS]; // In use only where `forked` says.
  TcLaneMask forked[TC_MOST_WARPS];            // Lanes that know more than their warp.
  TcClock scratch_clock;
  uint32_t serial; // Of the last asynchronous op.
  // The stores that some fence.proxy.async follows: all up to this time, and each thread's up to its time in the clock.
  uint32_t proxy_floor;
  TcClock proxy_clock;
  struct TcFences *fences; // NULL until a fence or a relaxed read has something to keep.
  TC_LIST(TcFreshMap) fresh_maps;

  TcNamedBarrier barriers[TC_NAMED_BARRIERS];
  int64_t events;  // Grows with whatever a waiting warp could be waiting for.
  bool is_stalled; // No warp can go on, so a wait that may time out does.
  TC_LIST(TcMbarrier) mbarriers;
};

static inline int tc_thread_of(const TcWarp *warp, int lane) {
  return warp->number * TC_WARP_SIZE + lane;
}

// registers.c

// ptxas waits for a wgmma whose result is read before its group is committed, and Triton's partial sums count on that.
static inline bool tc_is_in_flight(const TcWarp *warp, const TcRegisterState *state) {
  return state->product > warp->finished_products && state->product <= warp->committed[TC_PRODUCTS][0];
}

static inline bool tc_is_plain(const TcWarp *warp, TcRegister source, TcLaneMask lanes) {
  const TcRegisterState *state = &warp->states[source];
  return !(state->undefined & lanes) && !tc_is_in_flight(warp, state);
}

static inline void tc_mark_defined(TcWarp *warp, TcRegister target, TcLaneMask lanes) {
  TcRegisterState *state = &warp->states[target];
  state->undefined &= ~lanes;
  state->product = 0;
}

TcBits tc_read_lane(const TcWarp *warp, TcRegister source, int lane);
void tc_write_lane(TcWarp *warp, TcRegister target, int lane, TcBits bits);
void tc_write_register(TcWarp *warp, TcRegister target, TcLaneMask lanes, const TcLane *values);
void tc_write_uniform(TcWarp *warp, TcRegister target, TcLaneMask lanes, int64_t value);
// The lanes in which a predicate is true.
TcLaneMask tc_true_lanes(const TcWarp *warp, TcRegister predicate);
// Finds an undefined lane in a value that steers the run. `role` is like "address".
bool tc_require_lanes(TcWarp *warp, TcRegister source, TcLaneMask lanes, const char *role);
// The same, for a value that must also be the same in all the lanes.
bool tc_read_uniform(TcWarp *warp, TcRegister source, TcLaneMask lanes, const char *role, int64_t *value);
// Copies its one source to its one result.
TcRunInstruction tc_run_move;
// A condition, then the two choices.
TcRunInstruction tc_run_select;

// Makes the finding that was just recorded that of a thread. Returns false.
bool tc_in_lane(TcWarp *warp, int lane);
TcSite tc_thread_site(const TcWarp *warp, int position, int thread);

// clocks.c

// What the thread knows; NULL for nothing beyond the floor.
static inline const uint32_t *tc_clock_of(const TcWarp *warp, int lane) {
  const TcBlockState *block = warp->block;
  bool is_forked = block->forked[warp->number] >> lane & 1;
  return is_forked ? block->thread_clocks[tc_thread_of(warp, lane)] : block->warp_clocks[warp->number];
}

// The last time of the agent that comes before all that the lane does from now on.
static inline uint32_t tc_known_time(const TcWarp *warp, int lane, int agent) {
  if (agent == tc_thread_of(warp, lane)) return UINT32_MAX;
  const uint32_t *clock = tc_clock_of(warp, lane);
  return clock && clock[agent] > warp->block->floor ? clock[agent] : warp->block->floor;
}

size_t tc_clock_size(const TcBlockState *block);

// Each of these takes a clock that may be NULL.
TcClock tc_made_clock(TcBlockState *block, TcClock *clock);
uint32_t *tc_grid_part(const TcBlockState *block, const uint32_t *clock);
void tc_clear_clock(const TcBlockState *block, TcClock clock);
void tc_join_clocks(TcBlockState *block, TcClock *to, const uint32_t *from);
void tc_advance_clock(TcBlockState *block, TcClock *clock, int agent, uint32_t time);
// All that the lanes have done comes before whatever follows an acquire of the clock.
void tc_release_lanes(TcWarp *warp, TcLaneMask lanes, TcClock *clock);
void tc_acquire_lanes(TcWarp *warp, TcLaneMask lanes, const uint32_t *clock);
// The lanes meet, as at bar.warp.sync.
void tc_order_lanes(TcWarp *warp, TcLaneMask lanes);
// All that any thread has done comes before all that follows.
void tc_order_block(TcBlockState *block);
// Asynchronous ops may read the stores that come before these lanes.
void tc_fence_proxy(TcWarp *warp, TcLaneMask lanes);

// scheduler.c

// For an instruction that all 32 lanes must reach together.
TcProgress tc_gather_warp(TcWarp *warp, TcLaneMask lanes);
// For one in which each lane names, by a mask, those that it meets. `groups` receives the masks.
TcProgress tc_gather_members(TcWarp *warp, TcRegister members, TcLaneMask lanes, TcLaneMask *groups);
