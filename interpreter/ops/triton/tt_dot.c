// The matrix products of Triton IR and TTGIR, and the unpacking of their narrowest operands.
#include "interpreter/kernels/dot.h"
#include "interpreter/ops/triton/scaled.h"
#include "interpreter/ops/triton/shared_memory.h"
#include "interpreter/values/lanewise.h"
#include "ir/dialects/triton/triton.h"

static const void *prepare_dot(const TcOp *op, TcArena *arena) {
  static const TcDotPrecision precisions[] = {
      [TC_TT_TF32] = TC_DOT_TF32,     [TC_TT_TF32X3] = TC_DOT_TF32X3, [TC_TT_IEEE] = TC_DOT_IEEE,
      [TC_TT_BF16X3] = TC_DOT_BF16X3, [TC_TT_BF16X6] = TC_DOT_BF16X6,
  };
  TcDot *dot = TC_NEW(arena, TcDot);
  dot->operand = tc_lane_type(op->operands.items[0]->type->element);
  dot->result = tc_lane_type(tc_op_result(op)->type);
  dot->precision = precisions[tc_op_int(op, "inputPrecision", TC_TT_IEEE)];
  dot->has_coarse_sums = dot->operand.width <= 8 && tc_op_int(op, "maxNumImpreciseAcc", 0) > 0;
  return dot;
}

// A tensor, or what shared memory holds, to be released. `group` is the async dot that goes on reading the latter.
static const TcData *matrix(TcExec *exec, const TcStep *step, int operand, TcAsyncGroup *group) {
  if (step->op->operands.items[operand]->type->kind == TC_TYPE_TENSOR)
    return tc_data_retain(tc_in(exec, step, operand));
  return tc_shared_read(exec, step, operand, group);
}

// The result of an async dot cannot be used until it has been through a wait. Meanwhile its lanes keep their values
// under the poison of that dot, which only another warp-group dot or a wait takes off.
typedef struct Started {
  TcPoison mark;
  const TcData *result; // Of the op's latest run. Only ever compared.
  const TcAsyncGroup *group;
} Started;

typedef TC_LIST(Started) StartedList;

static StartedList *started_dots(TcExec *exec) {
  static const char key = 0;
  return tc_program_state(exec, &key, sizeof(StartedList));
}

static void mark_in_flight(TcExec *exec, const TcStep *step, const TcAsyncGroup *group) {
  TcData *result = exec->slots[step->results[0]];
  Started latest = {tc_poison(step->op, TC_POISON_IN_FLIGHT), result, group};
  for (int64_t i = 0; i < result->count; i++) {
    if (!tc_lane_poison(result, i)) tc_data_set_poison(result, i, latest.mark);
  }
  StartedList *started = started_dots(exec);
  for (int i = 0; i < started->count; i++) {
    if (started->items[i].mark != latest.mark) continue;
    started->items[i] = latest;
    return;
  }
  TC_PUSH(tc_program_arena(exec), started, latest);
}

static void unmark(TcExec *exec, TcData *data) {
  const StartedList *started = started_dots(exec);
  bool has_poison = false;
  for (int64_t lane = 0; data->poison && lane < data->count; lane++) {
    for (int i = 0; i < started->count; i++) {
      if (data->poison[lane] == started->items[i].mark) data->poison[lane] = 0;
    }
    has_poison |= data->poison[lane] != 0;
  }
  if (!has_poison) tc_data_drop_poison(data);
}

static bool is_in_flight(TcExec *exec, const TcData *data) {
  const StartedList *started = started_dots(exec);
  for (int i = 0; i < started->count; i++) {
    if (started->items[i].result == data && !started->items[i].group->is_done) return true;
  }
  return false;
}

static bool warp_group_dot_wait(TcExec *exec, const TcStep *step) {
  tc_async_wait(exec, TC_ASYNC_DOTS, tc_op_int(step->op, "pendings", 0));
  for (int i = 0; i < step->op->results.count; i++) {
    const TcData *input = tc_in(exec, step, i);
    if (!input->poison || input->view || is_in_flight(exec, input)) {
      tc_out_share(exec, step, i, input);
      continue;
    }
    TcData *ended = tc_data_clone(exec, input);
    if (!ended) return false;
    unmark(exec, ended);
    tc_out_share(exec, step, i, ended);
    tc_data_release(ended);
  }
  return true;
}

