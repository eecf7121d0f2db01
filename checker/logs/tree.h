// The folders that --mlir-print-ir-tree-dir writes, one file for each dump.
#pragma once

#include "checker/logs/dump.h"

// Reads the files in the order in which they were written, as the counters in their names give it.
bool tc_read_dump_tree(TcDumpReader *reader, const char *folder, TcError *error);
// Reads one file, or standard input for "-".
bool tc_read_dump_file(TcDumpReader *reader, const char *path, TcError *error);
