// StableHLO's dots and convolutions, as loops over the shared contraction.
#include <math.h>

#include "interpreter/kernels/contraction.h"
#include "interpreter/kernels/moves.h"
#include "interpreter/ops/stablehlo/call.h"
#include "interpreter/rounding/perturb.h"
#include "interpreter/values/packed.h"
#include "interpreter/values/shapes.h"

// The loops that move the sum come first, in the order of its axes, and those over its terms follow.
typedef struct Loops {
  TcTensor factors[2];
  TcDims sizes;
  int outer_count;
  TcWalk walks[2];
} Loops;

static const TcScalarType f32 = {.width = 32, .format = &tc_f32};

static TcWalk walk_of(const TcData *data) {
  return data->packed ? data->packed->walk : tc_row_major(data->rank, data->shape);
}

static TcTensor unpacked(TcScope *scope, TcTensor tensor) {
  if (!tensor.data || !tensor.data->packed) return tensor;
  TcDims shape = tc_dims_of_data(tensor.data);
  TcData *data = tc_scope_create(scope, &shape);
  if (data) tc_unpack_box(data->lanes, tensor.data->packed, &tensor.data->packed->walk, shape.count, shape.at);
  return (TcTensor){data, tensor.type};
}

// Floats that are narrower than f32 are summed in f32.
static TcScalarType sum_type(TcScalarType result) {
  return result.format && result.width < 32 && !result.is_complex ? f32 : result;
}

static bool is_f32(TcScalarType type) {
  return type.format == &tc_f32 && !type.is_complex;
}

static TcTensor factor_of(TcHloCall *call, int side) {
  TcScalarType type = sum_type(call->out[0].type);
  const TcFloatFormat *rounded = tc_hlo_dot_operand_format(call->op, side);
  TcTensor factor = call->in[side];
  if (call->exec->options->open_results == TC_OPEN_BF16_FACTORS && is_f32(factor.type) &&
      tc_hlo_has_default_precision(call->op))
    rounded = &tc_bf16;
  if (is_f32(type) && is_f32(factor.type) && !rounded &&
      !call->in[call->op->operands.count > 1 && side == 0].data->poison)
    return factor;
  factor = unpacked(call->scope, factor);
  if (rounded && factor.type.format && !factor.type.is_complex)
    factor = tc_converted_to(call->scope, factor, (TcScalarType){.width = rounded->width, .format = rounded});
  return tc_converted_to(call->scope, factor, type);
}

static void add_loop(Loops *loops, int64_t size, int64_t lhs_stride, int64_t rhs_stride) {
  if (size == 1) return;
  if (loops->sizes.count < TC_MAX_RANK) {
    loops->walks[0].strides[loops->sizes.count] = lhs_stride;
    loops->walks[1].strides[loops->sizes.count] = rhs_stride;
  }
  loops->sizes.at[loops->sizes.count++] = size;
}

// One term of every sum at a time, which serves any type and carries poison.
static TcTensor sum_term_by_term(TcScope *scope, const Loops *loops, const TcDims *outer) {
  int mark = scope->held.count;
  TcTensor sum = tc_number(scope, loops->factors[0].type, 0);
  int64_t point[TC_MAX_RANK] = {0};
  do {
    TcTensor terms[2];
    for (int side = 0; side < 2; side++) {
      TcWalk walk = loops->walks[side];
      walk.offset = tc_walk_at(&walk, loops->sizes.count, point);
      terms[side] = tc_walked(scope, loops->factors[side], &walk, outer);
    }
    sum = tc_binary(scope, TC_OP_STABLEHLO_ADD, sum, tc_binary(scope, TC_OP_STABLEHLO_MULTIPLY, terms[0], terms[1]));
    tc_scope_trim(scope, mark, &sum, 1);
  } while (sum.data &&
           tc_next_index(loops->sizes.count - outer->count, loops->sizes.at + outer->count, point + outer->count));
  return sum;
}

static double root_mean_square(const TcData *data) {
  double squares = 0;
  for (int64_t i = 0; i < data->count; i++) squares += data->lanes[i].real * data->lanes[i].real;
  return sqrt(squares / (double)data->count);
}

