// The core's own state. Definitions of ops do not include this.
#pragma once

#include <stdatomic.h>

#include "interpreter/schedule/concurrency.h"
#include "interpreter/simt/kernel.h"

enum { TC_HEAP_CLASSES = 17, TC_LARGE_SPARES = 4, TC_LANES_PER_STEP = 64 };

// Hands out data for one thread, and keeps pieces for reuse.
typedef struct TcRunHeap {
  struct TcMachine *machine;
  TC_LIST(TcData *) spare[TC_HEAP_CLASSES]; // By the power of two of their capacity.
  TcData *large[TC_LARGE_SPARES];           // Of the rest, the latest first. Any may be NULL.
} TcRunHeap;

typedef struct TcFunctionCode {
  const TcOp *function;
  const TcCode *entry; // NULL for a declaration, and for a lowered kernel,
  int slot_count;
  const TcKernel *kernel; // which has this.
} TcFunctionCode;

typedef TC_LIST(TcBuffer *) TcBufferList;

// Runs programs of the grid, one after another.
typedef struct TcWorker {
  TcRunHeap heap;
  TcFinding *finding;
  struct TcFootprints *footprints; // NULL unless programs are being screened for races.
  struct TcThreadBlock *block;     // NULL unless the entry is a kernel.
  struct TcLockstep *lockstep;     // In its place, where that can run the kernel.
  TcBlockState *kernel_block;      // Of the last lowered kernel that it ran.
} TcWorker;

typedef struct TcParallelLoop {
  int64_t began;
  int64_t iteration_began;
} TcParallelLoop;

// What the concurrent parts of one program share.
typedef struct TcProgram {
  int64_t number;
  TcArena arena;
  TcBufferList buffers;
  TC_LIST(TcParallelLoop) loops;
  int64_t time;             // Advances with each parallel iteration.
  uint32_t epoch;           // Advances with each release.
  uint32_t *clock;          // For each program, the last of its epochs that happened before now. NULL while all are 0.
  int agent_count;          // Not 0 while a lowered kernel runs: a clock then has so many epochs for each program,
  int agent;                // and this one is running.
  bool has_fences;          // That kernel has.
  TcBufferList task_inputs; // What the running task may only read.
} TcProgram;

typedef struct TcActor {
  TcWorker *worker;
  TcProgram *program;
  const TcCode *branch_target;
  int slot_count; // Of the running function.
  int depth;
  int64_t local_progress; // Calls, and other progress that no value of the running frame shows.
  TcBufferList stack;
  struct TcDialectState *states;
  int64_t idle_polls;
  uint64_t polled_state;
  bool was_stopped_by_another; // The run's finding is another program's.
  struct TcThread *thread;     // NULL outside a kernel.
} TcActor;

typedef struct TcMachine {
  const TcLaunch *launch;
  const TcRunOptions *options;
  TcRunResult *result;
  const TcFunctionCode *entry;
  TC_LIST(const TcFunctionCode *) initializers;
  const int *slots; // Of each value, by id, from 1.
  TcArena arena;

  TcBufferList arguments; // NULL for those that are not buffers.
  TcBufferList globals;
  atomic_int_fast64_t memory_left;
  atomic_int_fast64_t products;
  atomic_int_fast64_t steps;
  atomic_int_fast64_t unfreed_buffers;

  int64_t program_count;
  atomic_int_fast64_t next_program;
  atomic_bool has_stopped;
  // Threads serve only programs that turn out to be independent and defined. Anything else stops them, and the run
  // starts again on one thread, so that the result never depends on how many there were.
  bool is_threaded;
  bool is_traced;
  bool may_run_in_lockstep;
  atomic_bool has_run_in_lockstep;

  bool is_distributed; // Its programs are ranks.
  struct TcRank *ranks;

  struct TcTeam *team; // NULL until threads have shared an op.
  struct TcScheduler *scheduler;
  int64_t progress; // Advances whenever a waiting program could have something new to see.

  const struct TcByteRange *contested; // For each argument, the bytes whose accesses are checked one by one.
  TcMap release_clocks;                // By address.
  TC_LIST(TcFinding) deferred;         // The latest of each op.
  TcRacingLoads *racing_loads;
  TC_LIST(TcOutput) results;
  uint64_t watched_address;  // 0 for none.
  uint64_t address_to_watch; // Known only once the outputs are, so watching takes a second run.
} TcMachine;

