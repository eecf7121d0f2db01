// linalg.softmax, one rounded step at a time.
#include "interpreter/ops/linalg/linalg_softmax.h"

#include "interpreter/kernels/moves.h"
#include "interpreter/memory/memrefs.h"
#include "interpreter/values/lanewise.h"

typedef struct Softmax {
  const TcLaneOp *maximum;
  const TcLaneOp *subtract;
  const TcLaneOp *exp;
  const TcLaneOp *add;
  const TcLaneOp *divide;
  TcLaneTypes types;
  int axis;
} Softmax;

static Softmax plan_softmax(TcScalarType element, int axis) {
  return (Softmax){
      .maximum = tc_lane_op(TC_OP_ARITH_MAXIMUMF),
      .subtract = tc_lane_op(TC_OP_ARITH_SUBF),
      .exp = tc_lane_op(TC_OP_MATH_EXP),
      .add = tc_lane_op(TC_OP_ARITH_ADDF),
      .divide = tc_lane_op(TC_OP_ARITH_DIVF),
      .types = {.operand = element, .result = element},
      .axis = axis,
  };
}

static const void *prepare_softmax(const TcOp *op, TcArena *arena) {
  Softmax softmax =
      plan_softmax(tc_lane_type(op->operands.items[0]->type->element), (int)tc_op_int(op, "dimension", 0));
  return tc_arena_copy(arena, &softmax, sizeof softmax);
}

// Takes over both operands, of which `b` may be NULL if the op is unary. A missing operand gives NULL.
static TcData *combine(TcExec *exec, const Softmax *softmax, const TcLaneOp *op, const TcData *a, const TcData *b) {
  TcData *out = a && (b || op->arity == 1) ? tc_data_create(exec, a->rank, a->shape) : NULL;
  bool ok = out && tc_apply(exec, op, &softmax->types, (const TcData *[]){a, b}, out);
  tc_data_release(a);
  tc_data_release(b);
  if (!ok) tc_data_release(out);
  return ok ? out : NULL;
}

// Folds the axis from its first element to its last, and repeats the result along it.
static TcData *fold_axis(TcExec *exec, const Softmax *softmax, const TcLaneOp *op, const TcData *data) {
  if (!data) return NULL;
  TcShape layer = tc_shape_of(data);
  layer.sizes[softmax->axis] = 1;
  TcWalk walk = tc_row_major(data->rank, data->shape);
  TcData *total = tc_data_walked(exec, data, &walk, layer.rank, layer.sizes);
  for (int64_t i = 1; total && i < data->shape[softmax->axis]; i++) {
    walk.offset += walk.strides[softmax->axis];
    total = combine(exec, softmax, op, total, tc_data_walked(exec, data, &walk, layer.rank, layer.sizes));
  }
  TcWalk repeat = tc_row_major(layer.rank, layer.sizes);
  repeat.strides[softmax->axis] = 0;
  TcData *repeated = total ? tc_data_walked(exec, total, &repeat, data->rank, data->shape) : NULL;
  tc_data_release(total);
  return repeated;
}

// Takes over `x`.
static const TcData *softmax_of(TcExec *exec, const Softmax *softmax, const TcData *x) {
  if (!x || x->count == 0) return x;
  TcData *shifted = combine(exec, softmax, softmax->subtract, x, fold_axis(exec, softmax, softmax->maximum, x));
  TcData *powers = combine(exec, softmax, softmax->exp, shifted, NULL);
  return combine(exec, softmax, softmax->divide, powers, fold_axis(exec, softmax, softmax->add, powers));
}

const TcData *tc_softmax(TcExec *exec, TcScalarType element, int axis, const TcData *x) {
  Softmax softmax = plan_softmax(element, axis);
  return softmax_of(exec, &softmax, x);
}

static bool run_softmax(TcExec *exec, const TcStep *step) {
  const TcData *operands[2];
  for (int i = 0; i < TC_COUNT(operands); i++) {
    bool is_memref = step->op->operands.items[i]->type->kind == TC_TYPE_MEMREF;
    operands[i] = is_memref ? tc_in_memref(exec, step, i) : tc_in(exec, step, i);
    if (!operands[i]) return false;
  }
  const TcData *input = operands[0];
  const TcData *output = operands[1];
  if (!tc_require_shape(exec, "an output", tc_shape_of(output), tc_shape_of(input))) return false;
  const TcType *type = step->op->operands.items[0]->type;
  const TcData *result =
      softmax_of(exec, step->plan, input->view ? tc_read_memref(exec, type, input) : tc_data_retain(input));
  bool ok = result && (!output->view || tc_write_memref(exec, type, output, result));
  if (ok && !output->view) tc_out_share(exec, step, 0, result);
  tc_data_release(result);
  return ok;
}

static const TcOpMeaning ops[] = {
    {TC_OP_LINALG_SOFTMAX, run_softmax, .prepare = prepare_softmax},
};

const TcOpTable tc_ops_linalg_softmax = {ops, TC_COUNT(ops)};
