// The tensor map that Triton's launcher makes of a descriptor argument.
#pragma once

#include "interpreter/simt/kernel.h"

// The operand is the descriptor, and its sizes and strides follow it. False after a finding.
bool tc_make_host_tensor_map(TcExec *exec, const TcStep *step, int operand, TcTensorMap *map);
