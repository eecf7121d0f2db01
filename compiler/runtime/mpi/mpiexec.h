// Starts the ranks of a job on this machine, and tells whether this process is one of a job's.
#pragma once

#include "base/error.h"

typedef struct TcMpiJob {
  int ranks;
  const char *const *words; // For this program, which runs once for each rank. NULL ends them.
  const char *folder;       // Rank N's standard output goes to the file printedN in here.
  int time_limit;           // Seconds.
  // Asked now and then, since mpiexec overlooks a rank that ends before it has joined the others.
  bool (*has_failed)(void *state);
  void *state;
} TcMpiJob;

bool tc_is_under_launcher(void);
// Whether both mpiexec and the library can be found.
bool tc_mpi_is_installed(void);

// Waits until the job has ended, or stops it. Fails if it cannot be started, or outlasts its limit.
bool tc_mpiexec(const TcMpiJob *job, TcError *error);
