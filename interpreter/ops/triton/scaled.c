#include "interpreter/ops/triton/scaled.h"

#include "interpreter/kernels/dot.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/lanewise.h"

void tc_unpack_floats(const TcData *from, TcScalarType type, const TcFloatFormat *format, int axis, TcData *to) {
  int64_t per_element = to->count / from->count;
  int64_t inner = tc_row_major(to->rank, to->shape).strides[axis];
  for (int64_t lane = 0; lane < to->count; lane++) {
    int64_t place = lane / inner;
    int64_t source = place / per_element * inner + lane % inner;
    tc_copy_lane(to, lane, from, source);
    if (type.format == format) continue;
    uint64_t bits = tc_lane_to_bits(type, from->lanes[source]) >> (place % per_element * format->width);
    to->lanes[lane].real = tc_float_decode(format, bits & ((UINT64_C(1) << format->width) - 1));
    if (tc_lane_is_unstable(from, source)) tc_data_set_shadow(to, lane, tc_shadow_unbounded(to->lanes[lane].real));
  }
}

// The scale of each lane of a matrix.
static bool spread_scales(TcExec *exec, const TcScaledOperand *operand, int depth_axis, TcData *to) {
  const TcData *packed = operand->scales;
  TcScalarType type = operand->scale_type;
  TcData *scales = tc_data_create(exec, packed->rank, packed->shape);
  if (!scales) return false;
  tc_unpack_floats(packed, type, type.format ? type.format : &tc_f8e8m0fnu, 0, scales);

  int last = to->rank - 1;
  int64_t groups = packed->shape[last];
  int64_t group_size = to->shape[depth_axis] / groups;
  int64_t lines = packed->shape[last - 1];
  int64_t shape[] = {packed->count / (lines * groups), lines, groups, group_size};
  TcWalk from = {.strides = {lines * groups, groups, 1, 0}};
  TcWalk rows = tc_row_major(4, shape);
  TcWalk columns = {.strides = {rows.strides[0], 1, group_size * lines, lines}};
  tc_copy_box(to, depth_axis == last ? &rows : &columns, scales, &from, 4, shape);
  tc_data_release(scales);
  return true;
}

static TcData *apply_scales(TcExec *exec, const TcScaledOperand *operand, int depth_axis, const TcData *values) {
  TcLaneTypes types = {.operand = {32, .format = &tc_f32}, .result = {32, .format = &tc_f32}};
  TcData *scales = tc_data_create(exec, values->rank, values->shape);
  TcData *scaled = scales ? tc_data_create(exec, values->rank, values->shape) : NULL;
  bool ok = scaled && spread_scales(exec, operand, depth_axis, scales) &&
            tc_apply(exec, exec->step->plan, &types, (const TcData *[]){values, scales}, scaled);
  tc_data_release(scales);
  if (!ok) tc_data_release(scaled);
  return ok ? scaled : NULL;
}

// The left (0) or the right (1) operand as f32, to be released.
static TcData *scaled_matrix(TcExec *exec, const TcScaledOperand *operand, int side) {
  const TcData *packed = operand->packed;
  int depth_axis = packed->rank - 1 - side;
  int packed_axis = operand->packs_depth ? depth_axis : packed->rank - 2 + side;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < packed->rank; i++)
    shape[i] = packed->shape[i] * (i == packed_axis && operand->format->width == 4 ? 2 : 1);

  TcData *values = tc_data_create(exec, packed->rank, shape);
  if (!values) return NULL;
  tc_unpack_floats(packed, operand->type, operand->format, packed_axis, values);
  if (!operand->scales) return values;
  TcData *scaled = apply_scales(exec, operand, depth_axis, values);
  tc_data_release(values);
  return scaled;
}

bool tc_scaled_dot(TcExec *exec, const TcScaledOperand operands[2], TcScalarType result, TcData *sum) {
  TcDot dot = {.operand = {32, .format = &tc_f32}, .result = result};
  TcData *a = scaled_matrix(exec, &operands[0], 0);
  TcData *b = a ? scaled_matrix(exec, &operands[1], 1) : NULL;
  bool ok = b && tc_dot(exec, &dot, a, b, sum);
  tc_data_release(a);
  tc_data_release(b);
  return ok;
}

const void *tc_prepare_scaling(const TcOp *op, TcArena *arena) {
  (void)op;
  (void)arena;
  return tc_lane_op(TC_OP_ARITH_MULF);
}
