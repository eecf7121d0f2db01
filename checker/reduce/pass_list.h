// Shorter forms of a list of our passes, or of a command line that runs another compiler's.
#pragma once

#include "checker/cases/inputs.h"

// The list without one pass, flag or option, for each that it has, from the last to the first. Of a command only the
// flags change, and what stands in their brackets, and only up to the first shell operator.
TcStringList tc_shorter_pass_lists(TcArena *arena, const char *list, bool is_command);
// The list without all that does not name the pass. The list itself if nothing does.
const char *tc_pass_list_with_only(TcArena *arena, const char *list, bool is_command, const char *pass);
// Whether the command names the pass, and no other.
bool tc_pass_list_is_only(TcArena *arena, const char *command, const char *pass);
