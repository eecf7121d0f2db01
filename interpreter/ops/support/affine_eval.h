// The values of affine expressions. Sums and products wrap, `mod` is never negative, and `floordiv` rounds down.
#pragma once

#include "interpreter/step.h"

// `symbols` may be NULL if the expression has none. False after a finding: a divisor that is not positive.
bool tc_affine_evaluate(TcExec *exec, const TcAffineExpr *expression, const int64_t *dimensions, const int64_t *symbols,
                        int64_t *value);
// Likewise, each result of the map.
bool tc_affine_evaluate_map(TcExec *exec, const TcAffineMap *map, const int64_t *dimensions, const int64_t *symbols,
                            int64_t *values);

// One result of a map whose dimensions, then symbols, are the step's operands from `first` on. `poison` gains the
// poison of those that the result uses.
bool tc_affine_evaluate_operands(TcExec *exec, const TcStep *step, const TcAffineMap *map, int result, int first,
                                 int64_t *value, TcPoison *poison);
