// StableHLO's contractions and reductions, each as one linalg.generic whose terms come in the interpreter's order.
#include "compiler/build/containers.h"
#include "compiler/passes/stablehlo/lowering.h"
#include "compiler/passes/tensor/generic.h"

static const TcValueList no_values = {0};

static const TcAffineExpr *loop(TcArena *arena, int64_t position) {
  return tc_affine_leaf(arena, TC_AFFINE_DIMENSION, position);
}

static const TcAffineExpr *times(TcArena *arena, const TcAffineExpr *term, int64_t factor) {
  return factor == 1 ? term
                     : tc_affine_binary(arena, TC_AFFINE_MUL, term, tc_affine_leaf(arena, TC_AFFINE_CONSTANT, factor));
}

static const TcAffineExpr *plus(TcArena *arena, const TcAffineExpr *a, const TcAffineExpr *b) {
  return tc_affine_binary(arena, TC_AFFINE_ADD, a, b);
}

static TcAffineMap projection(TcArena *arena, int loop_count, const TcDims *loops) {
  return tc_affine_projection(arena, loop_count, (TcIntList){(int64_t *)loops->at, loops->count, 0});
}

static TcAffineMap blank_map(TcArena *arena, int loop_count, int rank) {
  TcDims zeros = tc_dims_filled(rank, 0);
  return projection(arena, loop_count, &zeros);
}

// Floats that are narrower than f32 are summed in f32.
static const TcType *sum_element(const TcHloLowering *lowering) {
  const TcType *element = tc_hlo_result_type(lowering)->element;
  return element->format && element->width < 32 ? tc_type_float(lowering->op->context, &tc_f32) : element;
}

static TcValue *factor(const TcHloLowering *lowering, int side) {
  TcValue *operand = tc_hlo_operand(lowering, side);
  const TcFloatFormat *rounded = operand->type->element->format ? tc_hlo_dot_operand_format(lowering->op, side) : NULL;
  bool is_unsigned = lowering->is_unsigned[operand->id];
  if (rounded)
    operand =
        tc_hlo_converted(&lowering->builder, operand, false, tc_type_float(lowering->op->context, rounded), false);
  return tc_hlo_converted(&lowering->builder, operand, is_unsigned, sum_element(lowering),
                          lowering->is_unsigned[tc_op_result(lowering->op)->id]);
}

// The first loops are the axes of the sum.
static TcValue *contract(const TcHloLowering *lowering, TcValueList factors, TcAffineMap maps[3], const TcDims *shape,
                         TcValueList sizes) {
  const TcBuilder *builder = &lowering->builder;
  const TcType *element = sum_element(lowering);
  TcValue *zeros = tc_hlo_filled(builder, tc_hlo_tensor_type(builder->context, shape, element), sizes,
                                 tc_build_number(builder, element, 0));
  TcDims outer = tc_dims_up_to(shape->count);
  maps[2] = projection(lowering->arena, maps[0].dimension_count, &outer);
  TcStructured nest = {factors, TC_VALUES(zeros), maps[0].dimension_count, .maps = maps};
  for (int i = shape->count; i < nest.loop_count; i++) nest.is_reduction[i] = true;
  TcBuilder inside;
  tc_generic_build(builder, &nest, &inside);
  TcValueList terms = inside.block->arguments;
  TcValue *product = tc_hlo_arithmetic(&inside, TC_OP_STABLEHLO_MULTIPLY, false, tc_values_slice(terms, 0, 2));
  TcValue *sum =
      tc_hlo_yield(&inside, tc_hlo_arithmetic(&inside, TC_OP_STABLEHLO_ADD, false, TC_VALUES(terms.items[2], product)));
  return tc_hlo_converted(builder, sum, false, tc_hlo_result_type(lowering)->element, false);
}

