#include "compiler/runtime/cpu/thread_pool.h"
#include "base/clock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BATCHES_PER_THREAD = 16, TIMING_COUNT = 251 };

// Waking a thread and waiting for it take about this many seconds, so a shorter loop runs on one.
static const double shortest_shared_loop = 50e-6;

typedef struct Loop {
  TcNativeProgram *program;
  TcNativeIterations *iterations;
  const void *captures;
  int64_t count;
  int64_t batch;
  atomic_int_fast64_t next;
} Loop;

// What an iteration of a loop took when it last ran.
typedef struct Timing {
  TcNativeIterations *iterations;
  double seconds;
} Timing;

struct TcThreadPool {
  int size;
  size_t stack_size;
  TC_LIST(pthread_t) helpers;
  Timing timings[TIMING_COUNT];
  bool is_in_loop;

  pthread_mutex_t lock; // Guards the rest.
  pthread_cond_t has_work;
  pthread_cond_t is_idle;
  Loop *loop;     // NULL unless iterations may be left.
  int busy_count; // Of the helpers.
  bool is_closing;
};

// Gives the number of iterations that this thread ran.
static int64_t take_batches(Loop *loop) {
  for (int64_t done = 0;;) {
    int64_t first = atomic_fetch_add(&loop->next, loop->batch);
    if (first >= loop->count) return done;
    int64_t count = loop->count - first < loop->batch ? loop->count - first : loop->batch;
    loop->iterations(loop->program, loop->captures, first, first + count);
    done += count;
  }
}

static void *help(void *state) {
  TcThreadPool *pool = state;
  pthread_mutex_lock(&pool->lock);
  while (!pool->is_closing) {
    Loop *loop = pool->loop;
    if (!loop) {
      pthread_cond_wait(&pool->has_work, &pool->lock);
      continue;
    }
    pool->busy_count++;
    pthread_mutex_unlock(&pool->lock);
    take_batches(loop);
    pthread_mutex_lock(&pool->lock);
    pool->loop = NULL;
    if (--pool->busy_count == 0) pthread_cond_signal(&pool->is_idle);
  }
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

static void start_helpers(TcThreadPool *pool, int64_t most_threads) {
  while (pool->helpers.count + 1 < pool->size && pool->helpers.count + 1 < most_threads) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, pool->stack_size);
    pthread_t helper;
    if (pthread_create(&helper, &attributes, help, pool) == 0)
      TC_PUSH(NULL, &pool->helpers, helper);
    else
      pool->size = pool->helpers.count + 1;
    pthread_attr_destroy(&attributes);
  }
}

static void offer(TcThreadPool *pool, Loop *loop) {
  start_helpers(pool, loop->count);
  loop->batch = 1 + loop->count / ((int64_t)pool->size * BATCHES_PER_THREAD);
  pthread_mutex_lock(&pool->lock);
  pool->loop = loop;
  pthread_mutex_unlock(&pool->lock);
  pthread_cond_broadcast(&pool->has_work);
}

static void wait_for_helpers(TcThreadPool *pool) {
  pthread_mutex_lock(&pool->lock);
  pool->loop = NULL;
  while (pool->busy_count > 0) pthread_cond_wait(&pool->is_idle, &pool->lock);
  pthread_mutex_unlock(&pool->lock);
}

void tc_thread_pool_run(TcThreadPool *pool, TcNativeProgram *program, TcNativeIterations *iterations,
                        const void *captures, int64_t count) {
  if (count <= 0) return;
  if (pool->size == 1 || pool->is_in_loop || count == 1) {
    iterations(program, captures, 0, count);
    return;
  }
  Loop loop = {program, iterations, captures, count, .batch = count};
  Timing *timing = &pool->timings[(uintptr_t)iterations % TIMING_COUNT];
  pool->is_in_loop = true;
  if (timing->iterations != iterations || timing->seconds * (double)count >= shortest_shared_loop) offer(pool, &loop);
  double start = tc_monotonic_seconds();
  int64_t done = take_batches(&loop);
  if (done > 0) *timing = (Timing){iterations, (tc_monotonic_seconds() - start) / (double)done};
  wait_for_helpers(pool);
  pool->is_in_loop = false;
}

TcThreadPool *tc_thread_pool_create(int size, size_t stack_size) {
  TcThreadPool *pool = tc_allocate(sizeof *pool);
  *pool = (TcThreadPool){size, stack_size, .lock = PTHREAD_MUTEX_INITIALIZER, .has_work = PTHREAD_COND_INITIALIZER,
                         .is_idle = PTHREAD_COND_INITIALIZER};
  return pool;
}

void tc_thread_pool_free(TcThreadPool *pool) {
  pthread_mutex_lock(&pool->lock);
  pool->is_closing = true;
  pthread_mutex_unlock(&pool->lock);
  pthread_cond_broadcast(&pool->has_work);
  for (int i = 0; i < pool->helpers.count; i++) pthread_join(pool->helpers.items[i], NULL);
  free(pool->helpers.items);
  free(pool);
}
