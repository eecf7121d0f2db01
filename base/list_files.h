// Lists a tree of files.
#pragma once

#include "base/error.h"
#include "base/list.h"

// Adds the paths of the files under a folder, by name. Hidden ones are left out.
bool tc_list_files(TcArena *arena, const char *folder, TcStringList *paths, TcError *error);