// Another implementation may keep its sums in the result's own format.
static void allow_narrow_sums(TcExec *exec, const Loops *loops, const TcFloatFormat *format, int64_t depth,
                              TcData *sum) {
  TcProductSum kind = {format, tc_unit_roundoff(format), .term_count = depth};
  for (int64_t i = 0; exec->options->wide && i < sum->count; i++) {
    TcShadow shadow = tc_lane_shadow(sum, i);
    shadow.error += shadow.magnitude > format->largest ? INFINITY : (double)depth * kind.roundoff * shadow.magnitude;
    tc_data_set_shadow(sum, i, shadow);
  }
  if (!tc_perturbs_lanes(exec)) return;
  double norm =
      sqrt((double)depth) * root_mean_square(loops->factors[0].data) * root_mean_square(loops->factors[1].data);
  for (int64_t i = 0; i < sum->count; i++) tc_perturb_sums(exec, &kind, &norm, &sum->lanes[i], 1);
}

static bool give_zeros(TcHloCall *call) {
  return tc_give(call, tc_repeated(call->scope, tc_number(call->scope, call->out[0].type, 0), &(TcDims){0},
                                   &call->shapes.results[0]));
}

static bool contract(TcHloCall *call, const Loops *loops) {
  if (tc_shape_is_empty(loops->sizes.count, loops->sizes.at)) return give_zeros(call);
  if (loops->sizes.count > TC_MAX_RANK) return tc_unchecked(call->exec, "has more than %d loops", TC_MAX_RANK);
  const TcTensor *factors = loops->factors;
  TcDims outer = loops->sizes;
  outer.count = loops->outer_count;
  int64_t depth = tc_shape_element_count(loops->sizes.count - outer.count, loops->sizes.at + outer.count);
  TcData *sum = tc_fresh_result(call, 0);
  if (!sum) return false;
  if (is_f32(factors[0].type) && !factors[0].data->poison && !factors[1].data->poison) {
    memset(sum->lanes, 0, (size_t)sum->count * sizeof *sum->lanes);
    TcContraction contraction = {loops->sizes.count,
                                 loops->sizes.at,
                                 {factors[0].data, factors[1].data},
                                 sum,
                                 {loops->walks[0], loops->walks[1]},
                                 tc_row_major(outer.count, outer.at)};
    if (!tc_contract(call->exec, &contraction)) return false;
  } else {
    if (!tc_count_products(call->exec, (double)sum->count * (double)depth)) return false;
    TcTensor total = sum_term_by_term(call->scope, loops, &outer);
    if (!total.data) return false;
    tc_copy_lanes(sum, 0, total.data, 0, sum->count);
  }
  if (factors[0].type.format != call->out[0].type.format && !factors[0].data->packed && !factors[1].data->packed)
    allow_narrow_sums(call->exec, loops, call->out[0].type.format, depth, sum);
  return tc_give(call, tc_converted_to(call->scope, (TcTensor){sum, factors[0].type}, call->out[0].type));
}

// An operand of a dot, or a box within it.
typedef struct Factor {
  TcTensor whole;
  TcDims shape;
  TcWalk walk;
} Factor;

static bool read_factors(TcHloCall *call, Factor factors[2]) {
  for (int side = 0; side < 2; side++) {
    TcTensor whole = factor_of(call, side);
    if (call->scope->has_failed) return false;
    factors[side] = (Factor){whole, tc_dims_of_data(whole.data), walk_of(whole.data)};
  }
  return true;
}

static bool multiply(TcHloCall *call, const TcHloDot *axes, const Factor *lhs, const Factor *rhs) {
  Loops loops = {{lhs->whole, rhs->whole}, .walks = {{.offset = lhs->walk.offset}, {.offset = rhs->walk.offset}}};
  const int64_t *left = lhs->walk.strides;
  const int64_t *right = rhs->walk.strides;
  TcDims rows = tc_dims_others(lhs->shape.count, &axes->batch[0], &axes->contracted[0]);
  TcDims columns = tc_dims_others(rhs->shape.count, &axes->batch[1], &axes->contracted[1]);
  for (int i = 0; i < axes->batch[0].count; i++) {
    int64_t axis = axes->batch[0].at[i];
    add_loop(&loops, lhs->shape.at[axis], left[axis], right[axes->batch[1].at[i]]);
  }
  for (int i = 0; i < rows.count; i++) add_loop(&loops, lhs->shape.at[rows.at[i]], left[rows.at[i]], 0);
  for (int i = 0; i < columns.count; i++) add_loop(&loops, rhs->shape.at[columns.at[i]], 0, right[columns.at[i]]);
  loops.outer_count = loops.sizes.count;
  for (int i = 0; i < axes->contracted[0].count; i++) {
    int64_t axis = axes->contracted[0].at[i];
    add_loop(&loops, lhs->shape.at[axis], left[axis], right[axes->contracted[1].at[i]]);
  }
  return contract(call, &loops);
}

