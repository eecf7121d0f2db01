// Globals that hold a tensor or a scalar. See ir/dialects/globals/globals.h.
#pragma once

#include "interpreter/step.h"

// Whether a later call could see what this one leaves in it: something other than an initializer stores to it, and it
// is public or loaded. False for any other op.
bool tc_value_global_is_state(const TcOp *op);
// These give false or NULL after a finding. What is read is to be released.
TcData *tc_read_value_global(TcExec *exec, const TcOp *global);
bool tc_write_value_global(TcExec *exec, const TcOp *global, const TcData *contents);