static bool multiply(TcExec *exec, const TcStep *step, TcAsyncGroup *group) {
  int64_t uses_c = 1;
  if (step->op->operands.count > 3 && !tc_in_int(exec, step, 3, "useC", &uses_c)) return false;
  const TcData *a = matrix(exec, step, 0, group);
  const TcData *b = a ? matrix(exec, step, 1, group) : NULL;
  TcData *sum = !b ? NULL : uses_c ? tc_out_copy(exec, step, 0, 2) : tc_out(exec, step, 0);
  if (sum && !uses_c) memset(sum->lanes, 0, (size_t)sum->count * sizeof *sum->lanes);
  if (sum && sum->poison && step->op->operands.items[1]->type->kind != TC_TYPE_TENSOR) unmark(exec, sum);
  bool ok = sum && tc_dot(exec, step->plan, a, b, sum);
  tc_data_release(a);
  tc_data_release(b);
  return ok;
}

static bool async_dot(TcExec *exec, const TcStep *step) {
  TcAsyncGroup *group = tc_async_open_group(exec, TC_ASYNC_DOTS);
  if (!multiply(exec, step, group)) return false;
  tc_async_commit(exec, TC_ASYNC_DOTS);
  mark_in_flight(exec, step, group);
  return true;
}

// Warp-group dots end in order, so one that is waited for at once ends all those before it.
static bool waiting_dot(TcExec *exec, const TcStep *step) {
  tc_async_wait(exec, TC_ASYNC_DOTS, 0);
  return multiply(exec, step, NULL);
}

static bool warp_group_dot(TcExec *exec, const TcStep *step) {
  return tc_op_flag(step->op, "isAsync") ? async_dot(exec, step) : waiting_dot(exec, step);
}

// Before Triton 3.2, tt.dot from shared memory is the warp-group dot.
static bool dot(TcExec *exec, const TcStep *step) {
  return step->op->operands.items[1]->type->kind == TC_TYPE_TENSOR ? multiply(exec, step, NULL)
                                                                   : waiting_dot(exec, step);
}

static bool fp4_to_fp(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  tc_unpack_floats(tc_in(exec, step, 0), (TcScalarType){.width = 8}, &tc_f4e2m1fn, (int)tc_op_int(step->op, "axis", 0),
                   result);
  return true;
}

static TcScaledOperand scaled_operand(const TcExec *exec, const TcStep *step, int side) {
  static const struct {
    const char *scale;
    const char *format;
    const char *packs_depth;
  } names[] = {{"a_scale", "a_elem_type", "lhs_k_pack"}, {"b_scale", "b_elem_type", "rhs_k_pack"}};
  const TcOp *op = step->op;
  const TcValue *scale = tc_op_operand(op, names[side].scale);
  return (TcScaledOperand){
      .packed = tc_in(exec, step, side),
      .type = tc_lane_type(op->operands.items[side]->type),
      .format = tc_triton_scaled_format(tc_op_int(op, names[side].format, 0)),
      .packs_depth = tc_op_int(op, names[side].packs_depth, 1),
      .scales = tc_in_named(exec, step, names[side].scale),
      .scale_type = scale ? tc_lane_type(scale->type) : (TcScalarType){0},
  };
}

static bool dot_scaled(TcExec *exec, const TcStep *step) {
  TcScaledOperand operands[] = {scaled_operand(exec, step, 0), scaled_operand(exec, step, 1)};
  TcData *sum = tc_out_copy(exec, step, 0, 2);
  return sum && tc_scaled_dot(exec, operands, tc_lane_type(tc_op_result(step->op)->type), sum);
}

static const TcOpMeaning ops[] = {
    {TC_OP_TT_DOT, dot, .prepare = prepare_dot},
    {TC_OP_TT_DOT_SCALED, dot_scaled, .prepare = tc_prepare_scaling},
    {TC_OP_TTG_FP4_TO_FP, .run = fp4_to_fp},
    {TC_OP_TTNG_WARP_GROUP_DOT, warp_group_dot, .prepare = prepare_dot},
    {TC_OP_TTNG_WARP_GROUP_DOT_WAIT, .run = warp_group_dot_wait},
    {TC_OP_TTNG_DOT_ASYNC, async_dot, .prepare = prepare_dot},
};

const TcOpTable tc_ops_tt_dot = {ops, TC_COUNT(ops)};
