// The ops within a root, listed in one walk so that many questions can be asked of them.
#pragma once

#include "ir/op.h"

typedef struct TcCensus {
  TcArena arena;
  TcOpList ops;   // As tc_op_collect gives them.
  TcOpList kinds; // The first op of each name.
} TcCensus;

// It holds until the IR changes.
TcCensus tc_census_take(const TcOp *root);
void tc_census_free(TcCensus *census);
