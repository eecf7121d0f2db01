#include "interpreter/schedule/sharing.h"

#include <stdlib.h>

#include "base/cores.h"
#include "interpreter/machine.h"

enum { MOST_THREADS = 64 };

// Data is counted by references without locks, so each thread has its own frame and heap.
typedef struct Helper {
  _Alignas(128) TcExec exec; // Apart from the cache lines of the others.
  TcActor actor;
  TcProgram program;
  TcWorker worker;
  TcFinding finding; // Never shown.
  TcData **slots;
  int slot_count;
} Helper;

typedef struct TcTeam {
  TcThreadPool *pool;
  int size;
  Helper *helpers;
  void *storage;
} TcTeam;

int tc_spare_threads(const TcExec *exec) {
  if (!tc_runs_alone(exec) || exec->machine->is_threaded) return 1;
  if (exec->machine->team) return exec->machine->team->size;
  int threads = exec->machine->launch->threads > 0 ? exec->machine->launch->threads : tc_core_count();
  return threads < MOST_THREADS ? threads : MOST_THREADS;
}

static TcTeam *team_of(const TcExec *exec) {
  TcMachine *machine = exec->machine;
  if (machine->team) return machine->team;
  TcTeam *team = tc_allocate(sizeof *team);
  team->size = tc_spare_threads(exec);
  team->pool = tc_thread_pool_create(team->size, 0);
  team->storage = tc_allocate((size_t)(team->size + 1) * sizeof(Helper));
  team->helpers = tc_align_pointer(team->storage, _Alignof(Helper));
  for (Helper *helper = team->helpers; helper < team->helpers + team->size; helper++)
    helper->worker = (TcWorker){.heap.machine = machine, .finding = &helper->finding};
  return machine->team = team;
}

void tc_team_free(TcTeam *team) {
  if (!team) return;
  tc_thread_pool_free(team->pool);
  for (Helper *helper = team->helpers; helper < team->helpers + team->size; helper++) {
    free((void *)helper->slots);
    tc_heap_free(&helper->worker.heap);
    tc_arena_free(&helper->program.arena);
  }
  free(team->storage);
  free(team);
}

void tc_share(const TcExec *exec, TcBatch *batch, void *state, int64_t count) {
  if (count > 1 && tc_spare_threads(exec) > 1) {
    tc_thread_pool_run(team_of(exec)->pool, batch, state, count);
  } else if (count > 0) {
    batch(state, 0, 0, count);
  }
}

enum { LANES_OF_PART = 1 << 12 };

typedef struct SharedLanes {
  TcLanesWork *work;
  void *state;
  int64_t count;
} SharedLanes;

static void work_on_parts(void *state, int thread, int64_t first, int64_t end) {
  (void)thread;
  const SharedLanes *lanes = state;
  int64_t end_lane = end * LANES_OF_PART < lanes->count ? end * LANES_OF_PART : lanes->count;
  lanes->work(lanes->state, first * LANES_OF_PART, end_lane - first * LANES_OF_PART);
}

void tc_share_lanes(const TcExec *exec, TcLanesWork *work, void *state, int64_t count) {
  if (count < TC_FEWEST_SHARED_LANES) {
    work(state, 0, count);
  } else {
    tc_share(exec, work_on_parts, &(SharedLanes){work, state, count}, (count - 1) / LANES_OF_PART + 1);
  }
}

// Noise is drawn in order.
bool tc_may_share_bodies(const TcExec *exec) {
  const TcRunOptions *options = exec->options;
  return !options->wide && options->perturbation.scale == 0 && !exec->machine->is_traced && tc_spare_threads(exec) > 1;
}

// Gives the helper its own copy of each value that the body takes from outside.
static bool enter_body(Helper *helper, const TcExec *host, const TcCode *body) {
  if (helper->slot_count < host->actor->slot_count) {
    free((void *)helper->slots);
    helper->slot_count = host->actor->slot_count;
    helper->slots = (TcData **)tc_allocate((size_t)helper->slot_count * sizeof(TcData *));
  }
  helper->actor = (TcActor){.worker = &helper->worker,
                            .program = &helper->program,
                            .slot_count = host->actor->slot_count,
                            .depth = host->actor->depth,
                            .states = helper->actor.states};
  helper->exec = *host;
  helper->exec.actor = &helper->actor;
  helper->exec.slots = helper->slots;
  for (const TcStep *step = body->steps; step < body->steps + body->step_count; step++) {
    for (int i = 0; i < step->op->operands.count; i++) {
      TcData **slot = &helper->slots[step->operands[i]];
      if (*slot || tc_value_block(step->op->operands.items[i]) == body->block) continue;
      const TcData *outer = tc_in(host, step, i);
      *slot = outer && tc_is_plain_scalar(outer) ? tc_data_clone(&helper->exec, outer) : NULL;
      if (!*slot) return false;
    }
  }
  return true;
}

static void empty_slots(Helper *helper, const int *slots, int count) {
  for (int i = 0; i < count; i++) {
    tc_data_release(helper->slots[slots[i]]);
    helper->slots[slots[i]] = NULL;
  }
}

static void leave_body(Helper *helper, const TcCode *body) {
  empty_slots(helper, body->arguments, body->block->arguments.count);
  for (const TcStep *step = body->steps; step < body->steps + body->step_count; step++) {
    empty_slots(helper, step->operands, step->op->operands.count);
    empty_slots(helper, step->results, step->op->results.count);
  }
}

typedef struct SharedBody {
  TcMachine *machine;
  TcSharedBatch *batch;
  void *state;
} SharedBody;

static void run_batch(void *state, int thread, int64_t first, int64_t end) {
  const SharedBody *shared = state;
  TcMachine *machine = shared->machine;
  if (!machine->has_stopped && !shared->batch(&machine->team->helpers[thread].exec, shared->state, first, end))
    machine->has_stopped = true;
}

bool tc_share_body(TcExec *exec, const TcCode *body, TcSharedBatch *batch, void *state, int64_t count) {
  TcMachine *machine = exec->machine;
  TcTeam *team = team_of(exec);
  machine->is_threaded = true;
  bool ok = true;
  for (int i = 0; i < team->size; i++) ok &= enter_body(&team->helpers[i], exec, body);
  if (ok) tc_thread_pool_run(team->pool, run_batch, &(SharedBody){machine, batch, state}, count);

  int64_t steps_left = exec->steps_left;
  for (int i = 0; i < team->size; i++) {
    steps_left -= exec->steps_left - team->helpers[i].exec.steps_left;
    leave_body(&team->helpers[i], body);
  }
  ok &= !machine->has_stopped && steps_left >= 0;
  if (ok) exec->steps_left = steps_left;
  machine->is_threaded = false;
  machine->has_stopped = false;
  return ok;
}
