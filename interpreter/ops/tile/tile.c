// The tile dialect: shapes and arithmetic.
#include "interpreter/kernels/dot.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/kernels/reduce.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/borrowed.h"
#include "interpreter/values/shapes.h"

static bool iota(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  int axis = (int)tc_op_int(step->op, "axis", 0);
  int width = tc_op_result(step->op)->type->element->width;
  int64_t repeats = tc_row_major(result->rank, result->shape).strides[axis];
  for (int64_t lane = 0; lane < result->count;) {
    for (int64_t i = 0; i < result->shape[axis]; i++) {
      for (int64_t j = 0; j < repeats; j++) result->lanes[lane++].integer = tc_int_canonical(width, (uint64_t)i);
    }
  }
  return true;
}

static bool transpose(TcExec *exec, const TcStep *step) {
  return tc_out_transposed(exec, step, tc_op_ints(step->op, "permutation"));
}

// A walk over the part of the tile that a slice or an insert names.
static bool window(TcExec *exec, const TcStep *step, const TcType *tile, const TcType *part, TcWalk *walk) {
  int64_t offsets[TC_MAX_RANK];
  if (!tc_in_mixed(exec, step, "offsets", "static_offsets", offsets)) return false;
  TcIntList steps = tc_op_ints(step->op, "steps");
  *walk = tc_row_major(tile->rank, tile->shape);
  for (int i = 0; i < tile->rank; i++) {
    int64_t size = part->rank > 0 ? part->shape[i] : 1;
    int64_t distance = steps.count > 0 && size > 1 ? steps.items[i] : 1;
    if (!tc_require_index(exec, i, offsets[i], tile->shape[i]) ||
        !tc_require_index(exec, i, offsets[i] + (size - 1) * distance, tile->shape[i]))
      return false;
    walk->offset += offsets[i] * walk->strides[i];
    walk->strides[i] *= distance;
  }
  return true;
}

static bool slice(TcExec *exec, const TcStep *step) {
  TcWalk walk;
  return window(exec, step, step->op->operands.items[0]->type, tc_op_result(step->op)->type, &walk) &&
         tc_out_walked(exec, step, 0, &walk);
}

static bool insert(TcExec *exec, const TcStep *step) {
  const TcType *type = step->op->operands.items[0]->type;
  TcWalk to;
  if (!window(exec, step, tc_op_result(step->op)->type, type, &to)) return false;
  const TcData *part = tc_data_retain(tc_in(exec, step, 0));
  TcData *result = tc_out_copy(exec, step, 0, 1);
  TcWalk from = tc_row_major(type->rank, type->shape);
  if (result) tc_copy_box(result, &to, part, &from, type->rank, type->shape);
  tc_data_release(part);
  return result != NULL;
}

static bool take(TcExec *exec, const TcStep *step) {
  tc_note_unstable_lanes(exec, tc_in(exec, step, 1));
  return tc_out_taken(exec, step) != NULL;
}

static bool dot(TcExec *exec, const TcStep *step) {
  const TcOp *op = step->op;
  // tc_dot goes by the type of `a`, and must not cut an f64 beside it.
  bool drops_bits = tc_op_flag(op, "tf32") && tc_lane_type(op->operands.items[1]->type).width <= 32;
  TcDot product = {tc_lane_type(op->operands.items[0]->type), tc_lane_type(tc_op_result(op)->type),
                   .precision = drops_bits ? TC_DOT_TF32 : TC_DOT_IEEE};
  const TcData *a = tc_data_retain(tc_in(exec, step, 0));
  const TcData *b = tc_data_retain(tc_in(exec, step, 1));
  TcData *sum = tc_out_copy(exec, step, 0, 2);
  bool ok = sum && tc_dot(exec, &product, a, b, sum);
  tc_data_release(a);
  tc_data_release(b);
  return ok;
}

static bool pointer_cast(TcExec *exec, const TcStep *step) {
  if (!exec->options->wide || !tc_type_is_int(tc_element_type(tc_op_result(step->op)->type)))
    return tc_run_identity(exec, step);
  // Hardware has other addresses, so a result that shows one cannot be held against it.
  TcData *out = tc_out_copy(exec, step, 0, 0);
  for (int64_t lane = 0; out && lane < out->count; lane++) {
    tc_data_set_shadow(out, lane, tc_shadow_unbounded((double)out->lanes[lane].integer));
  }
  return out != NULL;
}

static const void *prepare_composite(const TcOp *op, TcArena *arena) {
  return tc_borrow(op, arena, tc_lane_op(tc_op_is(op, TC_OP_TILE_SIN) ? TC_OP_MATH_SIN : TC_OP_MATH_COS));
}

static const void *prepare_convert(const TcOp *op, TcArena *arena) {
  TcLaneTypes types = tc_lane_types_of(op);
  bool saturates = tc_op_flag(op, "saturate");
  bool is_exact = types.result.width > types.operand.width && types.result.width >= 32 && !saturates;
  TcBorrowed *borrowed = tc_borrow(op, arena, tc_lane_op(is_exact ? TC_OP_ARITH_EXTF : TC_OP_ARITH_TRUNCF));
  if (tc_op_flag(op, "toward_zero")) borrowed->types.rounding = TC_ROUND_TOWARD_ZERO;
  if (saturates) borrowed->types.flags |= TC_SATURATE;
  return borrowed;
}

static const TcOpMeaning ops[] = {

    {TC_OP_TILE_POINTER_CAST, pointer_cast, .is_lanewise = true},
    {TC_OP_TILE_IOTA, .run = iota},
    {TC_OP_TILE_BROADCAST, .run = tc_run_broadcast},
    {TC_OP_TILE_RESHAPE, .run = tc_run_reshape},
    {TC_OP_TILE_TRANSPOSE, .run = transpose},
    {TC_OP_TILE_SLICE, .run = slice},
    {TC_OP_TILE_INSERT, .run = insert},
    {TC_OP_TILE_TAKE, .run = take},
    {TC_OP_TILE_DOT, .run = dot},
    {TC_OP_TILE_REDUCE, .run = tc_run_reduce},
    {TC_OP_TILE_SCAN, .run = tc_run_scan},
    {TC_OP_TILE_YIELD, .run = NULL},
    {TC_OP_TILE_CONVERT, tc_run_borrowed, prepare_convert, .is_lanewise = true},
    {TC_OP_TILE_SIN, tc_run_borrowed, prepare_composite, .is_lanewise = true},
    {TC_OP_TILE_COS, tc_run_borrowed, prepare_composite, .is_lanewise = true},
};

const TcOpTable tc_ops_tile = {ops, TC_COUNT(ops)};
