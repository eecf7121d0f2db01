// What the definition of a thread-level op works with. A block's threads run in order, each until it has to meet
// others.
#pragma once

#include "interpreter/memory/memory.h"
#include "ir/dialects/tile/threads.h"

// -1 outside a kernel.
int tc_thread_id(const TcExec *exec);
// These two are for a kernel alone.
int64_t tc_threads_of_block(const TcExec *exec, int axis);
int64_t tc_thread_index(const TcExec *exec, int axis);
// Finds an op that runs outside a kernel.
bool tc_require_thread(TcExec *exec);

// Runs an op for a whole warp, given the state of each of its lanes. Findings may be recorded with any of them.
typedef bool TcWarpOp(TcExec *lanes, const TcStep *step);
// These stop the thread once its running op returns. It goes on when its whole warp, or block, has reached the op.
bool tc_meet_warp(TcExec *exec, TcWarpOp *op);
bool tc_meet_block(TcExec *exec);

// The buffer that the running op stands for in this block, made when its first thread asks. NULL after a finding.
TcBuffer *tc_block_buffer(TcExec *exec, TcScalarType element, int64_t count);

// The function of tile.launch.
bool tc_run_launch(TcExec *exec, const TcStep *step);
// That of gpu.launch and gpu.launch_func.
bool tc_run_gpu_launch(TcExec *exec, const TcStep *step);
