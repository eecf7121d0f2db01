// The last step of a diff on the CUDA target.
#pragma once

#include "checker/compare/differ.h"

// The module is the last version that the differ was fed. If the passes have not lowered it, the rest of the compiler
// counts as part of this step. With no device, the step is unchecked.
void tc_check_on_cuda(TcDiffer *differ, TcOp *module);
// The same with PTX at hand, which was made of this lowered entry.
void tc_check_ptx(TcDiffer *differ, const TcOp *entry, const char *ptx);