static TcValueList lower_dot(TcHloLowering *lowering) {
  TcHloDot dot = tc_hlo_dot(lowering->op);
  TcDims shape = tc_dims_of(tc_hlo_result_type(lowering));
  int loop_count = shape.count + dot.contracted[0].count;
  if (loop_count > TC_MAX_LOOPS) return tc_hlo_refuse_op(lowering);
  TcAffineMap maps[3];
  TcValue *factors[2];
  TcValue *sizes[TC_MAX_RANK];
  int next = dot.batch[0].count;
  for (int side = 0; side < 2; side++) {
    factors[side] = factor(lowering, side);
    TcDims loops = {0};
    for (int axis = 0; axis < factors[side]->type->rank; axis++) {
      int batch = tc_dims_find(&dot.batch[side], axis);
      int contracted = tc_dims_find(&dot.contracted[side], axis);
      tc_dims_add(&loops, batch >= 0 ? batch : contracted >= 0 ? shape.count + contracted : next++);
      if (contracted < 0) sizes[loops.at[axis]] = tc_container_size(&lowering->builder, factors[side], axis);
    }
    maps[side] = projection(lowering->arena, loop_count, &loops);
  }
  return tc_hlo_one(
      lowering, contract(lowering, (TcValueList){factors, 2, 0}, maps, &shape, (TcValueList){sizes, shape.count, 0}));
}

static TcValueList lower_einsum(TcHloLowering *lowering) {
  TcHloEinsum einsum;
  tc_hlo_einsum(lowering->op, &einsum);
  if (einsum.loop_count > TC_MAX_LOOPS) return tc_hlo_refuse_op(lowering);
  const TcBuilder *builder = &lowering->builder;
  TcValue *factors[2] = {factor(lowering, 0)};
  const TcType *element = factors[0]->type->element;
  factors[1] = lowering->op->operands.count > 1
                   ? factor(lowering, 1)
                   : tc_hlo_filled(builder, tc_hlo_tensor_type(builder->context, &(TcDims){0}, element), no_values,
                                   tc_build_number(builder, element, 1));
  TcAffineMap maps[3];
  for (int side = 0; side < 2; side++) maps[side] = projection(lowering->arena, einsum.loop_count, &einsum.loops[side]);
  TcDims shape = tc_dims_of(tc_hlo_result_type(lowering));
  return tc_hlo_one(lowering, contract(lowering, (TcValueList){factors, 2, 0}, maps, &shape, no_values));
}

static TcValue *window_base(const TcHloLowering *lowering, TcValue *input, TcValue *filler, const TcHloWindow *window,
                            const TcDims *axes) {
  TcDims shape = tc_dims_of(input->type);
  TcDims low = tc_dims_filled(shape.count, 0);
  TcDims interior = low;
  for (int i = 0; i < axes->count; i++) {
    int64_t axis = axes->at[i];
    if (shape.at[axis] == TC_DYNAMIC) continue;
    low.at[axis] = window->low.at[i];
    interior.at[axis] = window->base_dilations.at[i] - 1;
    shape.at[axis] = (shape.at[axis] > 0 ? (shape.at[axis] - 1) * window->base_dilations.at[i] + 1 : 0) + low.at[axis] +
                     window->high.at[i];
  }
  return tc_hlo_padded(&lowering->builder, input, filler, &low, &interior, &shape);
}

// Whether all is static, but perhaps for one axis of the first operand and one of the result.
static bool is_static_but_batch(const TcOp *op, const TcHloLayout layouts[3]) {
  TcDims input = tc_dims_of(op->operands.items[0]->type);
  TcDims output = tc_dims_of(tc_op_result(op)->type);
  if (tc_op_int(op, "batch_group_count", 1) == 1 && input.at[layouts[0].batch] == output.at[layouts[2].batch])
    input.at[layouts[0].batch] = output.at[layouts[2].batch] = 1;
  return tc_dims_find(&input, TC_DYNAMIC) < 0 && tc_dims_find(&output, TC_DYNAMIC) < 0 &&
         tc_type_is_static(op->operands.items[1]->type);
}

