// Calls that the program's own text does not spell with plain arguments.
#pragma once

#include "interpreter/step.h"

// Runs the function that a TC_CALL step names on other data than its operands, and drops its results.
bool tc_call_with(TcExec *exec, const TcStep *step, const TcData *const *arguments);
// Runs the module's initializers in order, as each program starts.
bool tc_run_initializers(TcExec *exec);
