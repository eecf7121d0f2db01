// A child process for work that may crash, hang or print without end. It leads a process group, which ends when it
// does. It guards against accidents, not against hostile code.
#pragma once

#include <stdio.h>

#include "base/process.h"

typedef struct TcSandbox {
  TcProcess process;
  FILE *printed;
} TcSandbox;

// Zeroed memory that sandboxes and their parent all see.
void *tc_map_shared(size_t size);
void tc_unmap_shared(void *memory, size_t size);

bool tc_sandbox_start(TcSandbox *sandbox, void (*work)(void *state), void *state, TcError *error);
// Waits for the end, and gives the status as waitpid does. Appends what the work printed to `printed`, unless that is
// NULL.
int tc_sandbox_finish(TcSandbox *sandbox, TcText *printed);
// Does nothing if none is running.
void tc_sandbox_kill(TcSandbox *sandbox);

// For the work: it dies after this much more time, of its own processor and of the clock. Zero sets no limit.
void tc_limit_time(double processor_seconds, double clock_seconds);
bool tc_is_timeout_signal(int number);

// Appends all of a file that another process wrote, up to a limit.
void tc_read_back(FILE *file, TcText *out);
