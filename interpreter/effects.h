// What a program does besides filling its outputs: its globals, and its calls of functions that it only declares.
#pragma once

#include "interpreter/step.h"

// What a memref.global holds as the run starts, to be released.
TcData *tc_initial_contents(TcExec *exec, const TcOp *global);
// For a run with TcChoices.changes_globals, once the initializers have run.
bool tc_change_value_globals(TcExec *exec);
// Adds each public global that may change to the run's result.
bool tc_collect_globals(TcExec *exec);
// Runs a function of libm, or traces a call that the options name. Any other is unchecked.
bool tc_call_declaration(TcExec *exec, const TcStep *call, const TcOp *function);
// Whether a run with TcChoices.changes_globals starts this op, if it is a global, with other values.
bool tc_global_may_have_changed(const TcOp *global);
