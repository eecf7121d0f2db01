#include "interpreter/ops/triton/mbarrier.h"

#include <inttypes.h>

#include "interpreter/schedule/concurrency.h"

bool tc_barrier_init(TcExec *exec, const TcStep *step, int operand, int64_t count) {
  TcBarrier *barrier = tc_shared_barrier(exec, step, operand, sizeof(TcBarrier));
  if (!barrier) return false;
  if (count < 1) return tc_undefined(exec, TC_FINDING_BARRIER, -1, "needs a positive count");
  if (barrier->count > 0)
    return tc_undefined(exec, TC_FINDING_BARRIER, -1, "initialises an mbarrier that is still valid");
  *barrier = (TcBarrier){count, count, .current = TC_NEW(tc_program_arena(exec), TcAsyncGroup)};
  return true;
}

TcBarrier *tc_barrier_of(TcExec *exec, const TcStep *step, int operand) {
  TcBarrier *barrier = tc_shared_barrier(exec, step, operand, sizeof(TcBarrier));
  if (!barrier || barrier->count > 0) return barrier;
  tc_undefined(exec, TC_FINDING_BARRIER, -1, "uses an mbarrier that is not initialised");
  return NULL;
}

static void end_phase_if_due(TcExec *exec, TcBarrier *barrier) {
  if (barrier->arrivals_left != 0 || barrier->bytes_left != 0) return;
  TcArena *arena = tc_program_arena(exec);
  barrier->parity ^= 1;
  barrier->arrivals_left = barrier->count;
  barrier->ended = barrier->current;
  barrier->current = TC_NEW(arena, TcAsyncGroup);
  TC_PUSH(arena, &barrier->current->covers, barrier->ended);
}

bool tc_barrier_arrive(TcExec *exec, TcBarrier *barrier, int64_t arrivals) {
  if (arrivals < 1 || arrivals > barrier->arrivals_left) {
    return tc_undefined(exec, TC_FINDING_BARRIER, -1,
                        "makes %" PRId64 " arrivals, where the phase has %" PRId64 " left", arrivals,
                        barrier->arrivals_left);
  }
  barrier->arrivals_left -= arrivals;
  end_phase_if_due(exec, barrier);
  return true;
}

void tc_barrier_deliver(TcExec *exec, TcBarrier *barrier, int64_t bytes) {
  barrier->bytes_left -= bytes;
  end_phase_if_due(exec, barrier);
}

typedef struct Waiter {
  const TcBarrier *barrier;
  int64_t parity;
} Waiter;

static bool has_phase_ended(const void *state) {
  const Waiter *waiter = state;
  return waiter->barrier->parity != waiter->parity;
}

bool tc_barrier_wait(TcExec *exec, const TcBarrier *barrier, int64_t parity) {
  if (!tc_wait(exec, has_phase_ended, &(Waiter){barrier, parity & 1}, "a phase of an mbarrier to end")) return false;
  if (barrier->ended) tc_async_end(barrier->ended);
  return true;
}
