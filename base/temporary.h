// Temporary folders and files.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/arena.h"
#include "base/error.h"

// Makes tilecheck-PURPOSE-XXXXXX under TMPDIR. NULL on failure.
const char *tc_make_temporary_folder(TcArena *arena, const char *purpose, TcError *error);
// Makes tilecheck-PURPOSE-KEY under TMPDIR, or finds it there, to be kept after this run. Only the newest few of the
// user's folders of this purpose stay. NULL on failure.
const char *tc_make_kept_folder(TcArena *arena, const char *purpose, uint64_t key, TcError *error);
// With all that is in it. Links are not followed.
void tc_remove_temporary_folder(const char *folder);
// One with no name, which holds the text and is open at its start. NULL on failure.
FILE *tc_make_temporary_file(TcSpan text, TcError *error);
