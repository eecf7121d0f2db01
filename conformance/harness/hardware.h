// Runs on the CPU, with results in the interpreter's terms.
#pragma once

#include "compiler/targets/cpu.h"
#include "interpreter/run.h"

// `seconds` is the best of `repeat` executions.
bool tc_run_on_cpu(const TcCpuProgram *program, const TcLaunch *launch, int repeat, TcRunResult *result,
                   double *seconds, TcError *error);
// First lowers the module, which holds the launch's entry, in place.
bool tc_compile_and_run_on_cpu(TcOp *module, const TcLaunch *launch, int repeat, TcRunResult *result, double *seconds,
                               TcError *error);
