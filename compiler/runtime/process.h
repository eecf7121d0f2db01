// Compiled code runs in a child process, where it cannot harm this one. It sends what it made back through a pipe.
#pragma once

#include <pthread.h>

#include "compiler/runtime/cpu/grid.h"
#include "compiler/runtime/result.h"

typedef struct TcChild {
  int pipe;
  pthread_mutex_t lock; // Of threads that fail together, one reports.
} TcChild;

// Gives the seconds that the run took.
typedef double TcServe(TcChild *child, const void *state);

typedef struct TcChildJob {
  const char *subject; // For messages: "the compiled program".
  TcServe *serve;
  const void *state;
  int time_limit; // The seconds after which the child is stopped.
} TcChildJob;

// A limit or a missing part is a TC_ERROR_UNSUPPORTED.
bool tc_run_in_child(const TcChildJob *job, TcCpuResult *result, TcError *error);

// For the child.

void tc_child_send(const TcChild *child, const TcCpuOutput *output);
// As an output that is an array of bytes.
void tc_child_send_bytes(const TcChild *child, const void *bytes, size_t size);
_Noreturn void tc_child_fail(TcChild *child, TcGridFailure failure, const char *format, ...) TC_PRINTF(3);
// The end of a child that does not return from its TcServe. It must then exit.
void tc_child_finish(const TcChild *child, double seconds);
