// A failure as a case folder: the two programs, the inputs, and the command that compares them again.
#pragma once

#include "checker/cases/case.h"
#include "checker/compare/differ.h"

// With no folder, it makes a temporary one. Sets the report's replay command.
bool tc_save_failure(const TcFailure *failure, const char *folder, TcFoundWith found_with, TcReport *report,
                     TcError *error);
// Fails if saving there could overwrite anything but an earlier finding.
bool tc_check_save_folder(const char *folder, TcError *error);

// The flags of `diff` that bear on a verdict, other than the inputs, each after a space.
void tc_add_judging_flags(TcText *out, TcTolerance tolerance, const TcRunOptions *run, int schedules);
