// Follows a Triton program's loads and stores through their layouts, to find those of one address that different
// threads make with no barrier between them.
#pragma once

#include "interpreter/run.h"

// How much is known of two accesses to one address, one of them a store, with no barrier between them.
typedef enum TcHazard { TC_ANY_THREADS, TC_PERHAPS_TWO_THREADS, TC_TWO_WARPS, TC_HAZARD_COUNT } TcHazard;

typedef struct TcHazards {
  int64_t counts[TC_HAZARD_COUNT]; // Of addresses.
  int64_t barriers;
  int64_t accesses;
  // Of loads, then of stores. They are summed over the accesses, so they change when one crosses a barrier.
  uint64_t barriers_before[2];
  bool has_block_access; // Through a block pointer or a descriptor, whose addresses are not followed.
} TcHazards;

// Runs the program that the options are for.
typedef void TcTrackedRun(const void *state, const TcRunOptions *options, TcRunResult *result);
TcHazards tc_find_hazards(const TcOp *entry, TcRunOptions options, TcTrackedRun *run, const void *state);

// Two warps' accesses that nothing orders, not even the barriers that the lowering adds for shared memory.
bool tc_find_race_of_warps(const TcLaunch *launch, const TcRunOptions *options, TcFinding *finding);

bool tc_is_triton_barrier(const TcOp *op);
// A load or a store that is followed, or one through a block pointer or a descriptor.
bool tc_is_triton_access(const TcOp *op);
bool tc_is_triton_store(const TcOp *op);
