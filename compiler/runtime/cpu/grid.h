// Runs compiled code over a grid, on threads. This belongs in a process of its own: a failure ends the process.
#pragma once

#include "compiler/codegen/native.h"
#include "compiler/runtime/cpu/heap.h"
#include "compiler/runtime/mpi/rank.h"
#include "ir/array.h"

typedef enum TcGridFailure { TC_GRID_ASSERTION = 1, TC_GRID_CRASH, TC_GRID_OUT_OF_BOUNDS, TC_GRID_LIMIT } TcGridFailure;

typedef struct TcNativeRun {
  const TcNativeCode *code;
  const TcLaunch *launch;
  const int64_t *arguments;
  int64_t *results; // Those of the first program.
  int result_words;
  void (*fail)(void *state, TcGridFailure failure, const char *message); // Does not return.
  void *state;
  TcRank *rank; // NULL unless the launch has ranks.
  TcHeap *heap;
} TcNativeRun;

// Starts a thread whose stack suits the code.
bool tc_start_native_thread(const TcNativeCode *code, pthread_t *thread, void *(*run)(void *state), void *state);
// Call it on such a thread, which takes part. Gives the seconds from the start of the first program to the end of the
// last.
double tc_run_native_grid(const TcNativeRun *run);
