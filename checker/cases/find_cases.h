// Lists the case folders of a suite.
#pragma once

#include "checker/cases/inputs.h"

// Adds the cases at or under a name, which may be "". All names are relative to `root`.
bool tc_find_cases(TcArena *arena, const char *root, const char *name, TcStringList *names, TcError *error);
// Adds the paths of the cases at or under each root. A root with none is an error.
bool tc_find_case_folders(TcArena *arena, TcStringList roots, TcStringList *folders, TcError *error);
