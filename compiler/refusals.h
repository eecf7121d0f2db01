// What the interpreter runs, and the passes and back ends would get wrong.
#pragma once

#include "ir/op.h"

// Fails as unsupported at the first op within `root` that has such an attribute.
bool tc_require_compilable(const TcOp *root, TcError *error);
