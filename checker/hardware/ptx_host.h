// Runs our own compiler's PTX on the interpreter, in the part that the CUDA runtime has in compiler/codegen/device.h.
#pragma once

#include "compiler/runtime/cuda/cuda_child.h"
#include "interpreter/run.h"

typedef struct TcPtxProgram {
  TcContext *context;
  const TcOp *entry; // It has the type of the entry that was compiled.
  TcCudaJob job;
  TC_LIST(const struct TcKernel *) kernels; // As in the job.
} TcPtxProgram;

// Fails if a kernel has an instruction that cannot be run. The program is to be freed even so.
bool tc_load_ptx_program(TcPtxProgram *program, const TcOp *entry, const char *ptx, TcError *error);
void tc_free_ptx_program(TcPtxProgram *program);

// A TcRunElsewhere whose state is the program.
bool tc_interpret_ptx_program(void *state, const TcLaunch *launch, TcRunResult *result, TcError *error);
