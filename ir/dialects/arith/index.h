// How the index dialect relates to arith.
#pragma once

#include "ir/op.h"

// The name of the arith op that does the same. NULL for index.sizeof, and for ops of other dialects.
TcOpId tc_index_counterpart(const TcOp *op);
// The predicate of index.cmp, numbered as that of arith.cmpi.
int tc_index_predicate(const TcOp *op);
