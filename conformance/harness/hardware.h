// Runs on the CPU, with results in the interpreter's terms.
#pragma once

#include "compiler/targets/cpu.h"
#include "interpreter/run.h"

typedef enum TcTarget { TC_TARGET_INTERPRETER, TC_TARGET_CPU, TC_TARGET_CUDA } TcTarget;

#define TC_NO_CUDA "this tilecheck has no CUDA target"

// Runs the whole compiler on the module, in place, and compiles its function of this name. NULL on failure.
TcCpuProgram *tc_lower_for_cpu(TcOp *module, const char *name, const TcOp **entry, TcError *error);

// `seconds` is that of the fastest execution. Ranks are started here, unless a launcher has started this process as
// one: the result then has this rank's outputs alone.
bool tc_run_on_cpu(const TcCpuProgram *program, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                   double *seconds, TcError *error);
// First lowers the module, which holds the launch's entry, in place.
bool tc_compile_and_run_on_cpu(TcOp *module, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                               double *seconds, TcError *error);