static bool dot(TcHloCall *call) {
  TcHloDot axes = tc_hlo_dot(call->op);
  Factor factors[2];
  return read_factors(call, factors) && multiply(call, &axes, &factors[0], &factors[1]);
}

static bool einsum(TcHloCall *call) {
  TcHloEinsum axes;
  tc_hlo_einsum(call->op, &axes);
  Loops loops = {.factors[0] = factor_of(call, 0)};
  loops.factors[1] =
      call->op->operands.count > 1 ? factor_of(call, 1) : tc_number(call->scope, loops.factors[0].type, 1);
  if (call->scope->has_failed) return false;
  for (int loop = 0; loop < axes.loop_count; loop++) {
    int64_t size = 0;
    int64_t strides[2] = {0};
    for (int side = 0; side < 2; side++) {
      for (int axis = 0; axis < axes.loops[side].count; axis++) {
        if (axes.loops[side].at[axis] != loop) continue;
        size = loops.factors[side].data->shape[axis];
        strides[side] += walk_of(loops.factors[side].data).strides[axis];
      }
    }
    add_loop(&loops, size, strides[0], strides[1]);
    if (loop < call->shapes.results[0].count) loops.outer_count = loops.sizes.count;
  }
  for (int side = 0; side < 2; side++) loops.walks[side].offset = walk_of(loops.factors[side].data).offset;
  return contract(call, &loops);
}

static Factor narrowed(Factor factor, int64_t axis, int64_t start, int64_t size) {
  factor.shape.at[axis] = size;
  factor.walk.offset += start * factor.walk.strides[axis];
  return factor;
}

// Each group is a dot of boxes, which stands for the op's result until it is copied to its place.
static bool ragged_dot(TcHloCall *call) {
  TcHloDot axes = tc_hlo_dot(call->op);
  int64_t ragged = axes.ragged.at[0];
  if (tc_dims_find(&axes.batch[0], ragged) >= 0) return dot(call);
  const TcData *sizes = call->in[2].data;
  if (sizes->rank != 1) return tc_unchecked(call->exec, "has several lists of sizes, which is not supported");
  Factor factors[2];
  if (!tc_require_defined(call->exec, sizes, NULL, "size") || !read_factors(call, factors)) return false;
  TcData *out = tc_fresh_result(call, 0);
  TcTensor zero = tc_number(call->scope, call->out[0].type, 0);
  if (!zero.data) return false;
  tc_fill_lanes(out, zero.data, 0);
  int contracted = tc_dims_find(&axes.contracted[0], ragged);
  TcDims rows = tc_dims_others(factors[0].shape.count, &axes.batch[0], &axes.contracted[0]);
  int axis = contracted >= 0 ? 0 : axes.batch[0].count + tc_dims_find(&rows, ragged);
  for (int64_t group = 0, start = 0, size = 0; group < sizes->count; group++, start += size) {
    size = tc_index_at(call->in[2], group);
    if (size < 0 || size > factors[0].shape.at[ragged] - start)
      return tc_unchecked(call->exec, "has groups that do not fit their axis, so its result is not specified");
    Factor lhs = narrowed(factors[0], ragged, start, size);
    Factor rhs = contracted >= 0 ? narrowed(factors[1], axes.contracted[1].at[contracted], start, size)
                                 : narrowed(factors[1], axes.group.at[0], group, 1);
    TcDims *part = &call->shapes.results[0];
    part->at[axis] = contracted >= 0 ? 1 : size;
    int mark = call->scope->held.count;
    if (!multiply(call, &axes, &lhs, &rhs)) return false;
    TcWalk from = tc_row_major(part->count, part->at);
    TcWalk to = tc_row_major(out->rank, out->shape);
    to.offset = (contracted >= 0 ? group : start) * to.strides[axis];
    if (call->out[0].data->count > 0) tc_copy_box(out, &to, call->out[0].data, &from, part->count, part->at);
    tc_scope_trim(call->scope, mark, NULL, 0);
  }
  return tc_give(call, (TcTensor){out, call->out[0].type});
}

