// TTGIR for NVIDIA's Hopper: mbarriers and TMA copies. tt_dot.c has the dots.
#include "interpreter/ops/triton/mbarrier.h"
#include "interpreter/ops/triton/triton_descriptor.h"
#include "ir/dialects/triton/triton.h"

static int barrier_operand(const TcStep *step) {
  return tc_op_group(step->op, "barrier").start;
}

// Runs `action` on the op's barrier, unless its predicate is false.
static bool if_predicate(TcExec *exec, const TcStep *step, bool (*action)(TcExec *, const TcStep *, TcBarrier *)) {
  int64_t is_on = 1;
  if (!tc_in_ints(exec, step, tc_op_group(step->op, "pred"), "predicate", &is_on)) return false;
  if (!is_on) return true;
  TcBarrier *barrier = tc_barrier_of(exec, step, barrier_operand(step));
  return barrier && action(exec, step, barrier);
}

static bool init_barrier(TcExec *exec, const TcStep *step) {
  return tc_barrier_init(exec, step, 0, tc_op_int(step->op, "count", 0));
}

static bool inval_barrier(TcExec *exec, const TcStep *step) {
  TcBarrier *barrier = tc_barrier_of(exec, step, 0);
  if (barrier) barrier->count = 0;
  return barrier != NULL;
}

// For ttng.arrive_barrier, which has a `count`, and ttng.barrier_expect, which has a `size`.
static bool arrive(TcExec *exec, const TcStep *step, TcBarrier *barrier) {
  barrier->bytes_left += (int32_t)tc_op_int(step->op, "size", 0);
  int64_t senders = INT64_C(1) << __builtin_popcount((uint8_t)tc_op_int(step->op, "multicastCTA", 0));
  return tc_barrier_arrive(exec, barrier, senders * (int32_t)tc_op_int(step->op, "count", 1));
}

static bool run_arrive(TcExec *exec, const TcStep *step) {
  return if_predicate(exec, step, arrive);
}

static bool wait(TcExec *exec, const TcStep *step, TcBarrier *barrier) {
  int64_t parity;
  return tc_in_int(exec, step, 1, "phase", &parity) && tc_barrier_wait(exec, barrier, parity);
}

static bool wait_barrier(TcExec *exec, const TcStep *step) {
  return if_predicate(exec, step, wait);
}

static bool async_copy_mbarrier_arrive(TcExec *exec, const TcStep *step) {
  if (tc_op_flag(step->op, "noIncrement")) return tc_unchecked(exec, "counts threads, which is not supported");
  TcBarrier *barrier = tc_barrier_of(exec, step, barrier_operand(step));
  if (barrier) tc_async_tie(exec, TC_ASYNC_COPIES, barrier->current);
  return barrier != NULL;
}

// Each CTA of a cluster has a barrier of its own, which counts the bytes of its share. One stands for all here.
static bool copy_to_shared(TcExec *exec, const TcStep *step, TcBarrier *barrier) {
  if (!tc_descriptor_load_to_shared(exec, step, barrier->current)) return false;
  const TcType *type = tc_op_operand(step->op, "shared")->type;
  int64_t bytes = tc_type_element_count(type) * tc_type_byte_size(type->element);
  tc_barrier_deliver(exec, barrier, bytes / tc_triton_cta_split(type));
  return true;
}

static bool tma_load(TcExec *exec, const TcStep *step) {
  return if_predicate(exec, step, copy_to_shared);
}

static bool tma_store(TcExec *exec, const TcStep *step) {
  int shared = tc_op_group(step->op, "shared").start;
  TcAsyncGroup *group = tc_async_open_group(exec, TC_ASYNC_STORES);
  group->is_store = true;
  TcData *data = tc_shared_read(exec, step, shared, group);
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
    {TC_OP_TTNG_INIT_BARRIER, .run = init_barrier},
    {TC_OP_TTNG_INVAL_BARRIER, .run = inval_barrier},
    {TC_OP_TTNG_BARRIER_EXPECT, .run = run_arrive},
    {TC_OP_TTNG_ARRIVE_BARRIER, .run = run_arrive},
    {TC_OP_TTNG_WAIT_BARRIER, .run = wait_barrier},
    {TC_OP_TTNG_ASYNC_COPY_MBARRIER_ARRIVE, .run = async_copy_mbarrier_arrive},
    {TC_OP_TTNG_ASYNC_TMA_COPY_GLOBAL_TO_LOCAL, .run = tma_load},
    {TC_OP_TTNG_ASYNC_TMA_GATHER, .run = tma_load},
    {TC_OP_TTNG_ASYNC_TMA_COPY_LOCAL_TO_GLOBAL, .run = tma_store},
    {TC_OP_TTNG_ASYNC_TMA_SCATTER, .run = tma_store},
    {TC_OP_TTNG_ASYNC_TMA_REDUCE, tma_store, .prepare = tc_descriptor_prepare_reduce},
    {TC_OP_TTNG_ASYNC_TMA_STORE_WAIT, .run = tma_store_wait},
    {TC_OP_TTNG_TENSORMAP_CREATE, .run = tc_descriptor_write},
};

const TcOpTable tc_ops_ttng = {ops, TC_COUNT(ops)};