static TcValueList sizes_with_batch(const TcBuilder *builder, const TcDims *shape, TcValue *batch) {
  TcValueList sizes = {0};
  for (int i = 0; i < shape->count; i++)
    TC_PUSH(&builder->context->arena, &sizes,
            shape->at[i] == TC_DYNAMIC ? batch : tc_build_index(builder, shape->at[i]));
  return sizes;
}

// With groups, the output's feature axis is two loops, and the sum has an axis for each until it is reshaped.
static TcValueList lower_convolution(TcHloLowering *lowering) {
  TcArena *arena = lowering->arena;
  const TcOp *op = lowering->op;
  const TcType *type = tc_hlo_result_type(lowering);
  TcHloLayout layouts[3];
  tc_hlo_convolution_layouts(op, type->rank, layouts);
  if (!is_static_but_batch(op, layouts)) return tc_hlo_refuse_op(lowering);
  TcHloWindow window = tc_hlo_window(&(TcHloShapes){.op = op}, type->rank - 2);
  int64_t batch_groups = tc_op_int(op, "batch_group_count", 1);
  int64_t groups = batch_groups * tc_op_int(op, "feature_group_count", 1);
  TcDims shape = {0};
  int loop_of[TC_MAX_RANK] = {0};
  for (int axis = 0; axis < type->rank; axis++) {
    if (axis == layouts[2].feature && groups > 1) tc_dims_add(&shape, groups);
    loop_of[axis] = shape.count;
    tc_dims_add(&shape, axis == layouts[2].feature ? type->shape[axis] / groups : type->shape[axis]);
  }
  int loop_count = shape.count + type->rank - 1;
  if (loop_count > TC_MAX_LOOPS) return tc_hlo_refuse_op(lowering);
  TcValue *kernel = factor(lowering, 1);
  TcValue *input = factor(lowering, 0);
  input = window_base(lowering, input, tc_build_number(&lowering->builder, input->type->element, 0), &window,
                      &layouts[0].spatial);
  TcAffineMap maps[] = {blank_map(arena, loop_count, type->rank), blank_map(arena, loop_count, type->rank), {0}};
  const TcAffineExpr **in_input = maps[0].results.items;
  const TcAffineExpr **in_kernel = maps[1].results.items;
  for (int axis = 0, next = shape.count; axis < type->rank; axis++)
    in_kernel[axis] = loop(arena, axis == layouts[1].batch ? loop_of[layouts[2].feature] : next++);
  in_input[layouts[0].batch] = loop(arena, loop_of[layouts[2].batch]);
  in_input[layouts[0].feature] = in_kernel[layouts[1].feature];
  for (int i = 0; i < type->rank - 2; i++) {
    int64_t axis = layouts[1].spatial.at[i];
    const TcAffineExpr *within = in_kernel[axis];
    if (window.reversed.at[i])
      within = plus(arena, times(arena, within, -1),
                    tc_affine_leaf(arena, TC_AFFINE_CONSTANT, kernel->type->shape[axis] - 1));
    const TcAffineExpr *place = times(arena, loop(arena, loop_of[layouts[2].spatial.at[i]]), window.strides.at[i]);
    in_input[layouts[0].spatial.at[i]] = plus(arena, place, times(arena, within, window.dilations.at[i]));
  }
  if (groups > 1) {
    const TcAffineExpr *group = loop(arena, loop_of[layouts[2].feature] - 1);
    int axis = batch_groups > 1 ? layouts[0].batch : layouts[0].feature;
    in_input[axis] = plus(arena, times(arena, group, input->type->shape[axis] / groups), in_input[axis]);
    in_kernel[layouts[1].batch] =
        plus(arena, times(arena, group, type->shape[layouts[2].feature] / groups), in_kernel[layouts[1].batch]);
  }
  const TcBuilder *builder = &lowering->builder;
  TcValue *batch = tc_container_size(builder, input, layouts[0].batch);
  TcValue *sum = contract(lowering, TC_VALUES(input, kernel), maps, &shape, sizes_with_batch(builder, &shape, batch));
  if (groups == 1) return tc_hlo_one(lowering, sum);
  shape = tc_dims_of(type);
  return tc_hlo_one(lowering, tc_hlo_reshaped(builder, sum, type, sizes_with_batch(builder, &shape, batch)));
}

