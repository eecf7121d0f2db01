// Threads that share the work of one op, in a program that runs alone.
#pragma once

#include "base/thread_pool.h"
#include "interpreter/step.h"

enum { TC_FEWEST_SHARED_LANES = 1 << 15 };

// How many threads one op may use, at least 1.
int tc_spare_threads(const TcExec *exec);
// For work that records no finding and makes no data.
void tc_share(const TcExec *exec, TcBatch *batch, void *state, int64_t count);
// Likewise, for light work on each of `count` lanes, which is shared only if they are many.
typedef void TcLanesWork(void *state, int64_t first, int64_t count);
void tc_share_lanes(const TcExec *exec, TcLanesWork *work, void *state, int64_t count);

// Each thread has a state of its own, in which it may run `body`.
typedef bool TcSharedBatch(TcExec *exec, void *state, int64_t first, int64_t end);
// For a lanewise body. False if a batch gave false or met a finding, which is then forgotten: the caller starts again
// on one thread.
bool tc_share_body(TcExec *exec, const TcCode *body, TcSharedBatch *batch, void *state, int64_t count);
bool tc_may_share_bodies(const TcExec *exec);
