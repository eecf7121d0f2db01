// TTGIR for NVIDIA's Blackwell. Tensor memory is shared memory by another name.
#include "interpreter/kernels/dot.h"
#include "interpreter/ops/triton/mbarrier.h"

// Tokens only tell the compiler of dependences, so they hold nothing.
static bool out_token(TcExec *exec, const TcStep *step) {
  int count = step->op->results.count;
  return count < step->op->info->results.count || tc_out_int(exec, step, count - 1, 0);
}

static bool read_predicate(TcExec *exec, const TcStep *step, int64_t *is_on) {
  *is_on = 1;
  return tc_in_ints(exec, step, tc_op_group(step->op, "pred"), "predicate", is_on);
}

static bool tmem_alloc(TcExec *exec, const TcStep *step) {
  return tc_shared_allocate(exec, step) && out_token(exec, step);
}

static bool tmem_load(TcExec *exec, const TcStep *step) {
  return tc_shared_load(exec, step) && out_token(exec, step);
}

static bool tmem_store(TcExec *exec, const TcStep *step) {
  int64_t is_on;
  return read_predicate(exec, step, &is_on) &&
         (!is_on || tc_shared_write(exec, step, 0, NULL, tc_in_named(exec, step, "src"))) && out_token(exec, step);
}

static bool commit_to(TcExec *exec, const TcStep *step, int operand) {
  TcBarrier *barrier = tc_barrier_of(exec, step, operand);
  if (!barrier) return false;
  tc_async_tie(exec, TC_ASYNC_MMAS, barrier->current);
  return tc_barrier_arrive(exec, barrier, 1);
}

static bool commit(TcExec *exec, const TcStep *step) {
  int64_t is_on;
  return read_predicate(exec, step, &is_on) && (!is_on || commit_to(exec, step, 0));
}

static TcData *initial_sum(TcExec *exec, const TcStep *step, const TcAsyncGroup *group) {
  int64_t uses_c;
  if (!tc_in_ints(exec, step, tc_op_group(step->op, "useC"), "useC", &uses_c)) return NULL;
  if (uses_c) return tc_shared_read(exec, step, 2, group);
  const TcType *type = step->op->operands.items[2]->type;
  TcData *zeros = tc_data_create(exec, type->rank, type->shape);
  if (zeros) memset(zeros->lanes, 0, (size_t)zeros->count * sizeof *zeros->lanes);
  return zeros;
}

static bool multiply(TcExec *exec, const TcStep *step, const TcAsyncGroup *group) {
  TcValue *const *operands = step->op->operands.items;
  TcDot dot = {tc_lane_type(operands[0]->type), tc_lane_type(operands[2]->type), .precision = TC_DOT_TF32};
  TcData *a = tc_shared_read(exec, step, 0, group);
  TcData *b = a ? tc_shared_read(exec, step, 1, group) : NULL;
  TcData *sum = b ? initial_sum(exec, step, group) : NULL;
  bool ok = sum && tc_dot(exec, &dot, a, b, sum) && tc_shared_write(exec, step, 2, group, sum);
  tc_data_release(a);
  tc_data_release(b);
  tc_data_release(sum);
  return ok;
}

static bool start_mma(TcExec *exec, const TcStep *step) {
  TcRange barriers = tc_op_group(step->op, "barriers");
  TcRange predicates = tc_op_group(step->op, "barrier_preds");
  TcAsyncGroup *group = tc_async_open_group(exec, TC_ASYNC_MMAS);
  group->keeps_order = true;
  if (!multiply(exec, step, group)) return false;
  for (int i = 0; i < barriers.count; i++) {
    int64_t is_on = 1;
    if (predicates.count > 0 && !tc_in_int(exec, step, predicates.start + i, "predicate", &is_on)) return false;
    if (is_on && !commit_to(exec, step, barriers.start + i)) return false;
  }
  if (barriers.count == 0 && !tc_op_flag(step->op, "is_async")) {
    tc_async_commit(exec, TC_ASYNC_MMAS);
    tc_async_wait(exec, TC_ASYNC_MMAS, 0);
  }
  return true;
}

static bool mma(TcExec *exec, const TcStep *step) {
  if (tc_op_flag(step->op, "two_ctas")) return tc_unchecked(exec, "spans two blocks of a cluster");
  int64_t is_on;
  return read_predicate(exec, step, &is_on) && (!is_on || start_mma(exec, step)) && out_token(exec, step);
}

static const TcOpMeaning ops[] = {
    {TC_OP_TTNG_TMEM_ALLOC, .run = tmem_alloc}, {TC_OP_TTNG_TMEM_LOAD, .run = tmem_load},
    {TC_OP_TTNG_TMEM_STORE, .run = tmem_store}, {TC_OP_TTNG_TC_GEN5_MMA, .run = mma},
    {TC_OP_TTNG_TC_GEN5_COMMIT, .run = commit},
};

const TcOpTable tc_ops_ttng_tmem = {ops, TC_COUNT(ops)};
