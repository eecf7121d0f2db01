// The CUDA target: makes PTX of a lowered module and runs it. docs/cuda-target.md describes it.
// LLVM and the driver are loaded on first use. If one is missing, the error is TC_ERROR_UNSUPPORTED.
#pragma once

#include "compiler/runtime/cpu/cpu.h"

enum { TC_SM_80 = 80, TC_SM_90 = 90, TC_DEFAULT_CUDA_TIME_LIMIT = 60 };

typedef struct TcCudaDevice {
  char name[128];
  char driver[128];
  int architecture; // The newest of ours that it runs.
} TcCudaDevice;

// Fails with one line if there is none that can run our PTX.
bool tc_cuda_find_device(TcCudaDevice *device, TcError *error);

// As tc_generate_ptx, with the default time limit.
bool tc_cuda_emit_ptx(const TcOp *root, int architecture, TcText *out, TcError *error);

// The PTX is that of the launch's entry, or of its module. The run takes place in a child process, which a time limit
// of 0 gives TC_DEFAULT_CUDA_TIME_LIMIT. `is_ordered` is set if the result may depend on the order of atomics.
bool tc_cuda_run(const char *ptx, const TcLaunch *launch, const TcCpuRunOptions *options, TcCpuResult *result,
                 bool *is_ordered, TcError *error);
