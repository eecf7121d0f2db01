// TTGIR for NVIDIA's Hopper: mbarriers and TMA copies. tt_dot.c has the dots.
#include <inttypes.h>

#include "interpreter/concurrency.h"
#include "interpreter/ops/support/shared_memory.h"
#include "interpreter/ops/support/triton_block.h"

typedef struct Barrier {
  int64_t count; // The arrivals of each phase; 0 while the barrier is not valid.
  int64_t arrivals_left;
  int64_t bytes_left;
  int64_t parity;
  TcAsyncGroup *current; // The copies that count towards this phase.
  TcAsyncGroup *ended;   // Those of the last one, which a successful wait shows to be done.
} Barrier;

static Barrier *barrier_at(TcExec *exec, const TcStep *step) {
  return tc_shared_barrier(exec, step, tc_op_group(step->op, "barrier").start, sizeof(Barrier));
}

static Barrier *valid_barrier(TcExec *exec, const TcStep *step) {
  Barrier *barrier = barrier_at(exec, step);
  if (!barrier || barrier->count > 0) return barrier;
  tc_undefined(exec, "barrier", -1, "uses an mbarrier that is not initialised");
  return NULL;
}

// Runs `action` on the op's barrier, unless its predicate is false.
static bool if_predicate(TcExec *exec, const TcStep *step, bool (*action)(TcExec *, const TcStep *, Barrier *)) {
  int64_t is_on = 1;
  if (!tc_in_ints(exec, step, tc_op_group(step->op, "pred"), "predicate", &is_on)) return false;
  if (!is_on) return true;
  Barrier *barrier = valid_barrier(exec, step);
  return barrier && action(exec, step, barrier);
}

static void end_phase_if_due(TcExec *exec, Barrier *barrier) {
  if (barrier->arrivals_left != 0 || barrier->bytes_left != 0) return;
  barrier->parity ^= 1;
  barrier->arrivals_left = barrier->count;
  if (barrier->ended) barrier->ended->ends_with = barrier->current;
  barrier->ended = barrier->current;
  barrier->current = TC_NEW(tc_program_arena(exec), TcAsyncGroup);
}

static bool init_barrier(TcExec *exec, const TcStep *step) {
  int64_t count = tc_op_int(step->op, "count", 0);
  Barrier *barrier = barrier_at(exec, step);
  if (!barrier) return false;
  if (count < 1) return tc_undefined(exec, "barrier", -1, "needs a positive count");
  if (barrier->count > 0) return tc_undefined(exec, "barrier", -1, "initialises an mbarrier that is still valid");
  *barrier = (Barrier){count, count, .current = TC_NEW(tc_program_arena(exec), TcAsyncGroup)};
  return true;
}

static bool inval_barrier(TcExec *exec, const TcStep *step) {
  Barrier *barrier = valid_barrier(exec, step);
  if (barrier) barrier->count = 0;
  return barrier != NULL;
}

// For ttng.arrive_barrier, which has a `count`, and ttng.barrier_expect, which has a `size`.
static bool arrive(TcExec *exec, const TcStep *step, Barrier *barrier) {
  int64_t arrivals = tc_op_int(step->op, "count", 1);
  if (arrivals < 1 || arrivals > barrier->arrivals_left) {
    return tc_undefined(exec, "barrier", -1, "makes %" PRId64 " arrivals, where the phase has %" PRId64 " left",
                        arrivals, barrier->arrivals_left);
  }
  barrier->bytes_left += (int32_t)tc_op_int(step->op, "size", 0);
  barrier->arrivals_left -= arrivals;
  end_phase_if_due(exec, barrier);
  return true;
}

static bool run_arrive(TcExec *exec, const TcStep *step) {
  return if_predicate(exec, step, arrive);
}

typedef struct Waiter {
  const Barrier *barrier;
  int64_t parity;
} Waiter;

static bool has_phase_ended(const void *state) {
  const Waiter *waiter = state;
  return waiter->barrier->parity != (waiter->parity & 1);
}

static bool wait(TcExec *exec, const TcStep *step, Barrier *barrier) {
  Waiter waiter = {.barrier = barrier};
  if (!tc_in_int(exec, step, 1, "phase", &waiter.parity)) return false;
  if (!tc_wait(exec, has_phase_ended, &waiter, "a phase of an mbarrier to end")) return false;
  if (barrier->ended) barrier->ended->is_done = true;
  return true;
}

static bool wait_barrier(TcExec *exec, const TcStep *step) {
  return if_predicate(exec, step, wait);
}

static bool async_copy_mbarrier_arrive(TcExec *exec, const TcStep *step) {
  if (tc_op_flag(step->op, "noIncrement")) return tc_unchecked(exec, "counts threads, which is not supported");
  Barrier *barrier = valid_barrier(exec, step);
  if (barrier) tc_async_tie(exec, TC_ASYNC_COPIES, barrier->current);
  return barrier != NULL;
}

static bool copy_to_shared(TcExec *exec, const TcStep *step, Barrier *barrier) {
  int shared = tc_op_group(step->op, "shared").start;
  const TcType *type = step->op->operands.items[shared]->type;
  TcData *data = tc_data_create(exec, type->rank, type->shape);
  bool ok =
      data && tc_descriptor_load(exec, step, type, data) && tc_shared_write(exec, step, shared, barrier->current, data);
  tc_data_release(data);
  if (!ok) return false;
  barrier->bytes_left -= tc_type_element_count(type) * tc_type_byte_size(type->element);
  end_phase_if_due(exec, barrier);
  return true;
}

static bool tma_load(TcExec *exec, const TcStep *step) {
  return if_predicate(exec, step, copy_to_shared);
}

static bool tma_store(TcExec *exec, const TcStep *step) {
  int shared = tc_op_group(step->op, "shared").start;
  TcData *data = tc_shared_read(exec, step, shared, tc_async_open_group(exec, TC_ASYNC_STORES));
  bool ok = data && tc_descriptor_store(exec, step, step->op->operands.items[shared]->type, data);
  tc_async_commit(exec, TC_ASYNC_STORES);
  tc_data_release(data);
  return ok;
}

static bool tma_store_wait(TcExec *exec, const TcStep *step) {
  tc_async_wait(exec, TC_ASYNC_STORES, tc_op_int(step->op, "pendings", 0));
  return true;
}

static const TcOpMeaning ops[] = {
    {"ttng.init_barrier", .run = init_barrier},
    {"ttng.inval_barrier", .run = inval_barrier},
    {"ttng.barrier_expect", .run = run_arrive},
    {"ttng.arrive_barrier", .run = run_arrive},
    {"ttng.wait_barrier", .run = wait_barrier},
    {"ttng.async_copy_mbarrier_arrive", .run = async_copy_mbarrier_arrive},
    {"ttng.async_tma_copy_global_to_local", .run = tma_load},
    {"ttng.async_tma_gather", .run = tma_load},
    {"ttng.async_tma_copy_local_to_global", .run = tma_store},
    {"ttng.async_tma_scatter", .run = tma_store},
    {"ttng.async_tma_reduce", tma_store, .prepare = tc_descriptor_prepare_reduce},
    {"ttng.async_tma_store_wait", .run = tma_store_wait},
    {"ttng.tensormap_create", .run = tc_descriptor_write},
};

const TcOpTable tc_ops_ttng = {ops, TC_COUNT(ops)};
