// TTGIR for NVIDIA's Blackwell. Tensor memory is shared memory by another name.
#include "interpreter/kernels/combiner.h"
#include "interpreter/kernels/dot.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/triton/mbarrier.h"
#include "interpreter/ops/triton/scaled.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/triton/triton.h"

// Tokens only tell the compiler of dependences, so they hold nothing.
static bool out_token(TcExec *exec, const TcStep *step) {
  int token = tc_triton_token_result(step->op);
  return token < 0 || tc_out_int(exec, step, token, 0);
}

static bool read_predicate(TcExec *exec, const TcStep *step, int64_t *is_on) {
  *is_on = 1;
  return tc_in_ints(exec, step, tc_op_group(step->op, "pred"), "predicate", is_on);
}

static bool tmem_alloc(TcExec *exec, const TcStep *step) {
  return tc_shared_allocate(exec, step) && out_token(exec, step);
}

typedef struct RowReduction {
  TcCombiner combiner;
  const TcLaneOp *absolute; // May be NULL.
} RowReduction;

static const void *prepare_load(const TcOp *op, TcArena *arena) {
  if (!tc_op_attr(op, "redOp")) return NULL;
  bool is_largest = tc_attr_has_word(tc_op_attr(op, "redOp"), "max");
  TcOpId id = is_largest ? TC_OP_ARITH_MAXNUMF : TC_OP_ARITH_MINNUMF;
  if (tc_op_flag(op, "NaN")) id = is_largest ? TC_OP_ARITH_MAXIMUMF : TC_OP_ARITH_MINIMUMF;
  RowReduction reduction = {tc_combiner(id, tc_op_result(op)->type),
                            tc_op_flag(op, "abs") ? tc_lane_op(TC_OP_MATH_ABSF) : NULL};
  return tc_arena_copy(arena, &reduction, sizeof reduction);
}

static bool reduce_column(TcExec *exec, const RowReduction *reduction, const TcData *column, const TcData **total) {
  if (!reduction->absolute) return tc_accumulate(exec, &reduction->combiner, total, column, NULL);
  TcData *sizes = tc_data_create(exec, 1, column->shape);
  bool ok = sizes && tc_apply(exec, reduction->absolute, &reduction->combiner.types, &column, sizes) &&
            tc_accumulate(exec, &reduction->combiner, total, sizes, NULL);
  tc_data_release(sizes);
  return ok;
}

static bool reduce_rows(TcExec *exec, const TcStep *step, const TcData *matrix) {
  const RowReduction *reduction = step->plan;
  const TcData *total = tc_neutral_data(exec, &reduction->combiner, 1, matrix->shape);
  bool ok = total != NULL;
  for (int64_t i = 0; ok && i < matrix->shape[1]; i++) {
    TcData *column = tc_data_walked(exec, matrix, &(TcWalk){i, {matrix->shape[1]}}, 1, matrix->shape);
    ok = column && reduce_column(exec, reduction, column, &total);
    tc_data_release(column);
  }
  if (ok) tc_out_share(exec, step, step->op->results.count - 1, total);
  tc_data_release(total);
  return ok;
}

