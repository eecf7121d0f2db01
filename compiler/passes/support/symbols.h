// Naming the functions and globals that passes add.
#pragma once

#include "ir/op.h"

// The first of STEM_0, STEM_1, ... that the module does not define.
const char *tc_symbol_fresh_name(const TcOp *module, const char *stem);
