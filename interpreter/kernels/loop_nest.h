// Runs a structured linalg op: its body, at each point of its loops.
#pragma once

#include "interpreter/kernels/nest_plan.h"

bool tc_run_loop_nest(TcExec *exec, const TcStep *step);
// linalg.index
bool tc_run_loop_index(TcExec *exec, const TcStep *step);
