// The LLVM dialect: constants, aggregates, lanes of vectors, and bit casts.
#include "interpreter/ops/llvm/values.h"

#include "interpreter/kernels/moves.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/borrowed.h"

TcData *tc_out_leaves(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  return tc_llvm_is_aggregate(type) ? tc_out_shaped(exec, step, 0, 1, &(int64_t){tc_llvm_leaf_count(type)})
                                    : tc_out(exec, step, 0);
}

bool tc_in_address(TcExec *exec, const TcStep *step, int operand, TcBuffer **buffer, int64_t *offset) {
  return tc_resolve_address(exec, tc_in(exec, step, operand), 0, buffer, offset);
}

void tc_fill_from_llvm_constant(TcExec *exec, const TcAttr *value, const TcType *type, TcData *data) {
  while (tc_llvm_member_count(type) > 0) type = tc_llvm_member(type, 0);
  TcScalarType leaf = tc_lane_type(type);
  TcScalarType own = tc_lane_type(value->type);
  if (own.width == leaf.width && own.format == leaf.format) {
    tc_data_from_attr(exec, value, data);
    return;
  }
  for (int64_t i = 0; i < data->count; i++)
    data->lanes[i] = tc_lane_from_bits(leaf, tc_unsigned(leaf, (int64_t)tc_llvm_constant_bits(value, i, leaf)));
}

static bool constant(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out_leaves(exec, step);
  if (result) tc_fill_from_llvm_constant(exec, tc_op_attr(step->op, "value"), tc_op_result(step->op)->type, result);
  return result != NULL;
}

static bool zero_or_steps(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out_leaves(exec, step);
  int width = tc_op_is(step->op, TC_OP_LLVM_INTR_STEPVECTOR) ? tc_lane_type(tc_op_result(step->op)->type).width : 0;
  for (int64_t i = 0; result && i < result->count; i++)
    result->lanes[i].integer = width ? tc_int_canonical(width, (uint64_t)i) : 0;
  return result != NULL;
}

// What a poison lane holds is as good a choice as any.
static bool freeze(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out_copy(exec, step, 0, 0);
  if (result) tc_data_drop_poison(result);
  return result != NULL;
}

static const void *prepare_member(const TcOp *op, TcArena *arena) {
  int64_t *first = TC_NEW(arena, int64_t);
  tc_llvm_locate(op->operands.items[0]->type, tc_op_ints(op, "position"), first);
  return first;
}

static bool extract_value(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out_leaves(exec, step);
  if (result) tc_copy_lanes(result, 0, tc_in(exec, step, 0), *(const int64_t *)step->plan, result->count);
  return result != NULL;
}

static bool insert_value(TcExec *exec, const TcStep *step) {
  const TcData *member = tc_in(exec, step, 1);
  TcData *result = tc_out_copy(exec, step, 0, 0);
  if (result) tc_copy_lanes(result, *(const int64_t *)step->plan, member, 0, member->count);
  return result != NULL;
}

// Makes the result poison, and gives -1, if the last operand names no lane.
static int64_t named_lane(TcExec *exec, const TcStep *step, int64_t count, TcData *result) {
  int last = step->op->operands.count - 1;
  const TcData *index = tc_in(exec, step, last);
  uint64_t lane = tc_unsigned(tc_lane_type(step->op->operands.items[last]->type), index->lanes[0].integer);
  tc_note_unstable_lanes(exec, index);
  if (!tc_lane_poison(index, 0) && lane < (uint64_t)count) return (int64_t)lane;
  tc_data_poison_all(result, tc_lane_poison(index, 0) ? index->poison[0] : tc_poison(step->op, TC_POISON_OUT_OF_RANGE));
  return -1;
}

static bool extract_element(TcExec *exec, const TcStep *step) {
  const TcData *vector = tc_in(exec, step, 0);
  TcData *result = tc_out(exec, step, 0);
  int64_t lane = result ? named_lane(exec, step, vector->count, result) : -1;
  if (lane >= 0) tc_copy_lane(result, 0, vector, lane);
  return result != NULL;
}

