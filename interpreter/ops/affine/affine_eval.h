// The values of affine expressions. Sums and products wrap, `mod` is never negative, and `floordiv` rounds down.
#pragma once

#include "interpreter/rounding/unstable.h"
#include "ir/dialects/affine/affine.h"

// A scalar integer whose poison is handed on, in `poison`, and is not undefined behaviour yet.
static inline int64_t tc_index_or_poison(TcExec *exec, const TcData *data, TcPoison *poison) {
  *poison = tc_worse_poison(*poison, tc_lane_poison(data, 0));
  if (data->shadows) tc_note_unstable_lanes(exec, data);
  return data->lanes[0].integer;
}

// `kind` is mod, floordiv or ceildiv, and the divisor is positive.
int64_t tc_affine_divide(TcAffineKind kind, int64_t dividend, int64_t divisor);

// `symbols` may be NULL if the expression has none. False after a finding: a divisor that is not positive.
bool tc_affine_evaluate(TcExec *exec, const TcAffineExpr *expression, const int64_t *dimensions, const int64_t *symbols,
                        int64_t *value);

// One result of a map whose dimensions, then symbols, are the step's operands from `first` on. `poison` gains the
// poison of those that the result uses.
bool tc_affine_evaluate_operands(TcExec *exec, const TcStep *step, const TcAffineMap *map, int result, int first,
                                 int64_t *value, TcPoison *poison);
// Likewise, the largest or the smallest of several results.
bool tc_affine_evaluate_bound(TcExec *exec, const TcStep *step, const TcAffineBound *bound, bool is_largest,
                              int64_t *value, TcPoison *poison);
