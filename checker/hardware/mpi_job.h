// Runs a lowered program as one process for each rank, through a temporary case folder.
#pragma once

#include "compiler/runtime/cpu/cpu.h"
#include "interpreter/run.h"

// `seconds` is that of the slowest rank.
bool tc_run_mpi_job(const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result, double *seconds,
                    TcError *error);
