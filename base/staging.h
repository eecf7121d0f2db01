// Several files that enter a folder together, or not at all.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// Writes the files into the empty folder that it is given.
typedef bool TcFolderWriter(const void *state, const char *folder, TcError *error);

// Makes `folder` if need be. Only once all the files are written do they replace those of the same names, and those
// that match one of the patterns in `stale`, which ends with NULL. Other files stay. Two writers take turns.
bool tc_write_folder(const char *folder, const char *const *stale, TcFolderWriter *write, const void *state,
                     TcError *error);
