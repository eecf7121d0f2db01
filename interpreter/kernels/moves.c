#include "interpreter/kernels/moves.h"

#include "interpreter/values/regular.h"

static void fill_by_walk(TcData *to, const TcData *from, const TcWalk *walk) {
  TcWalk in_order = tc_row_major(to->rank, to->shape);
  tc_copy_box(to, &in_order, from, walk, to->rank, to->shape);
}

TcData *tc_data_walked(TcExec *exec, const TcData *from, const TcWalk *walk, int rank, const int64_t *shape) {
  TcData *data = tc_data_create(exec, rank, shape);
  if (data) fill_by_walk(data, from, walk);
  return data;
}

bool tc_out_given(TcExec *exec, const TcStep *step, int result, const TcData *data) {
  if (data) tc_out_share(exec, step, result, data);
  tc_data_release(data);
  return data != NULL;
}

bool tc_out_walked(TcExec *exec, const TcStep *step, int result, const TcWalk *walk) {
  TcData *out = tc_out(exec, step, result);
  if (out) fill_by_walk(out, tc_in(exec, step, 0), walk);
  return out != NULL;
}

bool tc_out_transposed(TcExec *exec, const TcStep *step, TcIntList order) {
  const TcData *source = tc_in(exec, step, 0);
  TcWalk dense = tc_row_major(source->rank, source->shape);
  TcWalk walk = {0};
  for (int i = 0; i < order.count; i++) walk.strides[i] = dense.strides[order.items[i]];
  return tc_out_walked(exec, step, 0, &walk);
}

TcData *tc_out_taken(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcData *indices = tc_in(exec, step, 1);
  TcData *result = tc_out(exec, step, 0);
  int64_t axis = tc_op_int(step->op, "axis", 0);
  TcWalk walk = tc_row_major(source->rank, source->shape);
  int64_t stride = walk.strides[axis];
  walk.strides[axis] = 0;
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; result && lane < result->count; lane++) {
    int64_t picked = indices->lanes[lane].integer;
    TcPoison poison = tc_lane_poison(indices, lane);
    if (!poison && (picked < 0 || picked >= source->shape[axis])) poison = tc_poison(step->op, TC_POISON_OUT_OF_RANGE);
    tc_copy_lane(result, lane, source, tc_walk_at(&walk, source->rank, index) + (poison ? 0 : picked * stride));
    if (poison) tc_data_set_poison(result, lane, poison);
    tc_next_index(result->rank, result->shape, index);
  }
  return result;
}

bool tc_run_identity(TcExec *exec, const TcStep *step) {
  tc_out_share(exec, step, 0, tc_in_lazily(exec, step, 0));
  return true;
}

static bool broadcast_regularly(const TcData *source, const TcType *type, TcRegular *result) {
  TcRegular regular;
  if (tc_lane_type(type).format || type->rank > TC_MAX_REGULAR_RANK || !tc_find_regular(source, &regular)) return false;
  *result = (TcRegular){.first = regular.first};
  for (int axis = 0; source->count > 1 && axis < source->rank; axis++)
    result->strides[type->rank - source->rank + axis] = regular.strides[axis];
  return tc_bound_regular(result, type->rank, type->shape);
}

bool tc_run_broadcast(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcRegular regular;
  if (broadcast_regularly(tc_in_lazily(exec, step, 0), type, &regular))
    return tc_out_regular(exec, step, &regular, type->rank, type->shape);
  const TcData *source = tc_in(exec, step, 0);
  if (source->count == 1) {
    TcData *result = tc_out(exec, step, 0);
    if (result) tc_fill_lanes(result, source, 0);
    return result != NULL;
  }
  TcWalk dense = tc_row_major(source->rank, source->shape);
  TcWalk walk = {0};
  int leading = type->rank - source->rank;
  for (int i = 0; i < source->rank; i++) walk.strides[leading + i] = source->shape[i] == 1 ? 0 : dense.strides[i];
  return tc_out_walked(exec, step, 0, &walk);
}

// Where only axes of size 1 come and go.
static bool reshape_regularly(const TcData *source, const TcType *type, TcRegular *result) {
  if (!source->is_regular || type->rank > TC_MAX_REGULAR_RANK) return false;
  *result = (TcRegular){.first = source->regular.first};
  int from = 0;
  for (int axis = 0; axis < type->rank; axis++) {
    if (type->shape[axis] == 1) continue;
    while (from < source->rank && source->shape[from] == 1) from++;
    if (from == source->rank || source->shape[from] != type->shape[axis]) return false;
    result->strides[axis] = source->regular.strides[from++];
  }
  return tc_bound_regular(result, type->rank, type->shape);
}

bool tc_run_reshape(TcExec *exec, const TcStep *step) {
  const TcType *type = tc_op_result(step->op)->type;
  TcRegular regular;
  if (reshape_regularly(tc_in_lazily(exec, step, 0), type, &regular))
    return tc_out_regular(exec, step, &regular, type->rank, type->shape);
  TcData *result = tc_out_copy(exec, step, 0, 0);
  if (!result) return false;
  result->rank = type->rank;
  for (int i = 0; i < type->rank; i++) result->shape[i] = type->shape[i];
  return true;
}

bool tc_run_from_elements(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  for (int i = 0; result && i < step->op->operands.count; i++) tc_copy_lane(result, i, tc_in(exec, step, i), 0);
  return result != NULL;
}
