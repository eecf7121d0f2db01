// NVIDIA's mbarriers. A phase ends when all its arrivals have come, and all the bytes that they announced.
#pragma once

#include "interpreter/ops/triton/shared_memory.h"

typedef struct TcBarrier {
  int64_t count; // The arrivals of each phase; 0 while the barrier is not valid.
  int64_t arrivals_left;
  int64_t bytes_left;
  int64_t parity;
  TcAsyncGroup *current; // The async ops that count towards this phase.
  TcAsyncGroup *ended;   // Those of the last one, which a wait that passes shows to be done.
} TcBarrier;

bool tc_barrier_init(TcExec *exec, const TcStep *step, int operand, int64_t count);
// NULL after a finding, if the operand is not a valid barrier.
TcBarrier *tc_barrier_of(TcExec *exec, const TcStep *step, int operand);
bool tc_barrier_arrive(TcExec *exec, TcBarrier *barrier, int64_t arrivals);
void tc_barrier_deliver(TcExec *exec, TcBarrier *barrier, int64_t bytes);
// Until the phase of this parity has ended.
bool tc_barrier_wait(TcExec *exec, const TcBarrier *barrier, int64_t parity);
