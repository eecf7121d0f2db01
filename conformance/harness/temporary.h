// Folders under TMPDIR.
#pragma once

#include "ir/support/arena.h"
#include "ir/support/error.h"

// Makes tilecheck-PURPOSE-XXXXXX. NULL on failure.
const char *tc_make_temporary_folder(TcArena *arena, const char *purpose, TcError *error);
// With all that is in it. Links are not followed.
void tc_remove_temporary_folder(const char *folder);
