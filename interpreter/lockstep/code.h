// A kernel in lockstep. Each element of each value is a row, with a lane for each thread. An op that only rearranges
// elements just names the same rows, so it leaves no code.
#pragma once

#include "interpreter/lockstep/lockstep.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/tile/threads.h"

enum { TC_LONGEST_RUN = 16 }; // The bytes that a thread moves at once.

// One row serves all elements.
typedef struct TcRows {
  const int *items;
  int count;
} TcRows;

static inline int tc_row_for(TcRows rows, int element) {
  return rows.items[rows.count == 1 ? 0 : element];
}

typedef struct TcBlockOp TcBlockOp;
// False if the run has to start again.
typedef bool TcRunBlockOp(TcLockstep *block, const TcBlockOp *op);

typedef struct TcBlockCode {
  TC_LIST(TcBlockOp) ops;
  TcRows yielded;
} TcBlockCode;

struct TcBlockOp {
  TcRunBlockOp *run;
  const TcStep *step;
  TcRows in[TC_MAX_LANE_OPERANDS];
  int out; // The first of the results' rows, which follow one another.
  int out_count;
  int spare; // Likewise, of the rows that it works in.
  const TcLaneOp *lane_op;
  const void *plan;
  TcBlockCode *regions;
};

// The plan of a load or a store, whose operands are these.
enum { TC_BASE_ROWS, TC_OFFSET_ROWS, TC_MASK_ROWS, TC_VALUE_ROWS };
typedef struct TcBlockAccess {
  TcScalarType element;
  int count;
  int64_t stride;
  uint64_t alignment;
} TcBlockAccess;

typedef struct TcTouched {
  TcBuffer *buffer;
  uint8_t *is_written; // For each byte of shared memory; else NULL.
  TcByteRange read;    // These two since the last barrier.
  TcByteRange written;
} TcTouched;

typedef struct TcWrite {
  const uint8_t *place;
  int size;
  uint8_t bytes[TC_LONGEST_RUN];
} TcWrite;

struct TcLockstep {
  TcArena arena;
  int threads;
  int row_count;
  TcLane *lanes;
  // Masked loads alone make poison, which only arithmetic, choices and the values of stores may take.
  TcLane *poison;       // Rows of i1, numbered as the others,
  bool *has_poison;     // of which only these count.
  TcBlockCode prologue; // What is the same for every block.
  TcBlockCode body;
  bool has_run_prologue;
  const TcCode *entry;

  TcExec *exec;
  const TcLane *active; // A row of i1; NULL while all threads are.
  TC_LIST(TcTouched) touched;
  TC_LIST(TcWrite) writes; // Since the last barrier.
  // For the running access, of each thread.
  uint64_t *addresses;
  TcLane *is_on;
  uint8_t *staged_bytes;
  TcLane *staged_lanes;
};

static inline TcLane *tc_row(const TcLockstep *block, int row) {
  return block->lanes + (ptrdiff_t)row * block->threads;
}

// NULL if no lane is poison.
static inline const TcLane *tc_poison_row(const TcLockstep *block, int row) {
  return block->has_poison[row] ? block->poison + (ptrdiff_t)row * block->threads : NULL;
}

// poison.c
// Adds to a row's poison the lanes that `poison` (which may be NULL) has, where `condition` (likewise) equals `wanted`.
void tc_add_row_poison(TcLockstep *block, int row, const TcLane *poison, const TcLane *condition, bool wanted);
// Whether the op takes poison where that could be a finding.
bool tc_misuses_poison(const TcLockstep *block, const TcBlockOp *op);

// translate.c
bool tc_translate_for_lockstep(TcLockstep *block);

// execute.c. The first takes its one operand from the worker's frame, or runs its step there if it has none.
TcRunBlockOp tc_lockstep_spread, tc_lockstep_thread_id, tc_lockstep_lanewise, tc_lockstep_select;
TcRunBlockOp tc_lockstep_if, tc_lockstep_for;
// Takes `chosen` where the condition holds. `out` may be `other`.
void tc_blend_rows(const TcLane *condition, const TcLane *chosen, const TcLane *other, TcLane *out, int count);

// accesses.c
TcRunBlockOp tc_lockstep_shared, tc_lockstep_load, tc_lockstep_store, tc_lockstep_barrier;
// From `addresses`, for the threads that `is_on` names, into `count` staged lanes for each thread. NULL to start again.
const TcBuffer *tc_lockstep_read(TcLockstep *block, TcScalarType element, int count, uint64_t alignment);
// False if threads may have raced since the last barrier.
bool tc_end_interval(TcLockstep *block);

// warps.c
TcRunBlockOp tc_lockstep_shuffle, tc_lockstep_mma, tc_lockstep_ldmatrix;
const void *tc_plan_lockstep_mma(const TcOp *op, TcArena *arena);