static bool insert_element(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out_copy(exec, step, 0, 0);
  int64_t lane = result ? named_lane(exec, step, result->count, result) : -1;
  if (lane >= 0) tc_copy_lane(result, lane, tc_in(exec, step, 1), 0);
  return result != NULL;
}

static bool shuffle(TcExec *exec, const TcStep *step) {
  TcIntList mask = tc_op_ints(step->op, "mask");
  int64_t count = tc_in(exec, step, 0)->count;
  TcData *result = tc_out(exec, step, 0);
  for (int i = 0; result && i < mask.count; i++) {
    int64_t lane = mask.items[i];
    tc_copy_lane(result, i, tc_in(exec, step, lane >= count), lane < 0 ? 0 : lane % count);
    if (lane < 0) tc_data_set_poison(result, i, tc_poison(step->op, TC_POISON_EXPLICIT));
  }
  return result != NULL;
}

static bool bitcast(TcExec *exec, const TcStep *step) {
  const TcBorrowed *plan = step->plan;
  TcScalarType from = plan->types.operand;
  TcScalarType to = plan->types.result;
  const TcData *source = tc_in(exec, step, 0);
  if (step->op->operands.items[0]->type == tc_op_result(step->op)->type) return tc_run_identity(exec, step);
  TcData *result = tc_out(exec, step, 0);
  if (!result || from.width == to.width) return result && tc_apply(exec, plan->op, &plan->types, &source, result);
  for (int64_t lane = 0; lane < result->count; lane++) {
    uint64_t bits = 0;
    TcPoison poison = 0;
    bool is_unstable = false;
    for (int bit = 0; bit < to.width; bit++) {
      int64_t own = (lane * to.width + bit) / from.width;
      bits |= (tc_lane_to_bits(from, source->lanes[own]) >> (lane * to.width + bit) % from.width & 1) << bit;
      poison = tc_worse_poison(poison, tc_lane_poison(source, own));
      is_unstable |= tc_lane_is_unstable(source, own);
    }
    result->lanes[lane] = tc_lane_from_bits(to, bits);
    tc_data_set_poison(result, lane, poison);
    if (is_unstable)
      tc_data_set_shadow(
          result, lane,
          tc_shadow_unbounded(to.format ? result->lanes[lane].real : (double)result->lanes[lane].integer));
  }
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_LLVM_MLIR_CONSTANT, .run = constant},
    {TC_OP_LLVM_MLIR_ZERO, .run = zero_or_steps},
    {TC_OP_LLVM_INTR_STEPVECTOR, .run = zero_or_steps},
    {TC_OP_LLVM_FREEZE, .run = freeze},
    {TC_OP_LLVM_EXTRACTVALUE, extract_value, .prepare = prepare_member},
    {TC_OP_LLVM_INSERTVALUE, insert_value, .prepare = prepare_member},
    {TC_OP_LLVM_EXTRACTELEMENT, .run = extract_element},
    {TC_OP_LLVM_INSERTELEMENT, .run = insert_element},
    {TC_OP_LLVM_SHUFFLEVECTOR, .run = shuffle},
    {TC_OP_LLVM_BITCAST, bitcast, .prepare = tc_prepare_bitcast},
    {TC_OP_LLVM_CALL, .run = tc_run_call},
    {.id = TC_OP_LLVM_RETURN},
    {TC_OP_LLVM_BR, .same_as = TC_OP_CF_BR},
    {TC_OP_LLVM_COND_BR, .same_as = TC_OP_CF_COND_BR},
    {TC_OP_LLVM_SWITCH, .same_as = TC_OP_CF_SWITCH},
    {TC_OP_LLVM_UNREACHABLE, .same_as = TC_OP_UB_UNREACHABLE},
};

const TcOpTable tc_ops_llvm_values = {ops, TC_COUNT(ops)};
