// LLVM makes code in a child process, since it can run without end, or crash, on a valid program.
#pragma once

#include "compiler/codegen/native.h"

// A time limit is in seconds; 0 stands for TC_DEFAULT_CPU_TIME_LIMIT.

// Appends an object file for this host, and fills in all of `code` but what loading the file gives.
bool tc_generate_object(const TcOp *entry, int time_limit, TcNativeCode *code, TcText *out, TcError *error);
// The root is a module, or one entry with the functions that it needs. The architecture is 80 or 90.
bool tc_generate_ptx(const TcOp *root, int architecture, int time_limit, TcText *out, TcError *error);
