// A worker: a child process for work that may crash or hang. It leads a process group, which ends when it does.
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "base/error.h"

typedef struct TcProcess {
  pid_t id; // 0 if none is running.
  FILE *errors;
} TcProcess;

// Zeroed memory that workers and their parent all see.
void *tc_map_shared(size_t size);
void tc_unmap_shared(void *memory, size_t size);

bool tc_process_start(TcProcess *worker, void (*work)(void *state), void *state, TcError *error);
bool tc_process_has_ended(const TcProcess *worker);
// Waits for the end, and gives the status as waitpid does. Appends what the worker printed to `errors`, unless that is
// NULL.
int tc_process_finish(TcProcess *worker, TcText *errors);
void tc_process_kill(TcProcess *worker);

// For a worker: it dies after this much more time, of its own processor and of the clock. Zero sets no limit.
void tc_limit_time(double processor_seconds, double clock_seconds);
bool tc_is_timeout_signal(int number);
// Those that this process may run on.
int tc_core_count(void);

// Appends all of a file that another process wrote, up to a limit.
void tc_read_back(FILE *file, TcText *out);
