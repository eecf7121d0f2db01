// Which approximations two versions have in common. Those need no slack: wide runs of one formula agree at any depth.
#pragma once

#include "ir/op.h"

// By op id, for TcRunOptions.is_shared. The caller frees it.
// An op of the earlier version is shared if the later one has as many like it, and one of the later version if the
// earlier has any. A constant is shared if the other version has its value, unless a pass could fold it.
bool *tc_find_shared_ops(const TcOp *module, const TcOp *other, bool is_earlier);
