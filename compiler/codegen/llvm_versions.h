// This library is built with one release's headers, and runs with any LLVM from 18 on.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stddef.h>

// Only code for a GPU calls these, and LLVM 18 and 19 lack them.
#pragma weak LLVMGetSyncScopeID
#pragma weak LLVMRunPassesOnFunction
#pragma weak LLVMSetAtomicSyncScopeID

enum { TC_LLVM_FOR_PTX = 21, TC_LLVM_WITHOUT_ALIGNMENT_ARGUMENTS = 22 };

static inline unsigned tc_llvm_release(void) {
  unsigned major = 0;
  LLVMGetVersion(&major, NULL, NULL);
  return major;
}
