// Child processes. Only this file starts one or waits for one.
#pragma once

#include <sys/types.h>

#include "base/error.h"

typedef struct TcProcess {
  pid_t id; // 0 if none is running.
} TcProcess;

// Runs `work` in a copy of this process, which exits when that returns. The copy dumps no core, and is sent
// `orphan_signal` if this process ends first.
bool tc_process_fork(TcProcess *process, int orphan_signal, void (*work)(void *state), void *state, TcError *error);
// Starts a script of /bin/sh. `argument` may be NULL. It reaches the script as $1, so that the shell never reads it as
// code. `streams` are the descriptors for standard input, output and error; with -1, the script shares ours.
bool tc_process_start_shell(TcProcess *process, const char *script, const char *argument, const int streams[3],
                            TcError *error);
// Likewise, but if this process ends first, the script and all that it started are sent SIGTERM. They stay in our
// process group, so they can still read the terminal.
bool tc_process_start_guarded_shell(TcProcess *process, const char *script, const char *argument, const int streams[3],
                                    TcError *error);

// These three do not reap the process, so its id cannot go to another yet.
bool tc_process_has_ended(const TcProcess *process);
bool tc_process_ends_within(const TcProcess *process, int seconds);
void tc_process_await_end(const TcProcess *process);

// Waits for the end, and gives the status as waitpid does.
int tc_process_reap(TcProcess *process);
// Sends SIGTERM, and SIGKILL if that has not ended it within the grace period. Reaps it.
void tc_process_stop(TcProcess *process, int grace_seconds);

// Sends SIGTERM to the children that this thread started. It is safe in a signal handler.
void tc_terminate_children(void);

// A shell's status for a command that a signal ended is this plus the signal's number.
enum { TC_SIGNAL_STATUS = 128 };
// A status of waitpid, as a shell would give it.
int tc_shell_status(int wait_status);
