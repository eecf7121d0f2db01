// Runs an outside compiler with its dumps turned on, and reads them as it prints them.
#pragma once

#include "checker/logs/dump.h"
#include "ir/parse.h"

// The command is for the shell. Given a source, it is like mlir-opt, and gains the source and the flags for dumps.
// Given none, it is like a Triton script, and gains the variables for them. `status` is as a shell would give it.
bool tc_read_command_dumps(TcDumpReader *reader, const char *command, TcSource source, int *status, TcError *error);
