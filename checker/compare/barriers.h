// Triton's barriers order the threads of one program, which the interpreter runs as one. So a pass that drops a
// barrier, or moves an access across one, changes no output. This looks at the accesses themselves.
#pragma once

#include "checker/compare/evidence.h"

typedef enum TcOrderLoss {
  TC_ORDER_KEPT,
  TC_ORDER_MAY_BE_LOST, // The layouts do not show which threads take part.
  TC_ORDER_LOST,        // Two warps use one address, with no barrier between them any more.
} TcOrderLoss;

TcOrderLoss tc_loss_of_barriers(const TcEvidence *evidence);
// Whether a later run's threads race on global memory where the earlier version, at tile level, had no barrier either.
bool tc_is_kernels_own_race(TcSide earlier, const TcRunOptions *options, const TcRunResult *later);
