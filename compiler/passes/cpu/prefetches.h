// A tile.prefetch just before an op is spread over that op's loops, so that memory is fetched while they compute.
#pragma once

#include "compiler/passes/cpu/lane_loops.h"

typedef struct TcPrefetch {
  TcValue *base;
  TcValue *offset;
  TcValue *stride; // Between rows.
  int64_t rows;
  int64_t length; // Of a row.
} TcPrefetch;

void tc_build_prefetch(const TcBuilder *builder, const TcPrefetch *prefetch);
TcOpList tc_prefetches_before(TcArena *arena, const TcOp *op);
// Builds the share of a prefetch that falls to one of `count` steps: a prefetch for each of a few cache lines.
void tc_build_prefetch_share(TcLaneBuilder *lanes, const TcOp *prefetch, TcValue *step, int64_t count);
