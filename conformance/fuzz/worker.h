// A child process for work that may crash or hang. It leads a process group, which ends when it does.
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "ir/support/error.h"

typedef struct TcWorker {
  pid_t id; // 0 if none is running.
  FILE *errors;
} TcWorker;

// Zeroed memory that workers and their parent all see.
void *tc_shared_allocate(size_t size);
void tc_shared_free(void *memory, size_t size);

bool tc_worker_start(TcWorker *worker, void (*work)(void *state), void *state, TcError *error);
bool tc_worker_has_ended(const TcWorker *worker);
// Waits for the end, and gives the status as waitpid does. Appends what the worker printed to `errors`.
int tc_worker_finish(TcWorker *worker, TcText *errors);
void tc_worker_kill(TcWorker *worker);

// For a worker: it dies after this much more time, of its own processor and of the clock. Zero sets no limit.
void tc_limit_time(double processor_seconds, double clock_seconds);
bool tc_is_timeout_signal(int number);

// Appends all of a file that another process wrote, up to a limit.
void tc_read_back(FILE *file, TcText *out);