// An operand in the element type that the region takes for it.
static TcValue *promoted(const TcHloLowering *lowering, int operand) {
  TcValue *value = tc_hlo_operand(lowering, operand);
  const TcValue *argument = tc_op_body(lowering->op, 0)->arguments.items[operand];
  return tc_hlo_converted(&lowering->builder, value, lowering->is_unsigned[value->id], argument->type->element,
                          lowering->is_unsigned[argument->id]);
}

static TcValue *initial_value(const TcHloLowering *lowering, int result) {
  return tc_container_read(&lowering->builder, promoted(lowering, lowering->op->results.count + result), no_values);
}

// The nest has its inputs, of which any after the op's own only give loops their sizes.
static TcValueList fold(TcHloLowering *lowering, TcStructured *nest, TcAffineMap *maps, TcAffineMap of_results,
                        TcValueList sizes) {
  int count = lowering->op->results.count;
  for (int i = 0; i < count; i++) {
    TC_PUSH(lowering->arena, &nest->outputs,
            tc_hlo_filled(&lowering->builder, lowering->op->results.items[i]->type, sizes, initial_value(lowering, i)));
    maps[nest->inputs.count + i] = of_results;
  }
  nest->maps = maps;
  TcBuilder inside;
  TcOp *generic = tc_generic_build(&lowering->builder, nest, &inside);
  TcValueList arguments = {0};
  for (int i = 0; i < 2 * count; i++)
    TC_PUSH(lowering->arena, &arguments, inside.block->arguments.items[i < count ? nest->inputs.count + i : i - count]);
  tc_generic_yield(&inside, tc_hlo_inline(lowering, &inside, tc_op_body(lowering->op, 0), arguments));
  return generic->results;
}

static TcValueList lower_reduce(TcHloLowering *lowering) {
  int count = lowering->op->results.count;
  TcDims reduced = tc_hlo_attr_list(lowering->op, "dimensions");
  TcStructured nest = {.loop_count = tc_hlo_operand(lowering, 0)->type->rank};
  TcDims kept = tc_dims_others(nest.loop_count, &reduced, NULL);
  TcAffineMap *maps = TC_NEW_ARRAY(lowering->arena, TcAffineMap, 2 * count);
  TcValueList sizes = {0};
  for (int i = 0; i < kept.count; i++)
    TC_PUSH(lowering->arena, &sizes,
            tc_container_size(&lowering->builder, tc_hlo_operand(lowering, 0), (int)kept.at[i]));
  for (int i = 0; i < reduced.count; i++) nest.is_reduction[reduced.at[i]] = true;
  for (int i = 0; i < count; i++) {
    TC_PUSH(lowering->arena, &nest.inputs, promoted(lowering, i));
    maps[i] = tc_affine_identity(lowering->arena, nest.loop_count);
  }
  return fold(lowering, &nest, maps, projection(lowering->arena, nest.loop_count, &kept), sizes);
}

// Whether the window leaves each dynamic axis as it is.
static bool skips_dynamic_axes(const TcOp *op, const TcHloWindow *window, const TcDims *sizes) {
  for (int axis = 0; axis < sizes->count; axis++) {
    bool is_dynamic = op->operands.items[0]->type->shape[axis] == TC_DYNAMIC;
    for (int i = 0; i < op->results.count; i++) {
      if ((op->operands.items[i]->type->shape[axis] == TC_DYNAMIC) != is_dynamic ||
          (op->results.items[i]->type->shape[axis] == TC_DYNAMIC) != is_dynamic)
        return false;
    }
    bool is_skipped = sizes->at[axis] == 1 && window->strides.at[axis] == 1 && window->base_dilations.at[axis] == 1 &&
                      window->low.at[axis] == 0 && window->high.at[axis] == 0;
    if (is_dynamic && !is_skipped) return false;
  }
  return true;
}

