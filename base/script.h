// Starts a script of /bin/sh.
#pragma once

#include <sys/types.h>

#include "base/error.h"

// A shell's status for a command that a signal ended is this plus the signal's number.
enum { TC_SIGNAL_STATUS = 128 };

// `argument` may be NULL. It reaches the script as $1, so that the shell never reads it as code. `streams` are the
// descriptors for standard input, output and error; with -1, the script shares ours.
bool tc_script_start(const char *script, const char *argument, const int streams[3], pid_t *shell, TcError *error);
// Gives the status as a shell would.
int tc_script_wait(pid_t shell);