typedef struct TcByteRange {
  int64_t start;
  int64_t end;
} TcByteRange;

// A zeroed range is empty.
static inline void tc_widen_range(TcByteRange *range, TcByteRange bytes) {
  if (range->end == 0 || bytes.start < range->start) range->start = bytes.start;
  if (bytes.end > range->end) range->end = bytes.end;
}

typedef struct TcBufferChecks {
  TcPoison *poison; // For each granule; NULL while all are defined.
  int64_t poisoned_count;
  int poison_granule; // Bytes.
  TcShadow *shadows;
  int shadow_granule;
  struct TcRaceCells *cells;
  int64_t made_at;              // In its program's time.
  const TcStep *initialised_by; // The stores that give a global its first value race with nothing.
  atomic_bool is_written;
  TcIntList strided_view; // Empty unless accesses to its gaps are to be warned of.
} TcBufferChecks;

static inline bool tc_is_plain_scalar(const TcData *data) {
  return data->rank == 0 && !data->poison && !data->shadows && !data->view;
}

// Whether the next scalar for a slot can simply overwrite the lane that it holds.
static inline bool tc_is_reusable_scalar(const TcData *data) {
  return data && data->references == 1 && tc_is_plain_scalar(data);
}

// The rank that is running; -1 if the run is not distributed, or no program is running.
static inline int tc_running_rank(const TcExec *exec) {
  return exec->machine->is_distributed && exec->program[0] >= 0 ? (int)exec->actor->program->number : -1;
}

static inline int tc_own_rank(const TcExec *exec) {
  return exec->machine->is_distributed ? tc_running_rank(exec) : 0;
}

// How many arguments the entry takes, which is how many each rank has.
static inline int tc_entry_arity(const TcMachine *machine) {
  const TcLaunch *launch = machine->launch;
  return launch->ranks > 0 ? launch->arguments.count / launch->ranks : launch->arguments.count;
}

// prepare.c
void tc_prepare(TcMachine *machine);
bool tc_type_fits_lanes(const TcType *type);

// data.c. Memory that the program asked for counts towards its limit.
void tc_heap_free(TcRunHeap *heap);
void tc_make_view(TcData *data, const TcView *view, int rank, const int64_t *shape);
void *tc_claim_memory(TcExec *exec, int64_t count, size_t item_size);
// Of a large one, pages of zeros cost nothing until they are written.
uint8_t *tc_claim_copy(TcExec *exec, const uint8_t *bytes, int64_t size);
void tc_return_memory(TcMachine *machine, void *memory, int64_t count, size_t item_size);

// execute.c
// Each of these finds a limit that is passed.
bool tc_count_step(TcExec *exec);
bool tc_check_depth(TcExec *exec, int depth);
// The frame of a call's function, with its arguments set.
TcData **tc_make_frame(const TcExec *exec, const TcStep *call);
void tc_free_frame(TcData **slots, int slot_count);
// For a function with one result at most, which is then to be released.
bool tc_call_function(TcExec *exec, const TcFunctionCode *callee, const TcData *const *arguments, TcData **result);
// Records why a function has no code to run.
bool tc_refuse_function(TcExec *exec, const TcOp *function);

// finding.c
bool tc_limit_reached(TcExec *exec, TcFindingKind kind, const char *format, ...) TC_PRINTF(3);
bool tc_has_warned(const TcExec *exec, TcFindingKind kind);
// NULL unless it is the first of its kind.
TcFinding *tc_warn(TcExec *exec, TcFindingKind kind, const char *format, ...) TC_PRINTF(3);
// Stops a threaded run, which then starts again in order. True if the run already is in order.
bool tc_needs_order(TcExec *exec);
// In a wide run, notes that rounding could have changed a lane that steers the run.
void tc_note_if_unstable(TcExec *exec, const TcData *data, int64_t lane);

