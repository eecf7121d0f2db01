// Starts the ranks of a job on this machine, and tells whether this process is one of a job's.
#pragma once

#include "ir/support/error.h"

bool tc_is_under_launcher(void);

// Runs this program once for each rank with the words, which NULL ends, and waits until no process is left.
// What rank N prints on standard output goes to the file `folder`/printedN. Fails if the job outlasts the limit.
bool tc_mpiexec(int ranks, const char *const *words, const char *folder, int time_limit, TcError *error);
