// Calls of lowered functions with the arguments that they took before.
#pragma once

#include "interpreter/machine.h"

// Runs the block that the state's `program` names, with these operands of the step as its arguments.
bool tc_run_lowered_block(TcExec *exec, const TcStep *step, TcRange operands, TcBlockLaunch launch);