// wrapped_address.c. Adds to an out-of-bounds finding where the address overflowed, if it did.
void tc_explain_address(TcExec *exec, const TcData *addresses);
// The function of an arith.extsi that warns if a product behind its operand wrapped.
bool tc_run_widening(TcExec *exec, const TcStep *step);

// gaps.c
TcIntList tc_strided_view_of(const TcOp *entry, int argument);
void tc_warn_of_gaps(TcExec *exec, const TcBuffer *buffer, int64_t offset, int64_t size, int64_t count, bool is_store);

// buffer.c
// With a copy of `bytes`, or with zeros if that is NULL.
TcBuffer *tc_argument_buffer(TcExec *exec, int argument, const uint8_t *bytes, int64_t size);
// Of the next buffer that the program makes.
uint64_t tc_next_buffer_address(const TcExec *exec);
void tc_buffer_destroy(TcMachine *machine, TcBuffer *buffer);
// "arg2", or "the buffer made at ..."
void tc_buffer_print(TcText *out, const TcBuffer *buffer);

// buffer_state.c. Poison and shadows of `count` elements of `size` bytes.
void tc_load_state(const TcBuffer *buffer, TcScalarType element, int64_t offset, TcData *to, int64_t lane,
                   int64_t count);
bool tc_store_state(TcExec *exec, TcBuffer *buffer, TcScalarType element, int64_t offset, const TcData *from,
                    int64_t lane, int64_t count);
bool tc_poison_buffer(TcExec *exec, TcBuffer *buffer, int granule, TcPoison poison);
void tc_free_buffer_state(TcMachine *machine, TcBuffer *buffer);

// lane_bytes.c
void tc_bytes_to_lanes(TcScalarType type, const uint8_t *bytes, TcLane *lanes, int64_t count);
void tc_lanes_to_bytes(TcScalarType type, const TcLane *lanes, uint8_t *bytes, int64_t count);

// ordering.c. A clock has an entry for each program.
void tc_release_clock(const TcMachine *machine, TcProgram *program, uint32_t *clock);
void tc_acquire_clock(const TcMachine *machine, TcProgram *program, const uint32_t *clock);

// ranks.c
// Runs the entry on every rank, with all accesses to windows checked exactly.
void tc_run_ranks(TcExec *host);
// `what` completes "waits for ...", and is NULL once the rank goes on.
void tc_note_rank_waits(const TcExec *exec, const char *what);
// Says what each rank waits for.
bool tc_report_stuck_ranks(TcExec *exec);

// entry.c
bool tc_make_argument_buffers(TcExec *exec);
bool tc_bind_arguments(TcExec *exec);
// Of an argument that is a buffer; else it has none.
TcView tc_view_of_argument(const TcMachine *machine, int argument);
bool tc_view_is_dense(const TcView *view, int rank, const int64_t *shape);

// outputs.c
// `output` has its element type set.
bool tc_add_effect(TcExec *exec, TcOutputList *effects, TcOutput output, const TcData *data);
bool tc_collect_results(TcExec *exec, const TcStep *terminator);
bool tc_collect_arguments(TcExec *exec);

// grid.c
// Runs the whole grid, and says which bytes of each argument may be raced on. False if none may.
bool tc_run_grid(TcMachine *machine, int threads, TcByteRange *contested);
void tc_worker_init(TcWorker *worker, TcMachine *machine, TcFinding *finding);
// Hands the worker's footprints to `first`, and frees the rest.
void tc_worker_finish(TcWorker *worker, TcWorker *first);
void tc_run_program(TcMachine *machine, TcWorker *worker, TcData **slots, int64_t number);
// Runs programs until none is left or the run stops.
void tc_run_programs(TcMachine *machine, TcWorker *worker);
void tc_program_coordinates(const TcMachine *machine, int64_t number, int64_t program[3]);

// sharing.c. Takes NULL.
void tc_team_free(struct TcTeam *team);

// scheduler.c
// Makes a task of each program, with a frame of its own. They run once the caller finishes.
bool tc_start_all_programs(TcExec *host);
// Waits for the programs that were set aside, and frees the scheduler.
void tc_finish_tasks(TcMachine *machine, TcWorker *first);
