// Threads that share the iterations of one loop after another.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct TcThreadPool TcThreadPool;

// `size` counts the caller's thread. The others start when a loop first has work for them, if they can. A stack size of
// 0 is the system's.
TcThreadPool *tc_thread_pool_create(int size, size_t stack_size);
// Takes NULL.
void tc_thread_pool_free(TcThreadPool *pool);

// Runs a batch of iterations. `thread` is below the pool's size, and 0 for the caller's.
typedef void TcBatch(void *state, int thread, int64_t first, int64_t end);
// Returns when all iterations have run. One loop runs at a time.
void tc_thread_pool_run(TcThreadPool *pool, TcBatch *batch, void *state, int64_t count);
