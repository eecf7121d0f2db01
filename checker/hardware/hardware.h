// Runs on hardware, with results in the interpreter's terms.
#pragma once

#include "compiler/runtime/cuda/cuda.h"
#include "interpreter/run.h"

typedef enum TcTarget { TC_TARGET_INTERPRETER, TC_TARGET_CPU, TC_TARGET_CUDA } TcTarget;

// As --on spells it.
const char *tc_target_name(TcTarget target);

// The passes that are the whole compiler for a target. A module that has a kernel is lowered for CUDA already.
// The module may be NULL, for one that is not.
const char *tc_pipeline_for(TcTarget target, const TcOp *module);
// Runs those on the module, in place, and gives its function of this name. NULL on failure.
const TcOp *tc_lower(TcOp *module, TcTarget target, const char *name, TcError *error);

// Runs the whole compiler on the module, in place, and compiles its function of this name. NULL on failure.
TcCpuProgram *tc_lower_for_cpu(TcOp *module, const char *name, int time_limit, const TcOp **entry, TcError *error);

// `seconds` is that of the fastest execution. Ranks are started here, unless a launcher has started this process as
// one: the result then has this rank's outputs alone.
bool tc_run_on_cpu(const TcCpuProgram *program, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                   double *seconds, TcError *error);
// First lowers the module, which holds the launch's entry, in place.
bool tc_compile_and_run_on_cpu(TcOp *module, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                               double *seconds, TcError *error);

// The same on a GPU, for PTX that was made of the launch's entry. If the result may depend on the order of atomics,
// which the GPU chooses, its `unstable_branch` is the entry.
bool tc_run_ptx(const char *ptx, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result, double *seconds,
                TcError *error);
// With no device, it fails at once.
bool tc_compile_and_run_on_cuda(TcOp *module, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                                double *seconds, TcError *error);
