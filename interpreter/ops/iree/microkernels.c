// iree_uk_mmt4d on f32: out[m, n, m0, n0] += lhs[m, k, m0, k0] * rhs[n, k, n0, k0].
#include "interpreter/kernels/contraction.h"
#include "interpreter/memory/memrefs.h"

enum { LHS, RHS, OUT, FIRST_NUMBER };
enum { M, N, K, M0, N0, K0, FLAGS, NUMBER_COUNT };

static bool is_mmt4d_on_f32(const TcOp *op) {
  bool ok = strcmp(tc_op_string(op, "u_kernel_fn_name"), "iree_uk_mmt4d") == 0 &&
            tc_op_group(op, "inputs").count == OUT && tc_op_group(op, "outputs").count == 1 &&
            op->operands.count == FIRST_NUMBER + NUMBER_COUNT;
  for (int i = 0; ok && i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    ok = i < FIRST_NUMBER ? type->rank == 4 && type->kind != TC_TYPE_VECTOR && type->element->format == &tc_f32
                          : tc_type_is_int(type);
  }
  if (!ok) return false;
  // After the output, if that is a tensor, comes a status.
  const TcType *out = op->operands.items[OUT]->type;
  int tensors = out->kind == TC_TYPE_TENSOR;
  return op->results.count == tensors + 1 && (!tensors || tc_op_result(op)->type == out) &&
         tc_type_is_int(op->results.items[tensors]->type);
}

static TcData *contents_of(TcExec *exec, const TcStep *step, int operand, TcShape shape) {
  const TcType *type = step->op->operands.items[operand]->type;
  const TcData *data = type->kind == TC_TYPE_MEMREF ? tc_in_memref(exec, step, operand) : tc_in(exec, step, operand);
  if (!data || !tc_require_shape(exec, "an operand", tc_shape_of(data), shape)) return NULL;
  if (!data->view) return tc_data_clone(exec, data);
  // The kernel is told only the outermost stride.
  TcWalk dense = tc_row_major(data->rank, data->shape);
  for (int axis = 1; axis < data->rank; axis++) {
    if (data->shape[axis] <= 1 || data->view->strides[axis] == dense.strides[axis]) continue;
    tc_undefined(exec, TC_FINDING_SHAPE, -1, "needs operand %d to be contiguous within its first axis", operand);
    return NULL;
  }
  return tc_read_memref(exec, type, data);
}

static bool multiply(TcExec *exec, const int64_t *numbers, TcData *const *data) {
  enum { ACCUMULATES = 0x100 };
  TcData *sum = data[OUT];
  if (!(numbers[FLAGS] & ACCUMULATES)) {
    tc_data_drop_poison(sum);
    memset(sum->lanes, 0, (size_t)sum->count * sizeof(TcLane));
    for (int64_t lane = 0; sum->shadows && lane < sum->count; lane++) tc_data_set_shadow(sum, lane, (TcShadow){0});
  }
  if (data[LHS]->poison || data[RHS]->poison || sum->poison)
    return tc_unchecked(exec, "takes poison, which is not supported");
  static const int loops[][4] = {[LHS] = {M, K, M0, K0}, [RHS] = {N, K, N0, K0}, [OUT] = {M, N, M0, N0}};
  TcWalk walks[FIRST_NUMBER] = {0};
  for (int i = 0; i < FIRST_NUMBER; i++) {
    for (int axis = 0; axis < 4; axis++)
      walks[i].strides[loops[i][axis]] = tc_row_major(4, data[i]->shape).strides[axis];
  }
  return tc_shape_is_empty(FLAGS, numbers) ||
         tc_contract(
             exec, &(TcContraction){FLAGS, numbers, {data[LHS], data[RHS]}, sum, {walks[LHS], walks[RHS]}, walks[OUT]});
}

static bool run_microkernel(TcExec *exec, const TcStep *step) {
  enum { TYPE_MASK = 0xFF, ALL_F32 = 1 };
  int64_t n[NUMBER_COUNT];
  if (!is_mmt4d_on_f32(step->op)) return tc_unchecked(exec, "calls a microkernel other than iree_uk_mmt4d on f32");
  if (!tc_in_ints(exec, step, (TcRange){FIRST_NUMBER, NUMBER_COUNT}, "size", n)) return false;
  if ((n[FLAGS] & TYPE_MASK) != ALL_F32)
    return tc_undefined(exec, TC_FINDING_PROMISE, -1, "has flags for a type other than f32");
  const TcShape shapes[] = {
      {4, {n[M], n[K], n[M0], n[K0]}}, {4, {n[N], n[K], n[N0], n[K0]}}, {4, {n[M], n[N], n[M0], n[N0]}}};
  TcData *data[FIRST_NUMBER] = {0};
  bool ok = true;
  for (int i = 0; ok && i < FIRST_NUMBER; i++) {
    data[i] = contents_of(exec, step, i, shapes[i]);
    ok = data[i] != NULL;
  }
  ok = ok && multiply(exec, n, data);
  const TcData *out = tc_in(exec, step, OUT);
  if (ok && out->view) ok = tc_write_memref(exec, step->op->operands.items[OUT]->type, out, data[OUT]);
  if (ok && !out->view) tc_out_share(exec, step, 0, data[OUT]);
  for (int i = 0; i < FIRST_NUMBER; i++) tc_data_release(data[i]);
  return ok && tc_out_int(exec, step, step->op->results.count - 1, 0);
}

static const TcOpMeaning ops[] = {
    {TC_OP_IREE_CODEGEN_UKERNEL_GENERIC, .run = run_microkernel},
};

const TcOpTable tc_ops_microkernels = {ops, TC_COUNT(ops)};
