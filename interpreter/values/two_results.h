// Element-wise ops with two results, each of which has its own lane op.
#pragma once

#include "interpreter/values/lanewise.h"

bool tc_run_two_results(TcExec *exec, const TcStep *step);

#define TC_TWO_RESULTS(first, second)                                                                                  \
  .run = tc_run_two_results, .is_lanewise = true, .details = (const TcLaneOp *const[]) {                               \
    first, second                                                                                                      \
  }
