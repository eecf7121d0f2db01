// Reading and building parallel loops.
#pragma once

#include "ir/builder.h"

// What a pass invalidates if it makes scf.parallel.
#define TC_PARALLEL_LOOP_PROPERTIES "no-scf.parallel outlined-parallel-loops"

typedef struct TcLoopRange {
  TcValue *lower;
  TcValue *upper;
  TcValue *step;
} TcLoopRange;

typedef struct TcParallelRange {
  int rank;
  TcLoopRange axes[TC_MAX_RANK];
} TcParallelRange;

// Of an scf.parallel or an scf.forall.
TcParallelRange tc_parallel_range_of(const TcBuilder *builder, const TcOp *loop);

// Builds an scf.parallel with no results, unless the rank is 0, and moves the builder into it. Gives its indices.
TcValueList tc_enter_parallel_loop(TcBuilder *builder, const TcParallelRange *range);
// Builds before an scf.parallel the nest of scf.for that does the same in row-major order, and gives its results.
// The loop is then only fit to be replaced.
TcValueList tc_build_serial_loops(TcOp *loop);
// Replaces each scf.parallel that is the root or lies within it.
void tc_serialize_parallel_loops(TcArena *arena, TcOp *root);

// Replaces an scf.parallel with no results by one with one index, which counts from 0. Gives that.
TcOp *tc_flatten_parallel_loop(TcOp *loop);
// Stores each tile from outside once before the loop, since iterations cannot share a buffer that each of them fills.
void tc_reload_captured_tiles(TcArena *arena, TcOp *loop);
