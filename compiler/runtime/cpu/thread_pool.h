// Threads that share the iterations of one parallel loop after another.
#pragma once

#include "compiler/codegen/native.h"

typedef struct TcThreadPool TcThreadPool;

// `size` counts the caller's thread. The others start when a loop first has work for them, if they can.
TcThreadPool *tc_thread_pool_create(int size, size_t stack_size);
void tc_thread_pool_free(TcThreadPool *pool);

// Returns when all iterations have run. A loop within another runs on the thread that meets it.
void tc_thread_pool_run(TcThreadPool *pool, TcNativeProgram *program, TcNativeIterations *iterations,
                        const void *captures, int64_t count);
