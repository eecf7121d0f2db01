// Shrinks a program, its inputs and a list of passes, while they go wrong in the same way. See docs/guides/fuzzing.md.
#pragma once

#include "checker/reduce/reduction.h"

// Fails if the subject is not at fault on the source. The reduction is to be freed even so.
// Call it from a process that has one thread.
bool tc_reduce_finding(TcSource source, const TcReduceOptions *options, TcReduction *reduction, TcError *error);
void tc_reduction_free(TcReduction *reduction);
