// The CPU target: compiles a lowered module to native code and runs it. docs/cpu-target.md says which ops it takes.
// LLVM is loaded on first use. If it is missing, or an op cannot be compiled, the error is TC_ERROR_UNSUPPORTED.
#pragma once

#include "compiler/runtime/result.h"

typedef struct TcCpuProgram TcCpuProgram;

// Compiles a function and those that it calls. The time limit is as in TcCpuRunOptions. NULL on failure.
TcCpuProgram *tc_cpu_compile(const TcOp *entry, int time_limit, TcError *error);
void tc_cpu_program_free(TcCpuProgram *program);

// The launch's entry is the one that was compiled. The run takes place in a child process, so it cannot harm this one.
// A launch with ranks needs an MPI launcher to have started this process, and runs this process's rank.
bool tc_cpu_run(const TcCpuProgram *program, const TcLaunch *launch, const TcCpuRunOptions *options,
                TcCpuResult *result, TcError *error);

// Appends the LLVM IR of every function of a module, before LLVM's own optimisations.
bool tc_cpu_emit_llvm(const TcOp *module, TcText *out, TcError *error);
