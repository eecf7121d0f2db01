// A fast way to run a kernel of the tile dialect: all the threads of a block at once, as the lanes of each value.
//
// It reports nothing. At anything that could be a finding it stops the run, which starts again with
// one thread at a time. So what it completes has no race, and does not depend on the order of threads.
#pragma once

#include "interpreter/machine.h"

typedef struct TcLockstep TcLockstep;

// For one worker. NULL if the entry is no kernel, or has an op that cannot run so.
TcLockstep *tc_lockstep_create(const TcFunctionCode *entry);
// Takes NULL.
void tc_lockstep_free(TcLockstep *block);

// Like tc_run_code for the entry's body.
const TcStep *tc_run_in_lockstep(TcExec *exec, TcLockstep *block);