static void add_output_loops(Loops *loops, const TcHloCall *call, const TcHloLayout layouts[3],
                             const TcHloWindow *window) {
  const TcDims *shape = &call->shapes.results[0];
  TcWalk input = walk_of(loops->factors[0].data);
  int64_t kernel_stride = walk_of(loops->factors[1].data).strides[layouts[1].batch];
  int64_t batch_groups = tc_op_int(call->op, "batch_group_count", 1);
  int64_t groups = batch_groups * tc_op_int(call->op, "feature_group_count", 1);
  int grouped_axis = batch_groups > 1 ? layouts[0].batch : layouts[0].feature;
  for (int axis = 0; axis < shape->count; axis++) {
    int i = tc_dims_find(&layouts[2].spatial, axis);
    if (i >= 0) {
      add_loop(loops, shape->at[axis],
               tc_multiply_add(input.strides[layouts[0].spatial.at[i]], window->strides.at[i], 0), 0);
    } else if (axis == layouts[2].batch) {
      add_loop(loops, shape->at[axis], input.strides[layouts[0].batch], 0);
    } else {
      int64_t group_stride = loops->factors[0].data->shape[grouped_axis] / groups * input.strides[grouped_axis];
      add_loop(loops, groups, group_stride, shape->at[axis] / groups * kernel_stride);
      add_loop(loops, shape->at[axis] / groups, 0, kernel_stride);
    }
  }
  loops->outer_count = loops->sizes.count;
}

// The terms of a sum come in the order in which the kernel holds them.
static bool convolution(TcHloCall *call) {
  TcHloLayout layouts[3];
  int rank = call->in[0].data->rank;
  tc_hlo_convolution_layouts(call->op, rank, layouts);
  TcHloWindow window = tc_hlo_window(&call->shapes, rank - 2);
  if (tc_dims_product(&call->shapes.results[0]) == 0) return give_zeros(call);
  TcTensor base = unpacked(call->scope, factor_of(call, 0));
  Loops loops = {.factors[1] = factor_of(call, 1)};
  loops.factors[0] =
      tc_window_base(call->scope, base, tc_number(call->scope, base.type, 0), &window, &layouts[0].spatial);
  if (call->scope->has_failed) return false;
  add_output_loops(&loops, call, layouts, &window);
  const TcData *kernel = loops.factors[1].data;
  TcWalk input = walk_of(loops.factors[0].data);
  for (int axis = 0; axis < rank; axis++) {
    if (axis == layouts[1].batch) continue;
    int i = tc_dims_find(&layouts[1].spatial, axis);
    int64_t stride = i < 0 ? input.strides[layouts[0].feature]
                           : tc_multiply_add(input.strides[layouts[0].spatial.at[i]], window.dilations.at[i], 0);
    if (i >= 0 && window.reversed.at[i] && kernel->shape[axis] > 1) {
      loops.walks[0].offset += (kernel->shape[axis] - 1) * stride;
      stride = -stride;
    }
    add_loop(&loops, kernel->shape[axis], stride, walk_of(kernel).strides[axis]);
  }
  return contract(call, &loops);
}

static const TcOpMeaning ops[] = {
    {TC_OP_STABLEHLO_DOT_GENERAL, TC_HLO(dot, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_DOT, TC_HLO(dot, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_EINSUM, TC_HLO(einsum, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_UNARY_EINSUM, TC_HLO(einsum, TC_SEES_FLOATS)},
    {TC_OP_CHLO_RAGGED_DOT, TC_HLO(ragged_dot, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_CONVOLUTION, TC_HLO(convolution, TC_SEES_FLOATS)},
    {TC_OP_STABLEHLO_DYNAMIC_CONV, TC_HLO(convolution, TC_SEES_FLOATS)},
};

const TcOpTable tc_ops_stablehlo_contractions = {ops, TC_COUNT(ops)};
