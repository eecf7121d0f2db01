// Finds and loads the one library that links LLVM.
#pragma once

#include "compiler/codegen/native.h"

// It stays loaded, since LLVM cannot be unloaded safely. NULL on failure, with a TC_ERROR_UNSUPPORTED.
const TcLlvmLibrary *tc_load_llvm_library(TcError *error);
