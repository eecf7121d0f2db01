// Lists a tree of files.
#pragma once

#include "conformance/harness/inputs.h"

// Adds the paths of the files under a folder, by name. Hidden ones are left out.
bool tc_list_files(TcArena *arena, const char *folder, TcStringList *paths, TcError *error);
