// Reductions and scans along the op's `axis`, for every dialect that keeps them whole.
//
// The combiner is the step's first region. For N operands of one shape it takes N lanes of the left side and N of the
// right, and yields N. The operands are the step's first N, and the step has N results.
#pragma once

#include "interpreter/step.h"

// Folds by halves: of n elements, element i is combined with element i + ceil(n / 2), until one is left. The axis may
// not be empty. The results take the static shapes of their types, so the axis may be dropped or kept with size 1.
bool tc_run_reduce(TcExec *exec, const TcStep *step);
// An inclusive scan, one element after another. The left side is what has been combined so far, even with `reverse`.
bool tc_run_scan(TcExec *exec, const TcStep *step);
