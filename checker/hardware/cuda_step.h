// The last steps of a diff on the CUDA target: `ptx`, on the interpreter, and `cuda`, on a device.
#pragma once

#include "checker/compare/differ.h"

// The module is the last version that the differ was fed. If the passes have not lowered it, the rest of the compiler
// counts as part of these steps. With no device, the last is unchecked.
void tc_check_on_cuda(TcDiffer *differ, TcOp *module);
// The last step alone, with PTX at hand, which was made of this lowered entry.
void tc_check_ptx(TcDiffer *differ, const TcOp *entry, const char *ptx);
