// The parallel loops of a compiled program, which threads share if they take long enough.
#pragma once

#include "compiler/codegen/native.h"

typedef struct TcParallelLoops TcParallelLoops;

// `threads` counts the caller's.
TcParallelLoops *tc_parallel_loops_create(int threads, size_t stack_size);
void tc_parallel_loops_free(TcParallelLoops *loops);

// Returns when all iterations have run. A loop within another runs on the thread that meets it.
void tc_share_native_loop(TcParallelLoops *loops, TcNativeProgram *program, TcNativeIterations *iterations,
                          const void *captures, int64_t count);
