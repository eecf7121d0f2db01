// Cases travel in bug reports, and what they read may be printed or saved. So a case reads only its own folder.
#pragma once

#include "base/error.h"
#include "base/list.h"

// Fails if a program of the case, or a file among its arguments, lies outside the folder.
bool tc_check_confinement(const char *folder, TcStringList arguments, TcError *error);
