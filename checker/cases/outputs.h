// The outputs of a run, as files and as lines of text.
#pragma once

#include "interpreter/run.h"

const char *tc_output_path(TcArena *arena, const char *folder, const TcOutput *output, int ranks);

// Writes argN.npy and resultN.npy into the folder, which is made if need be: all of them, or none.
// With ranks, each has its own folder rankN in there.
bool tc_write_outputs(const char *folder, const TcRunResult *result, int ranks, TcError *error);

// A line for each: "result0 = [1, 2.5, nan]", or its start and its type if it is large.
void tc_print_outputs(TcText *out, const TcRunResult *result, int ranks);
