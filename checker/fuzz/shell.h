// Runs an outside command as a filter, and reads from its status and its complaints how it ended.
#pragma once

#include "checker/fuzz/outcome.h"

// With this, mlir-opt and its kin print IR that their verifier would reject.
#define TC_NO_VERIFIER "--verify-each=false"

typedef struct TcShellRun {
  int status; // As a shell gives it: 128 and up for a signal.
  TcText output;
  TcText errors;
} TcShellRun;

// `flags` go at the end of the command. There is no time limit, so this is for a worker. The run is to be freed.
TcShellRun tc_shell_run(const char *command, const char *flags, TcSpan input);
void tc_shell_run_free(TcShellRun *run);

// It succeeded, and reported no error. A pipeline's status alone does not tell.
bool tc_shell_has_accepted(const TcShellRun *run);
// The signal that ended it, or a part of it; else 0.
int tc_shell_signal(const TcShellRun *run);
// The line that best says why a process failed. It may be empty.
TcSpan tc_find_complaint(const char *errors);

// Makes the outcome a crash. `cause` is short: the name of a signal, or an exit.
void tc_outcome_set_crash(TcOutcome *outcome, const char *cause, const char *errors);
