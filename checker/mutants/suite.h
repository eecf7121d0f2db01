// What the suite's tests of the passes would say.
#pragma once

#include "checker/mutants/study.h"

// A run that takes more steps counts as endless.
#define TC_MUTANT_STEP_LIMIT (INT64_C(1) << 23)

// With no fault planted.
bool tc_case_passes(const TcCase *description, TcSource source, const TcOwnPasses *passes);
// The worst verdict of the program's cases on a pass that turns `before` into `after`.
TcVerdict tc_suite_verdict(const TcSuiteProgram *program, const char *before, const char *after);
