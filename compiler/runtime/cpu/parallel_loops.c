#include "compiler/runtime/cpu/parallel_loops.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/thread_pool.h"

enum { TIMING_COUNT = 251 };

// Waking a thread and waiting for it take about this many seconds, so a shorter loop runs on one.
static const double shortest_shared_loop = 50e-6;

typedef struct Loop {
  TcNativeProgram *program;
  TcNativeIterations *iterations;
  const void *captures;
  int64_t own_count; // Of the iterations that the caller's thread ran.
  double own_seconds;
} Loop;

// What an iteration of a loop took when it last ran.
typedef struct Timing {
  TcNativeIterations *iterations;
  double seconds;
} Timing;

struct TcParallelLoops {
  TcThreadPool *pool; // NULL for one thread.
  Timing timings[TIMING_COUNT];
  bool is_in_loop;
};

static void run_batch(void *state, int thread, int64_t first, int64_t end) {
  Loop *loop = state;
  double start = tc_monotonic_seconds();
  loop->iterations(loop->program, loop->captures, first, end);
  if (thread > 0) return;
  loop->own_seconds += tc_monotonic_seconds() - start;
  loop->own_count += end - first;
}

void tc_share_native_loop(TcParallelLoops *loops, TcNativeProgram *program, TcNativeIterations *iterations,
                          const void *captures, int64_t count) {
  if (count <= 0) return;
  if (!loops->pool || loops->is_in_loop || count == 1) {
    iterations(program, captures, 0, count);
    return;
  }
  Loop loop = {program, iterations, .captures = captures};
  Timing *timing = &loops->timings[(uintptr_t)iterations % TIMING_COUNT];
  loops->is_in_loop = true;
  if (timing->iterations == iterations && timing->seconds * (double)count < shortest_shared_loop) {
    run_batch(&loop, 0, 0, count);
  } else {
    tc_thread_pool_run(loops->pool, run_batch, &loop, count);
  }
  if (loop.own_count > 0) *timing = (Timing){iterations, loop.own_seconds / (double)loop.own_count};
  loops->is_in_loop = false;
}

TcParallelLoops *tc_parallel_loops_create(int threads, size_t stack_size) {
  TcParallelLoops *loops = tc_allocate(sizeof *loops);
  if (threads > 1) loops->pool = tc_thread_pool_create(threads, stack_size);
  return loops;
}

void tc_parallel_loops_free(TcParallelLoops *loops) {
  tc_thread_pool_free(loops->pool);
  free(loops);
}
