// A failure as a case folder: the two programs, the inputs, and the command that compares them again.
#pragma once

#include "conformance/harness/case.h"
#include "conformance/harness/differ.h"

// With no folder, it makes a temporary one. Sets the report's replay command.
bool tc_save_failure(const TcFailure *failure, const char *folder, TcFoundWith found_with, TcReport *report,
                     TcError *error);