static TcValueList lower_reduce_window(TcHloLowering *lowering) {
  TcArena *arena = lowering->arena;
  int count = lowering->op->results.count;
  TcDims sizes = tc_hlo_attr_list(lowering->op, "window_dimensions");
  TcDims axes = tc_dims_up_to(sizes.count);
  TcHloWindow window = tc_hlo_window(&(TcHloShapes){.op = lowering->op}, sizes.count);
  if (!skips_dynamic_axes(lowering->op, &window, &sizes)) return tc_hlo_refuse_op(lowering);
  TcStructured nest = {.loop_count = sizes.count};
  TcAffineMap of_inputs = {0};
  TcDims window_loops = {0};
  TcDims window_shape = {0};
  for (int axis = 0; axis < sizes.count; axis++) {
    TC_PUSH(arena, &of_inputs.results, times(arena, loop(arena, axis), window.strides.at[axis]));
    if (sizes.at[axis] == 1) continue;
    if (nest.loop_count == TC_MAX_LOOPS) return tc_hlo_refuse_op(lowering);
    of_inputs.results.items[axis] = plus(arena, of_inputs.results.items[axis],
                                         times(arena, loop(arena, nest.loop_count), window.dilations.at[axis]));
    tc_dims_add(&window_shape, sizes.at[axis]);
    tc_dims_add(&window_loops, nest.loop_count);
    nest.is_reduction[nest.loop_count++] = true;
  }
  of_inputs.dimension_count = nest.loop_count;
  TcAffineMap *maps = TC_NEW_ARRAY(arena, TcAffineMap, 2 * count + 1);
  for (int i = 0; i < count; i++) {
    TcValue *filler = initial_value(lowering, i);
    TC_PUSH(arena, &nest.inputs, window_base(lowering, promoted(lowering, i), filler, &window, &axes));
    maps[i] = of_inputs;
  }
  const TcType *window_type =
      tc_hlo_tensor_type(lowering->op->context, &window_shape, tc_type_float(lowering->op->context, &tc_f32));
  TC_PUSH(arena, &nest.inputs,
          tc_container_create(&lowering->builder, window_type, tc_hlo_constants(&lowering->builder, &window_shape)));
  maps[count] = projection(arena, nest.loop_count, &window_loops);
  TcDims shape = tc_dims_of(tc_hlo_result_type(lowering));
  return fold(lowering, &nest, maps, projection(arena, nest.loop_count, &axes),
              tc_hlo_sizes_like(&lowering->builder, &shape, tc_hlo_operand(lowering, 0)));
}

// A generic over the first operand's shape, whose other operands are whole too or have an element for each feature.
static TcBuilder over_features(const TcHloLowering *lowering, TcValueList inputs, TcValue *output) {
  int rank = inputs.items[0]->type->rank;
  TcDims feature = tc_dims_filled(1, tc_op_int(lowering->op, "feature_index", 0));
  TcAffineMap *maps = TC_NEW_ARRAY(lowering->arena, TcAffineMap, inputs.count + 1);
  for (int i = 0; i <= inputs.count; i++) {
    bool is_whole = (i < inputs.count ? inputs.items[i] : output)->type->rank == rank;
    maps[i] = is_whole ? tc_affine_identity(lowering->arena, rank) : projection(lowering->arena, rank, &feature);
  }
  TcStructured nest = {inputs, TC_VALUES(output), rank, .maps = maps};
  for (int i = 0; i < rank; i++) nest.is_reduction[i] = output->type->rank < rank && i != feature.at[0];
  TcBuilder inside;
  tc_generic_build(&lowering->builder, &nest, &inside);
  return inside;
}

