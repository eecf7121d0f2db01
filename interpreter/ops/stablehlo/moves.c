// StableHLO's ops that make tensors, or move elements about.
#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/rounding/unstable.h"
#include "interpreter/values/complex.h"
#include "interpreter/values/packed.h"

static bool iota(TcHloCall *call) {
  const TcDims *shape = &call->shapes.results[0];
  TcDims axis = tc_dims_filled(1, tc_op_int(call->op, "iota_dimension", 0));
  TcDims length = tc_dims_pick(shape, &axis);
  TcData *indices = tc_scope_create(call->scope, &length);
  for (int64_t i = 0; indices && i < indices->count; i++) indices->lanes[i].integer = i;
  TcTensor line = tc_converted_to(call->scope, (TcTensor){indices, {.width = 64}}, call->out[0].type);
  return tc_give(call, tc_repeated(call->scope, line, &axis, shape));
}

static bool constant_like(TcHloCall *call) {
  TcData *out = tc_fresh_result(call, 0);
  return out && tc_data_from_attr(call->exec, tc_op_attr(call->op, "value"), out);
}

static bool broadcast(TcHloCall *call) {
  const TcDims *shape = &call->shapes.results[0];
  TcDims axes = tc_op_is(call->op, TC_OP_STABLEHLO_BROADCAST)
                    ? tc_hlo_broadcast_axes(call->op, call->in[0].data->rank, shape->count)
                    : tc_hlo_list(&call->shapes, "broadcast_dimensions");
  return tc_give(call, tc_repeated(call->scope, call->in[0], &axes, shape));
}

static bool reshape(TcHloCall *call) {
  const TcDims *shape = &call->shapes.results[0];
  TcData *out = tc_result_copy(call, 0, 0);
  if (!out) return false;
  out->rank = shape->count;
  memcpy(out->shape, shape->at, (size_t)shape->count * sizeof *out->shape);
  return true;
}

static TcWalk dense_walk(const TcData *data) {
  return tc_row_major(data->rank, data->shape);
}

static bool give_walked(TcHloCall *call, const TcWalk *walk) {
  return tc_give(call, tc_walked(call->scope, call->in[0], walk, &call->shapes.results[0]));
}

static bool transpose(TcHloCall *call) {
  const TcData *source = call->in[0].data;
  const TcDims *shape = &call->shapes.results[0];
  TcDims order = tc_hlo_list(&call->shapes, "permutation");
  TcWalk dense = source->packed ? source->packed->walk : dense_walk(source);
  TcWalk walk = tc_walk_along(&dense, &order);
  if (!source->packed) return give_walked(call, &walk);
  TcData *view = tc_scope_create(call->scope, &(TcDims){0});
  call->out[0].data = view;
  return tc_make_packed(view, &(TcPacked){source->packed->bytes, source->packed->element, walk}, shape->count,
                        shape->at);
}

static bool reverse(TcHloCall *call) {
  TcDims axes = tc_hlo_list(&call->shapes, "dimensions");
  TcWalk walk = dense_walk(call->in[0].data);
  for (int i = 0; i < axes.count; i++) {
    walk.offset += (call->in[0].data->shape[axes.at[i]] - 1) * walk.strides[axes.at[i]];
    walk.strides[axes.at[i]] *= -1;
  }
  return give_walked(call, &walk);
}

static bool slice(TcHloCall *call) {
  TcDims starts = tc_hlo_list(&call->shapes, "start_indices");
  TcDims strides = tc_hlo_list(&call->shapes, "strides");
  TcWalk walk = dense_walk(call->in[0].data);
  walk.offset = tc_walk_at(&walk, starts.count, starts.at);
  for (int i = 0; i < strides.count; i++) walk.strides[i] *= call->shapes.results[0].at[i] > 1 ? strides.at[i] : 1;
  return give_walked(call, &walk);
}

// The box of these sizes in the first operand, at the indices that are the last operands.
static bool find_box(const TcHloCall *call, const int64_t *sizes, TcWalk *walk) {
  const TcData *whole = call->in[0].data;
  const TcTensor *indices = call->in + call->op->operands.count - whole->rank;
  *walk = dense_walk(whole);
  for (int i = 0; i < whole->rank; i++) {
    if (!tc_require_defined(call->exec, indices[i].data, NULL, "index")) return false;
    int64_t start = tc_index_at(indices[i], 0);
    int64_t last = whole->shape[i] - sizes[i];
    walk->offset += (start < 0 ? 0 : start > last ? last : start) * walk->strides[i];
  }
  return true;
}

static bool dynamic_slice(TcHloCall *call) {
  TcWalk walk;
  return find_box(call, call->shapes.results[0].at, &walk) && give_walked(call, &walk);
}

static bool dynamic_update_slice(TcHloCall *call) {
  const TcData *update = call->in[1].data;
  TcWalk walk;
  TcData *out = find_box(call, update->shape, &walk) ? tc_result_copy(call, 0, 0) : NULL;
  TcWalk in_order = dense_walk(update);
  if (out) tc_copy_box(out, &walk, update, &in_order, update->rank, update->shape);
  return out != NULL;
}

