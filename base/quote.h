// Words of a command that is shown to the user, quoted for the shell if they need it.
#pragma once

#include "base/text.h"

void tc_add_shell_word(TcText *out, const char *word);
// Also keeps the path from being read as a flag.
void tc_add_shell_path(TcText *out, const char *path);
