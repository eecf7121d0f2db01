#include "compiler/runtime/cpu/grid.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/cores.h"
#include "compiler/runtime/cpu/parallel_loops.h"
#include "compiler/runtime/words.h"

enum {
  MOST_WORKERS = 4096,
  SPARE_STACK = 64 << 20,
  POLLS_BEFORE_YIELDING = 1 << 12, // After this many, a program is taken to be waiting for another.
  BATCHES_PER_WORKER = 16,
};

typedef struct Grid {
  const TcNativeRun *run;
  int64_t program_count;
  int64_t batch;
  int threads_per_worker; // For parallel loops.
  atomic_int_fast64_t next_program;
  pthread_mutex_t lock; // Guards the workers.
  pthread_t workers[MOST_WORKERS];
  int worker_count;
  atomic_int starting; // Workers that have yet to take a program.
} Grid;

typedef struct Worker {
  TcNativeProgram program; // First, so that the services can find the worker.
  Grid *grid;
  int64_t polls;
  TcParallelLoops *loops;
} Worker;

static void give_up(const Grid *grid, TcGridFailure failure, const char *message) {
  grid->run->fail(grid->run->state, failure, message);
}

static void *allocate(TcNativeProgram *program, int64_t size) {
  const Grid *grid = ((Worker *)program)->grid;
  void *memory = size >= 0 ? tc_heap_allocate(grid->run->heap, (size_t)size) : NULL;
  if (!memory) give_up(grid, TC_GRID_LIMIT, "the compiled program ran out of memory");
  return memory;
}

static void release(TcNativeProgram *program, void *memory) {
  tc_heap_release(((Worker *)program)->grid->run->heap, memory);
}

static void copy(TcNativeProgram *program, int64_t element_size, int64_t rank, const int64_t *from, const int64_t *to) {
  (void)program;
  tc_copy_view(element_size, rank, from, to);
}

static void fail(TcNativeProgram *program, const char *message) {
  give_up(((Worker *)program)->grid, TC_GRID_ASSERTION, message);
}

static int64_t communicate(TcNativeProgram *program, int64_t request, const int64_t *words) {
  const Grid *grid = ((Worker *)program)->grid;
  if (!grid->run->rank) give_up(grid, TC_GRID_LIMIT, "this program is distributed, so it needs --ranks N");
  int64_t answer = 0;
  const char *fault = tc_rank_serve(grid->run->rank, (TcRankRequest)request, words, &answer);
  if (fault) give_up(grid, TC_GRID_ASSERTION, fault);
  return answer;
}

static void share(TcNativeProgram *program, TcNativeIterations *iterations, const void *captures, int64_t count) {
  tc_share_native_loop(((Worker *)program)->loops, program, iterations, captures, count);
}

static size_t stack_size(const TcNativeCode *code) {
  return (size_t)code->stack_size + SPARE_STACK;
}

bool tc_start_native_thread(const TcNativeCode *code, pthread_t *thread, void *(*run)(void *state), void *state) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size(code));
  bool has_started = pthread_create(thread, &attributes, run, state) == 0;
  pthread_attr_destroy(&attributes);
  return has_started;
}

static void *work(void *state);

static void add_worker(Grid *grid) {
  pthread_mutex_lock(&grid->lock);
  atomic_fetch_add(&grid->starting, 1);
  bool is_added = grid->worker_count < MOST_WORKERS &&
                  tc_start_native_thread(grid->run->code, &grid->workers[grid->worker_count], work, grid);
  grid->worker_count += is_added;
  atomic_fetch_sub(&grid->starting, !is_added);
  pthread_mutex_unlock(&grid->lock);
}

// A program that waits may wait for one that has not begun, so it starts another worker.
static void poll_others(TcNativeProgram *program) {
  Worker *worker = (Worker *)program;
  Grid *grid = worker->grid;
  if (++worker->polls % POLLS_BEFORE_YIELDING != 0) return;
  if (atomic_load(&grid->next_program) < grid->program_count && atomic_load(&grid->starting) == 0) add_worker(grid);
  sched_yield();
}

static void run_program(Worker *worker, int64_t number, int64_t *spare_results) {
  const TcNativeRun *run = worker->grid->run;
  int64_t rest = number;
  for (int axis = 0; axis < 3; axis++) {
    worker->program.grid[axis] = (int32_t)run->launch->grid[axis];
    worker->program.id[axis] = (int32_t)(rest % run->launch->grid[axis]);
    rest /= run->launch->grid[axis];
  }
  worker->polls = 0;
  run->code->entry(&worker->program, run->arguments, number == 0 ? run->results : spare_results);
}

static void *work(void *state) {
  Grid *grid = state;
  Worker worker = {{.allocate = allocate,
                    .release = release,
                    .copy = copy,
                    .fail = fail,
                    .poll = poll_others,
                    .communicate = communicate,
                    .share = share},
                   grid,
                   .loops = tc_parallel_loops_create(grid->threads_per_worker, stack_size(grid->run->code))};
  int64_t *spare_results = tc_allocate(sizeof(int64_t) * (size_t)(grid->run->result_words + 1));
  int64_t first = atomic_fetch_add(&grid->next_program, grid->batch);
  atomic_fetch_sub(&grid->starting, 1);
  for (; first < grid->program_count; first = atomic_fetch_add(&grid->next_program, grid->batch)) {
    for (int64_t i = first; i < first + grid->batch && i < grid->program_count; i++)
      run_program(&worker, i, spare_results);
  }
  free(spare_results);
  tc_parallel_loops_free(worker.loops);
  return NULL;
}

// Ranks may share a machine, so by default they divide its cores.
static int thread_count(const TcLaunch *launch) {
  if (launch->threads > 0) return launch->threads;
  int count = tc_core_count();
  if (launch->ranks > 0) count /= launch->ranks;
  return count > 0 ? count : 1;
}

static void join_workers(Grid *grid) {
  for (int joined = 0;; joined++) {
    pthread_mutex_lock(&grid->lock);
    bool is_left = joined < grid->worker_count;
    pthread_mutex_unlock(&grid->lock);
    if (!is_left) return;
    pthread_join(grid->workers[joined], NULL);
  }
}

double tc_run_native_grid(const TcNativeRun *run) {
  const int64_t *size = run->launch->grid;
  Grid grid = {.run = run, .program_count = size[0] * size[1] * size[2], .lock = PTHREAD_MUTEX_INITIALIZER};
  if (grid.program_count == 0) return 0;
  int threads = thread_count(run->launch);
  int workers = run->code->depends_on_order ? 1 : threads < grid.program_count ? threads : (int)grid.program_count;
  grid.threads_per_worker = threads / workers;
  // Programs that may wait are taken one at a time, lest one wait for another in its own batch.
  grid.batch = run->code->depends_on_order ? 1 : 1 + grid.program_count / ((int64_t)workers * BATCHES_PER_WORKER);
  double start = tc_monotonic_seconds();
  for (int i = 1; i < workers; i++) add_worker(&grid);
  atomic_fetch_add(&grid.starting, 1);
  work(&grid);
  join_workers(&grid);
  return tc_monotonic_seconds() - start;
}
