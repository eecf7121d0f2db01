// Decisions that no input bears on, such as T5's buckets of positions or the coordinates of a resize. They often sit
// exactly on an edge, where any noise would flip them. Perturbed runs of a whole model leave them alone.
#pragma once

#include "interpreter/step.h"

// Marks, by op id, the block's ops that depend on no argument and whose floats only ever become integers.
void tc_find_fixed_decisions(const TcBlock *block, bool *is_fixed);
// Runs the step's `run_unwrapped`.
bool tc_run_without_noise(TcExec *exec, const TcStep *step);
