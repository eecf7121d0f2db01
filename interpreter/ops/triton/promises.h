// The promises that tl.multiple_of, tl.max_contiguous and tl.max_constancy attach to an op of any dialect.
#pragma once

#include "interpreter/step.h"

bool tc_op_makes_promises(const TcOp *op);
// Checks the first result of a step that has just run.
bool tc_check_promises(TcExec *exec, const TcStep *step);
