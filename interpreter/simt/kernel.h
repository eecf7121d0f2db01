// Runs kernels in the LLVM dialect and in PTX. Either is translated to one register code, in which an instruction works
// on the 32 lanes of a warp at once. docs/guides/llvm-and-ptx.md says what is checked.
#pragma once

#include "interpreter/simt/tensor_map.h"
#include "interpreter/step.h"
#include "ir/dialects/llvm/llvm_types.h"

typedef struct TcKernel TcKernel;

// The function's context keeps the result, for all later runs. A kernel that cannot be run says so when it is launched.
const TcKernel *tc_translate_kernel(const TcOp *function);

// Fails with the reason, as unsupported, if it cannot be run.
bool tc_require_runnable(const TcKernel *kernel, TcError *error);

// Whether the op is one that only such a kernel can have.
bool tc_is_for_kernels_alone(const TcOpDef *def);

// One for each parameter of the function.
typedef struct TcKernelArgument {
  uint64_t bits;
  TcPoison poison;
  const uint8_t *tensor_map; // In place of those, for a parameter that is passed by value.
} TcKernelArgument;

typedef struct TcBlockLaunch {
  const TcKernel *kernel;
  const TcKernelArgument *arguments;
  int64_t threads[3];
  int64_t dynamic_shared_bytes; // -1 for all that a block can have.
} TcBlockLaunch;

// Runs the block that the state's `program` names. False after a finding.
bool tc_run_block(TcExec *exec, const TcBlockLaunch *launch);

// What a worker keeps from one block to the next. Takes NULL.
typedef struct TcBlockState TcBlockState;
void tc_block_state_free(TcBlockState *block);

// Loads from global memory that race with a later store. A run that finds new ones is repeated, and they give poison.
typedef struct TcRacingLoads {
  TcMap by_place;
  TcArena arena;
  bool has_grown;
} TcRacingLoads;
