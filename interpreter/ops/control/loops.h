// Running the regions of loops and conditionals.
#pragma once

#include "interpreter/step.h"

typedef struct TcLoop {
  int64_t start;
  int64_t step;
  uint64_t trips;
} TcLoop;

// From `lower` up to but not including `upper`, compared as signed. False after a finding: the step is not positive.
bool tc_loop_between(TcExec *exec, int64_t lower, int64_t upper, int64_t step, TcLoop *loop);
// The step is not 0.
TcLoop tc_unsigned_loop(uint64_t lower, uint64_t upper, uint64_t step);

// Runs the step's body for each trip. Its last operands are carried round, and become its results.
bool tc_run_loop(TcExec *exec, const TcStep *step, TcLoop loop);
// Sets the body's arguments for one such trip. The carried values are the operands of `source` from `first` on.
bool tc_begin_trip(TcExec *exec, const TcStep *step, const TcLoop *loop, uint64_t trip, const TcStep *source,
                   int first);

// Takes what one iteration of a parallel loop left behind. Iterations are numbered from 0, in row-major order.
typedef bool TcEndIteration(TcExec *exec, const TcStep *step, const TcStep *terminator, int64_t iteration, void *state);
// Runs the step's body for each point of the nest, and finds races between them.
bool tc_run_parallel_loop(TcExec *exec, const TcStep *step, int rank, const TcLoop *loops, TcEndIteration *end,
                          void *state);

// Runs a region that takes no arguments, and makes what it yields the results. It may be empty if there are none.
bool tc_run_chosen_region(TcExec *exec, const TcStep *step, int region);