static TcValue *normalise(const TcHloLowering *lowering, TcValue *mean, TcValue *variance) {
  TcValue *operand = tc_hlo_operand(lowering, 0);
  TcValueList inputs = TC_VALUES(operand, tc_hlo_operand(lowering, 1), tc_hlo_operand(lowering, 2), mean, variance);
  TcBuilder inside =
      over_features(lowering, inputs, tc_container_create_like(&lowering->builder, operand->type, operand));
  TcValue **in = inside.block->arguments.items;
  TcValue *epsilon = tc_build_float(&inside, in[0]->type, tc_attr_real(tc_op_attr(lowering->op, "epsilon"), 0));
  TcValue *deviation = TC_EMIT(&inside, TC_OP_MATH_SQRT, TC_EMIT(&inside, TC_OP_ARITH_ADDF, in[4], epsilon));
  TcValue *normal = TC_EMIT(&inside, TC_OP_ARITH_DIVF, TC_EMIT(&inside, TC_OP_ARITH_SUBF, in[0], in[3]), deviation);
  return tc_hlo_yield(&inside,
                      TC_EMIT(&inside, TC_OP_ARITH_ADDF, TC_EMIT(&inside, TC_OP_ARITH_MULF, normal, in[1]), in[2]));
}

// Of the elements, or with a centre of their squared distances from it.
static TcValue *average(const TcHloLowering *lowering, TcValue *centre) {
  const TcBuilder *builder = &lowering->builder;
  TcValue *inputs[] = {tc_hlo_operand(lowering, 0), centre};
  const TcType *type = lowering->op->results.items[1]->type;
  TcValue *zeros = tc_hlo_filled(builder, type, no_values, tc_build_float(builder, type->element, 0));
  TcBuilder inside = over_features(lowering, (TcValueList){inputs, centre ? 2 : 1, 0}, zeros);
  TcValue **in = inside.block->arguments.items;
  TcValue *term = centre ? tc_hlo_arithmetic(&inside, TC_OP_CHLO_SQUARE, false,
                                             TC_VALUES(TC_EMIT(&inside, TC_OP_ARITH_SUBF, in[0], in[1])))
                         : in[0];
  TcValue *sum = tc_hlo_yield(&inside, TC_EMIT(&inside, TC_OP_ARITH_ADDF, in[centre ? 2 : 1], term));
  tc_generic_build_map(builder, TC_VALUES(sum), TC_VALUES(tc_container_create_like(builder, type, sum)), &inside);
  TcValue *count =
      tc_build_float(&inside, type->element, (double)tc_type_element_count(inputs[0]->type) / (double)type->shape[0]);
  return tc_hlo_yield(&inside, TC_EMIT(&inside, TC_OP_ARITH_DIVF, inside.block->arguments.items[0], count));
}

static TcValueList lower_inference(TcHloLowering *lowering) {
  return tc_hlo_one(lowering, normalise(lowering, tc_hlo_operand(lowering, 3), tc_hlo_operand(lowering, 4)));
}

static TcValueList lower_training(TcHloLowering *lowering) {
  TcValue *mean = average(lowering, NULL);
  TcValue *variance = average(lowering, mean);
  TcValueList results = tc_hlo_one(lowering, normalise(lowering, mean, variance));
  TC_PUSH(lowering->arena, &results, mean);
  TC_PUSH(lowering->arena, &results, variance);
  return results;
}

const TcHloRoute tc_hlo_structured_routes[] = {
    {TC_OP_STABLEHLO_DOT_GENERAL, lower_dot, true},
    {TC_OP_STABLEHLO_DOT, lower_dot, true},
    {TC_OP_STABLEHLO_EINSUM, lower_einsum, false},
    {TC_OP_STABLEHLO_UNARY_EINSUM, lower_einsum, false},
    {TC_OP_STABLEHLO_CONVOLUTION, lower_convolution, true},
    {TC_OP_STABLEHLO_REDUCE, lower_reduce, true},
    {TC_OP_STABLEHLO_REDUCE_WINDOW, lower_reduce_window, true},
    {TC_OP_STABLEHLO_BATCH_NORM_INFERENCE, lower_inference, true},
    {TC_OP_STABLEHLO_BATCH_NORM_TRAINING, lower_training, false},
    {0},
};
