#include "base/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/list.h"

// Loops often follow one another faster than a thread can be woken, so a thread polls this many seconds before it
// sleeps.
static const double polling_time = 500e-6;

typedef struct Loop {
  TcBatch *batch;
  void *state;
  int64_t count;
  int thread_count;
  atomic_int_fast64_t next;
} Loop;

struct TcThreadPool {
  int size;
  size_t stack_size;
  TC_LIST(pthread_t) helpers;
  atomic_int numbered_count;

  pthread_mutex_t lock; // Guards changes to the rest.
  pthread_cond_t has_work;
  pthread_cond_t is_idle;
  Loop *_Atomic loop;    // NULL unless iterations may be left.
  atomic_int busy_count; // Of the helpers.
  atomic_bool is_closing;
};

// Batches shrink as the loop nears its end, so that the threads finish together.
static void take_batches(Loop *loop, int thread) {
  for (;;) {
    int64_t size = 1 + (loop->count - loop->next) / (4 * (int64_t)loop->thread_count);
    if (size < 1) return;
    int64_t first = atomic_fetch_add(&loop->next, size);
    if (first >= loop->count) return;
    loop->batch(loop->state, thread, first, loop->count - first < size ? loop->count : first + size);
  }
}

static bool is_wanted(const TcThreadPool *pool) {
  return pool->loop || pool->is_closing;
}

static bool is_idle(const TcThreadPool *pool) {
  return pool->busy_count == 0;
}

// Returns with the lock held.
static void lock_when(TcThreadPool *pool, bool (*holds)(const TcThreadPool *pool), pthread_cond_t *change) {
  double end = tc_monotonic_seconds() + polling_time;
  while (!holds(pool) && tc_monotonic_seconds() < end) sched_yield();
  pthread_mutex_lock(&pool->lock);
  while (!holds(pool)) pthread_cond_wait(change, &pool->lock);
}

static void *help(void *state) {
  TcThreadPool *pool = state;
  int thread = ++pool->numbered_count;
  for (;;) {
    lock_when(pool, is_wanted, &pool->has_work);
    Loop *loop = pool->loop;
    pool->busy_count += loop != NULL;
    pthread_mutex_unlock(&pool->lock);
    if (!loop) return NULL;
    take_batches(loop, thread);
    pthread_mutex_lock(&pool->lock);
    pool->loop = NULL;
    if (--pool->busy_count == 0) pthread_cond_signal(&pool->is_idle);
    pthread_mutex_unlock(&pool->lock);
  }
}

static void start_helpers(TcThreadPool *pool, int64_t most_threads) {
  while (pool->helpers.count + 1 < pool->size && pool->helpers.count + 1 < most_threads) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (pool->stack_size > 0) pthread_attr_setstacksize(&attributes, pool->stack_size);
    pthread_t helper;
    if (pthread_create(&helper, &attributes, help, pool) == 0)
      TC_PUSH(NULL, &pool->helpers, helper);
    else
      pool->size = pool->helpers.count + 1;
    pthread_attr_destroy(&attributes);
  }
}

static void offer(TcThreadPool *pool, Loop *loop) {
  pthread_mutex_lock(&pool->lock);
  pool->loop = loop;
  pthread_mutex_unlock(&pool->lock);
}

void tc_thread_pool_run(TcThreadPool *pool, TcBatch *batch, void *state, int64_t count) {
  start_helpers(pool, count);
  Loop loop = {batch, state, count, .thread_count = pool->helpers.count + 1};
  offer(pool, &loop);
  pthread_cond_broadcast(&pool->has_work);
  take_batches(&loop, 0);
  offer(pool, NULL);
  lock_when(pool, is_idle, &pool->is_idle);
  pthread_mutex_unlock(&pool->lock);
}

TcThreadPool *tc_thread_pool_create(int size, size_t stack_size) {
  TcThreadPool *pool = tc_allocate(sizeof *pool);
  *pool = (TcThreadPool){size, stack_size, .lock = PTHREAD_MUTEX_INITIALIZER, .has_work = PTHREAD_COND_INITIALIZER,
                         .is_idle = PTHREAD_COND_INITIALIZER};
  return pool;
}

void tc_thread_pool_free(TcThreadPool *pool) {
  if (!pool) return;
  pthread_mutex_lock(&pool->lock);
  pool->is_closing = true;
  pthread_mutex_unlock(&pool->lock);
  pthread_cond_broadcast(&pool->has_work);
  for (int i = 0; i < pool->helpers.count; i++) pthread_join(pool->helpers.items[i], NULL);
  free(pool->helpers.items);
  free(pool);
}