static bool tmem_load(TcExec *exec, const TcStep *step) {
  if (!tc_shared_load(exec, step) || !out_token(exec, step)) return false;
  return !step->plan || reduce_rows(exec, step, exec->slots[step->results[0]]);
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

// To be released. Shared memory may hold scales in chunks of 128 rows by 4 groups, each laid out as [32, 4, 4].
static TcData *read_scales(TcExec *exec, const TcStep *step, int operand, const TcAsyncGroup *group, int64_t rows) {
  enum { CHUNK_ROWS = 128, CHUNK_GROUPS = 4, CHUNK_SIZE = CHUNK_ROWS * CHUNK_GROUPS, WARP = 32 };
  TcData *stored = tc_shared_read(exec, step, operand, group);
  if (!stored || (stored->rank == 2 && stored->shape[0] == rows)) return stored;
  int64_t groups = stored->count / rows;
  TcData *scales = NULL;
  if (rows % CHUNK_ROWS != 0 || groups % CHUNK_GROUPS != 0 || rows * groups != stored->count) {
    tc_unchecked(exec, "has scales in a shape that is not supported");
  } else if ((scales = tc_data_create(exec, 2, (int64_t[]){rows, groups}))) {
    int64_t shape[] = {rows / CHUNK_ROWS, CHUNK_ROWS / WARP, WARP, groups / CHUNK_GROUPS, CHUNK_GROUPS};
    TcWalk from = {.strides = {CHUNK_ROWS * groups, CHUNK_GROUPS, CHUNK_SIZE / WARP, CHUNK_SIZE, 1}};
    TcWalk to = tc_row_major(TC_COUNT(shape), shape);
    tc_copy_box(scales, &to, stored, &from, TC_COUNT(shape), shape);
  }
  tc_data_release(stored);
  return scales;
}

// The left (0) or the right (1) operand, whose scales are to be released. Gives its depth, or 0 if it does not fit.
static int64_t describe_scaled(const TcStep *step, int side, const TcData *sum, TcScaledOperand *operand) {
  const TcData *packed = operand->packed;
  operand->type = tc_lane_type(step->op->operands.items[side]->type);
  operand->format = tc_triton_scaled_format(tc_op_int(step->op, side == 0 ? "a_type" : "b_type", 0));
  operand->scale_type = tc_lane_type(tc_op_operand(step->op, side == 0 ? "a_scale" : "b_scale")->type);
  if (packed->rank != 2 || operand->type.width != 8 || operand->format->width > 8) return 0;
  int64_t per_byte = operand->format->width == 4 ? 2 : 1;
  operand->packs_depth = packed->shape[side] == sum->shape[side];
  if (!operand->packs_depth && packed->shape[side] * per_byte != sum->shape[side]) return 0;
  int64_t depth = packed->shape[1 - side] * (operand->packs_depth ? per_byte : 1);
  return depth % operand->scales->shape[1] == 0 ? depth : 0;
}

static bool add_scaled_product(TcExec *exec, const TcStep *step, const TcAsyncGroup *group,
                               const TcData *const *factors, TcData *sum) {
  TcScalarType result = tc_lane_type(step->op->operands.items[2]->type);
  if (sum->rank != 2 || !result.format) return tc_unchecked(exec, "sums into other than a matrix of floats");
  int scales = tc_op_group(step->op, "a_scale").start;
  TcScaledOperand operands[2] = {{.packed = factors[0]}, {.packed = factors[1]}};
  int64_t depths[2] = {0};
  bool ok = true;
  for (int side = 0; ok && side < 2; side++) {
    operands[side].scales = read_scales(exec, step, scales + side, group, sum->shape[side]);
    ok = operands[side].scales != NULL;
    if (ok) depths[side] = describe_scaled(step, side, sum, &operands[side]);
  }
  if (ok && (depths[0] == 0 || depths[0] != depths[1]))
    ok = tc_unchecked(exec, "has operands in shapes that are not supported");
  ok = ok && tc_scaled_dot(exec, operands, result, sum);
  tc_data_release(operands[0].scales);
  tc_data_release(operands[1].scales);
  return ok;
}

static void make_unsigned(TcScalarType type, TcData *data) {
  for (int64_t lane = 0; lane < data->count; lane++)
    data->lanes[lane].bits = tc_unsigned(type, data->lanes[lane].integer);
}

static bool add_product(TcExec *exec, const TcStep *step, TcData *a, TcData *b, TcData *sum) {
  TcValue *const *operands = step->op->operands.items;
  TcDot dot = {tc_lane_type(operands[0]->type), tc_lane_type(operands[2]->type), .precision = TC_DOT_TF32};
  if (!dot.operand.format && tc_op_flag(step->op, "is_unsigned")) {
    make_unsigned(dot.operand, a);
    make_unsigned(dot.operand, b);
  }
  return tc_dot(exec, &dot, a, b, sum);
}

static bool multiply(TcExec *exec, const TcStep *step, const TcAsyncGroup *group) {
  TcData *a = tc_shared_read(exec, step, 0, group);
  TcData *b = a ? tc_shared_read(exec, step, 1, group) : NULL;
  TcData *sum = b ? initial_sum(exec, step, group) : NULL;
  bool ok = sum && (tc_op_is(step->op, TC_OP_TTNG_TC_GEN5_MMA_SCALED)
                        ? add_scaled_product(exec, step, group, (const TcData *[]){a, b}, sum)
                        : add_product(exec, step, a, b, sum));
  ok = ok && tc_shared_write(exec, step, 2, group, sum);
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
  int64_t is_on;
  return read_predicate(exec, step, &is_on) && (!is_on || start_mma(exec, step)) && out_token(exec, step);
}

static bool tmem_copy(TcExec *exec, const TcStep *step) {
  const TcType *to = step->op->operands.items[1]->type;
  if (to->rank != 2 || tc_type_element_count(to) != tc_type_element_count(step->op->operands.items[0]->type))
    return tc_unchecked(exec, "copies between shapes that are not supported");
  TcAsyncGroup *group = tc_async_open_group(exec, TC_ASYNC_MMAS);
  group->keeps_order = true;
  TcData *data = read_scales(exec, step, 0, group, to->shape[0]);
  bool ok = data && tc_shared_write(exec, step, 1, group, data);
  tc_data_release(data);
  return ok && (!tc_op_operand(step->op, "barrier") || commit_to(exec, step, 2));
}

static const TcOpMeaning ops[] = {
    {TC_OP_TTNG_TC_GEN5_MMA_SCALED, mma, .prepare = tc_prepare_scaling},
    {TC_OP_TTNG_TMEM_COPY, .run = tmem_copy},
    {TC_OP_TTNG_TMEM_ALLOC, .run = tmem_alloc},
    {TC_OP_TTNG_TMEM_LOAD, tmem_load, .prepare = prepare_load},
    {TC_OP_TTNG_TMEM_STORE, .run = tmem_store},
    {TC_OP_TTNG_TC_GEN5_MMA, .run = mma},
    {TC_OP_TTNG_TC_GEN5_COMMIT, .run = commit},
};

const TcOpTable tc_ops_ttng_tmem = {ops, TC_COUNT(ops)};