static bool concatenate(TcHloCall *call) {
  int64_t axis = tc_op_int(call->op, "dimension", 0);
  TcData *out = tc_fresh_result(call, 0);
  if (!out) return false;
  TcWalk place = dense_walk(out);
  for (int i = 0; i < call->op->operands.count; i++) {
    const TcData *part = call->in[i].data;
    TcWalk in_order = dense_walk(part);
    tc_copy_box(out, &place, part, &in_order, part->rank, part->shape);
    place.offset += part->shape[axis] * place.strides[axis];
  }
  return true;
}

static bool pad(TcHloCall *call) {
  TcDims low = tc_hlo_list(&call->shapes, "edge_padding_low");
  TcDims interior = tc_hlo_list(&call->shapes, "interior_padding");
  return tc_give(call, tc_padded(call->scope, call->in[0], call->in[1], &low, &interior, &call->shapes.results[0]));
}

static bool get_size(TcHloCall *call) {
  int64_t size = call->in[0].data->shape[tc_op_int(call->op, "dimension", 0)];
  return tc_give(call, tc_number(call->scope, call->out[0].type, (double)size));
}

static bool set_size(TcHloCall *call) {
  const TcDims *shape = &call->shapes.results[0];
  TcData *unspecified = tc_scope_create(call->scope, &(TcDims){0});
  if (!unspecified) return false;
  tc_data_poison_all(unspecified, tc_poison(call->op, TC_POISON_UNSPECIFIED));
  TcDims none = tc_dims_filled(shape->count, 0);
  return tc_give(call,
                 tc_padded(call->scope, call->in[0], (TcTensor){unspecified, call->in[0].type}, &none, &none, shape));
}

// Rounding that could move any part of a word could move all the lanes that share its bits.
static void regroup_bits(TcTensor from, TcScalarType type, TcData *to) {
  int word_width = from.type.width > type.width ? from.type.width : type.width;
  int taken = word_width / from.type.width;
  int given = word_width / type.width;
  for (int64_t word = 0; word < to->count / given; word++) {
    uint64_t bits = 0;
    TcPoison poison = 0;
    bool is_unstable = false;
    for (int i = 0; i < taken; i++) {
      int64_t lane = word * taken + i;
      bits |= tc_unsigned(from.type, (int64_t)tc_lane_to_bits(from.type, from.data->lanes[lane]))
              << i * from.type.width;
      poison = tc_worse_poison(poison, tc_lane_poison(from.data, lane));
      is_unstable |= tc_lane_is_unstable(from.data, lane) && from.data->shadows[lane].error > 0;
    }
    for (int i = 0; i < given; i++) {
      int64_t lane = word * given + i;
      TcLane value = to->lanes[lane] = tc_lane_from_bits(type, tc_unsigned(type, (int64_t)(bits >> i * type.width)));
      tc_data_set_poison(to, lane, poison);
      if (is_unstable)
        tc_data_set_shadow(to, lane, tc_shadow_unbounded(type.format ? value.real : (double)value.integer));
    }
  }
}

static bool bitcast(TcHloCall *call) {
  TcTensor from = call->in[0];
  TcScalarType to = call->out[0].type;
  if (from.type.width == to.width && from.type.format == to.format) return tc_give(call, from);
  if (from.type.width == to.width && !to.is_complex) {
    TcBorrowed kernel = {tc_lane_op(TC_OP_ARITH_BITCAST), {.operand = from.type, .result = to}};
    return tc_give(call, tc_applied(call->scope, &kernel, &from));
  }
  TcData *out = tc_fresh_result(call, 0);
  if (out && !to.is_complex) regroup_bits(from, to, out);
  if (!out || !to.is_complex) return out != NULL;
  from = tc_hold(call->scope, tc_data_of_parts(call->exec, from.data), from.type);
  TcDims count = {1, {2 * out->count}};
  TcData *parts = tc_scope_create(call->scope, &count);
  if (!parts) return false;
  regroup_bits(from, to, parts);
  tc_fill_from_parts(out, parts);
  return true;
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_CONSTANT, tc_run_constant, .prepare = tc_prepare_constant},
    {TC_OP_CHLO_CONSTANT_LIKE, TC_HLO(constant_like, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_IOTA, TC_HLO(iota, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_DYNAMIC_IOTA, TC_HLO(iota, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_BROADCAST, TC_HLO(broadcast, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_BROADCAST_IN_DIM, TC_HLO(broadcast, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_DYNAMIC_BROADCAST_IN_DIM, TC_HLO(broadcast, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_RESHAPE, TC_HLO(reshape, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_DYNAMIC_RESHAPE, TC_HLO(reshape, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_TRANSPOSE, TC_HLO(transpose, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_REVERSE, TC_HLO(reverse, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_SLICE, TC_HLO(slice, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_REAL_DYNAMIC_SLICE, TC_HLO(slice, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_DYNAMIC_SLICE, TC_HLO(dynamic_slice, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_DYNAMIC_UPDATE_SLICE, TC_HLO(dynamic_update_slice, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_CONCATENATE, TC_HLO(concatenate, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_PAD, TC_HLO(pad, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_DYNAMIC_PAD, TC_HLO(pad, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_GET_DIMENSION_SIZE, TC_HLO(get_size, TC_SEES_STORAGE)},
    {TC_OP_STABLEHLO_SET_DIMENSION_SIZE, TC_HLO(set_size, TC_MOVES_STORAGE)},
    {TC_OP_STABLEHLO_BITCAST_CONVERT, TC_HLO(bitcast, TC_SEES_STORAGE)},
};

const TcOpTable tc_ops_stablehlo_moves = {ops, TC_COUNT(ops)};
