// Ops that compute what the lane op of another does.
#pragma once

#include "interpreter/values/lanewise.h"

typedef struct TcBorrowed {
  const TcLaneOp *op; // NULL if the lanes stay as they are.
  TcLaneTypes types;
} TcBorrowed;

// A plan for tc_run_borrowed, with the op's own types, which the caller may change.
TcBorrowed *tc_borrow(const TcOp *op, TcArena *arena, const TcLaneOp *lane_op);
const void *tc_prepare_bitcast(const TcOp *op, TcArena *arena);
bool tc_run_borrowed(TcExec *exec, const TcStep *step);
