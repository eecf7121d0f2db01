// Compiled code runs in a child process, where it cannot harm this one. It sends what it made back through a pipe.
#pragma once

#include <pthread.h>

#include "compiler/targets/cpu.h"
#include "compiler/targets/grid.h"

typedef struct TcChild {
  int pipe;
  pthread_mutex_t lock; // Of threads that fail together, one reports.
} TcChild;

// Gives the seconds that the run took.
typedef double TcServe(TcChild *child, const void *state);

// Stops the child after `time_limit` seconds. A limit or a missing part is a TC_ERROR_UNSUPPORTED.
bool tc_run_in_child(TcServe *serve, const void *state, int time_limit, TcCpuResult *result, TcError *error);

// For the child.

void tc_child_send(const TcChild *child, const TcCpuOutput *output);
_Noreturn void tc_child_fail(TcChild *child, TcGridFailure failure, const char *format, ...) TC_PRINTF(3);
// The end of a child that does not return from its TcServe. It must then exit.
void tc_child_finish(const TcChild *child, double seconds);

// The words of an argument: a scalar, or a buffer whose dense copy of the array is at `address`.
void tc_describe_argument(const TcType *type, const TcArray *array, uint64_t address, int64_t *words);
// An array for the result that the words describe. That of a memref is yet to be filled: `dense` gets its words.
TcArray tc_result_array(TcChild *child, const TcType *type, const int64_t *words, int64_t *dense);
// Finds a memref argument whose layout does not fit a dense array.
bool tc_check_dense_arguments(const TcLaunch *launch, TcError *error);
