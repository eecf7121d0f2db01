// StableHLO's element-wise ops, and those that make tensors or move elements about.
#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/passes/stablehlo/lowering.h"
#include "compiler/passes/tensor/generic.h"

static const TcValueList no_values = {0};

TcValueList tc_lower_hlo_elementwise(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  const TcType *type = tc_hlo_result_type(lowering);
  TcAffineMap *maps = TC_NEW_ARRAY(lowering->arena, TcAffineMap, op->operands.count + 1);
  TcValue *model = NULL;
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *operand = op->operands.items[i]->type;
    TcDims loops = tc_hlo_broadcast_axes(op, operand->rank, type->rank);
    maps[i] = tc_hlo_broadcast_map(lowering->arena, operand, &loops, type);
    if (operand->rank == type->rank) model = op->operands.items[i];
  }
  maps[op->operands.count] = tc_affine_identity(lowering->arena, type->rank);
  TcValue *empty = tc_container_create_like(&lowering->builder, type, model);
  TcBuilder inside;
  tc_generic_build(&lowering->builder, &(TcStructured){op->operands, TC_VALUES(empty), type->rank, .maps = maps},
                   &inside);
  TcValueList elements = tc_values_slice(inside.block->arguments, 0, op->operands.count);
  TcValue *element = op->regions.count > 0 ? tc_hlo_inline(lowering, &inside, tc_op_body(op, 0), elements).items[0]
                                           : tc_hlo_scalar(lowering, &inside, op, elements);
  return tc_hlo_one(lowering, tc_hlo_yield(&inside, element));
}

static TcValueList lower_constant(TcHloLowering *lowering) {
  TcAttr value = *tc_op_attr(lowering->op, "value");
  value.type = tc_hlo_result_type(lowering);
  return tc_hlo_one(lowering, tc_build_constant(&lowering->builder, tc_attr_new(lowering->op->context, value)));
}

static TcValueList lower_constant_like(TcHloLowering *lowering) {
  const TcType *type = tc_hlo_result_type(lowering);
  TcAttr value = *tc_op_attr(lowering->op, "value");
  value.type = type->element;
  TcValue *scalar = tc_build_constant(&lowering->builder, tc_attr_new(lowering->op->context, value));
  return tc_hlo_one(lowering,
                    tc_hlo_filled(&lowering->builder, type,
                                  tc_container_sizes(&lowering->builder, tc_hlo_operand(lowering, 0)), scalar));
}

TcValueList tc_hlo_index_list(TcHloLowering *lowering, const char *name) {
  const TcBuilder *builder = &lowering->builder;
  TcDims constants = tc_hlo_attr_list(lowering->op, name);
  if (tc_field_index(lowering->op->info->operands, tc_span(name)) < 0) return tc_hlo_constants(builder, &constants);
  TcValue *list = tc_op_operand(lowering->op, name);
  TcValueList values = {0};
  for (int64_t i = 0; i < tc_type_element_count(list->type); i++) {
    TcValue *number = list->type->rank == 1 ? tc_container_read(builder, list, TC_VALUES(tc_build_index(builder, i)))
                                            : tc_hlo_refuse(lowering, builder, lowering->op, list->type->element);
    TC_PUSH(lowering->arena, &values,
            tc_build_int_resize(builder, number, tc_type_index(builder->context), !lowering->is_unsigned[list->id]));
  }
  return values;
}

static TcValueList lower_iota(TcHloLowering *lowering) {
  const TcType *type = tc_hlo_result_type(lowering);
  TcGenerator each = tc_hlo_generate(&lowering->builder, type, tc_hlo_index_list(lowering, "output_shape"));
  TcValue *index = each.indices.items[tc_op_int(lowering->op, "iota_dimension", 0)];
  return tc_hlo_one(lowering,
                    tc_hlo_yield(&each.inside, tc_hlo_convert(&each.inside, index, false, type->element, false)));
}

static TcValueList copy_by_map(TcHloLowering *lowering, TcAffineMap map, TcValueList sizes) {
  const TcType *type = tc_hlo_result_type(lowering);
  TcAffineMap maps[] = {map, tc_affine_identity(lowering->arena, type->rank)};
  TcValue *empty = tc_container_create(&lowering->builder, type, sizes);
  TcBuilder inside;
  tc_generic_build(&lowering->builder,
                   &(TcStructured){TC_VALUES(tc_hlo_operand(lowering, 0)), TC_VALUES(empty), type->rank, .maps = maps},
                   &inside);
  return tc_hlo_one(lowering, tc_hlo_yield(&inside, inside.block->arguments.items[0]));
}

static TcValueList lower_broadcast(TcHloLowering *lowering) {
  const TcOp *op = lowering->op;
  const TcType *type = tc_hlo_result_type(lowering);
  TcValue *operand = tc_hlo_operand(lowering, 0);
  TcDims shape = tc_dims_of(type);
  TcDims loops = tc_op_is(op, TC_OP_STABLEHLO_BROADCAST) ? tc_hlo_broadcast_axes(op, operand->type->rank, type->rank)
                                                         : tc_hlo_attr_list(op, "broadcast_dimensions");
  TcValueList sizes = tc_type_is_static(type) ? tc_hlo_constants(&lowering->builder, &shape)
                                              : tc_hlo_index_list(lowering, "output_shape");
  if (tc_type_is_static(operand->type))
    return copy_by_map(lowering, tc_hlo_broadcast_map(lowering->arena, operand->type, &loops, type), sizes);
  // A dynamic size may turn out to be 1.
  TcValueList indices = tc_container_sizes(&lowering->builder, operand);
  TcGenerator each = tc_hlo_generate(&lowering->builder, type, sizes);
  for (int i = 0; i < indices.count; i++) {
    TcValue *last = tc_index_sub(&each.inside, indices.items[i], tc_build_index(&each.inside, 1));
    indices.items[i] = TC_EMIT(&each.inside, TC_OP_ARITH_MINSI, each.indices.items[loops.at[i]], last);
  }
  return tc_hlo_one(lowering, tc_hlo_yield(&each.inside, tc_container_read(&each.inside, operand, indices)));
}

static TcValueList lower_transpose(TcHloLowering *lowering) {
  TcDims order = tc_hlo_attr_list(lowering->op, "permutation");
  TcIntList loops = {0};
  TcValueList sizes = {0};
  for (int i = 0; i < order.count; i++) {
    TC_PUSH(lowering->arena, &loops, tc_dims_find(&order, i));
    TC_PUSH(lowering->arena, &sizes,
            tc_container_size(&lowering->builder, tc_hlo_operand(lowering, 0), (int)order.at[i]));
  }
  return copy_by_map(lowering, tc_affine_projection(lowering->arena, order.count, loops), sizes);
}

static TcValueList lower_reverse(TcHloLowering *lowering) {
  TcValue *operand = tc_hlo_operand(lowering, 0);
  TcDims axes = tc_hlo_attr_list(lowering->op, "dimensions");
  TcValueList sizes = tc_container_sizes(&lowering->builder, operand);
  TcGenerator each = tc_hlo_generate(&lowering->builder, tc_hlo_result_type(lowering), sizes);
  for (int i = 0; i < axes.count; i++) {
    TcValue *last = tc_index_sub(&each.inside, sizes.items[axes.at[i]], tc_build_index(&each.inside, 1));
    each.indices.items[axes.at[i]] = tc_index_sub(&each.inside, last, each.indices.items[axes.at[i]]);
  }
  return tc_hlo_one(lowering, tc_hlo_yield(&each.inside, tc_container_read(&each.inside, operand, each.indices)));
}

static TcValueList lower_reshape(TcHloLowering *lowering) {
  return tc_hlo_one(lowering,
                    tc_hlo_reshaped(&lowering->builder, tc_hlo_operand(lowering, 0), tc_hlo_result_type(lowering),
                                    tc_hlo_index_list(lowering, "output_shape")));
}

static TcValueList lower_slice(TcHloLowering *lowering) {
  const TcBuilder *builder = &lowering->builder;
  TcValueList starts = tc_hlo_index_list(lowering, "start_indices");
  TcValueList sizes = tc_hlo_index_list(lowering, "limit_indices");
  TcValueList strides = tc_hlo_index_list(lowering, "strides");
  for (int i = 0; i < sizes.count; i++)
    sizes.items[i] = TC_EMIT(builder, TC_OP_ARITH_CEILDIVSI, tc_index_sub(builder, sizes.items[i], starts.items[i]),
                             strides.items[i]);
  return tc_hlo_one(lowering, tc_hlo_slice(builder, tc_hlo_operand(lowering, 0), tc_hlo_result_type(lowering), starts,
                                           sizes, strides));
}

static TcValueList clamped_starts(TcHloLowering *lowering, TcValueList sizes) {
  const TcBuilder *builder = &lowering->builder;
  TcValueList given = tc_op_operands(lowering->op, "start_indices");
  TcValueList starts = {0};
  for (int i = 0; i < given.count; i++) {
    TcValue *last = tc_index_sub(builder, tc_container_size(builder, tc_hlo_operand(lowering, 0), i), sizes.items[i]);
    TcValue *start = tc_container_read(builder, given.items[i], no_values);
    TC_PUSH(lowering->arena, &starts,
            tc_hlo_clamped_index(builder, start, lowering->is_unsigned[given.items[i]->id], tc_build_index(builder, 0),
                                 last));
  }
  return starts;
}

static TcValueList lower_dynamic_slice(TcHloLowering *lowering) {
  TcValueList sizes = tc_hlo_index_list(lowering, "slice_sizes");
  TcDims ones = tc_dims_filled(sizes.count, 1);
  TcValueList starts = clamped_starts(lowering, sizes);
  return tc_hlo_one(lowering,
                    tc_hlo_slice(&lowering->builder, tc_hlo_operand(lowering, 0), tc_hlo_result_type(lowering), starts,
                                 sizes, tc_hlo_constants(&lowering->builder, &ones)));
}

static TcValueList lower_update(TcHloLowering *lowering) {
  TcValue *update = tc_hlo_operand(lowering, 1);
  if (update->type->rank == 0 || tc_type_element_count(update->type) == 0)
    return tc_hlo_one(lowering, tc_hlo_operand(lowering, update->type->rank == 0));
  TcValueList starts = clamped_starts(lowering, tc_container_sizes(&lowering->builder, update));
  return tc_hlo_one(lowering, tc_container_insert(&lowering->builder, update, tc_hlo_operand(lowering, 0), starts));
}

static TcValueList lower_concatenate(TcHloLowering *lowering) {
  TcOpDraft draft = {.results = TC_TYPES(tc_hlo_result_type(lowering)),
                     .attributes = TC_ATTRS({"dim", tc_op_attr(lowering->op, "dimension")})};
  for (int i = 0; i < lowering->op->operands.count; i++) {
    if (tc_type_element_count(tc_hlo_operand(lowering, i)->type) != 0)
      TC_PUSH(lowering->arena, &draft.operands[0], tc_hlo_operand(lowering, i));
  }
  if (draft.operands[0].count == 0) draft.operands[0] = lowering->op->operands;
  return tc_build(&lowering->builder, TC_OP_TENSOR_CONCAT, &draft)->results;
}

static TcValueList lower_pad(TcHloLowering *lowering) {
  TcDims low = tc_hlo_attr_list(lowering->op, "edge_padding_low");
  TcDims interior = tc_hlo_attr_list(lowering->op, "interior_padding");
  TcDims shape = tc_dims_of(tc_hlo_result_type(lowering));
  TcDims high = tc_hlo_attr_list(lowering->op, "edge_padding_high");
  for (int i = 0; i < shape.count; i++) {
    bool is_dynamic = tc_hlo_operand(lowering, 0)->type->shape[i] == TC_DYNAMIC;
    if (is_dynamic != (shape.at[i] == TC_DYNAMIC) || (is_dynamic && (low.at[i] || high.at[i] || interior.at[i])))
      return tc_hlo_refuse_op(lowering);
  }
  TcValue *filler = tc_container_read(&lowering->builder, tc_hlo_operand(lowering, 1), no_values);
  return tc_hlo_one(lowering,
                    tc_hlo_padded(&lowering->builder, tc_hlo_operand(lowering, 0), filler, &low, &interior, &shape));
}

static TcValueList lower_get_size(TcHloLowering *lowering) {
  const TcType *type = tc_hlo_result_type(lowering);
  TcValue *size =
      tc_container_size(&lowering->builder, tc_hlo_operand(lowering, 0), (int)tc_op_int(lowering->op, "dimension", 0));
  return tc_hlo_one(lowering, tc_hlo_filled(&lowering->builder, type, no_values,
                                            tc_build_int_resize(&lowering->builder, size, type->element, true)));
}

static TcValue *read_bits(const TcBuilder *builder, TcValue *tensor, TcValueList indices, const TcType *word) {
  TcValue *element = tc_container_read(builder, tensor, indices);
  return tc_build_int_resize(
      builder, tc_hlo_bitcast(builder, element, tc_type_integer(builder->context, element->type->width)), word, false);
}

static TcValueList lower_bitcast(TcHloLowering *lowering) {
  TcValue *operand = tc_hlo_operand(lowering, 0);
  const TcType *type = tc_hlo_result_type(lowering);
  int from = operand->type->element->width;
  int to = type->element->width;
  if (from == to) return tc_lower_hlo_elementwise(lowering);
  if (type->element->part || !tc_type_is_static(type))
    return tc_hlo_one(lowering, tc_hlo_refuse(lowering, &lowering->builder, lowering->op, type));
  const TcType *word = tc_type_integer(lowering->op->context, from > to ? from : to);
  TcGenerator each = tc_hlo_generate(&lowering->builder, type, no_values);
  const TcBuilder *inside = &each.inside;
  TcValue *bits = tc_build_int(inside, word, 0);
  for (int i = 0; i < to / from; i++) {
    TcValueList indices = tc_hlo_with_index(lowering->arena, each.indices, -1, NULL);
    TC_PUSH(lowering->arena, &indices, tc_build_index(inside, i));
    TcValue *piece = read_bits(inside, operand, indices, word);
    bits = TC_EMIT(inside, TC_OP_ARITH_ORI, bits,
                   TC_EMIT(inside, TC_OP_ARITH_SHLI, piece, tc_build_int(inside, word, (int64_t)i * from)));
  }
  if (from > to) {
    TcValue *distance = tc_index_mul(inside, each.indices.items[type->rank - 1], tc_build_index(inside, to));
    bits = read_bits(inside, operand, tc_values_slice(each.indices, 0, type->rank - 1), word);
    bits = TC_EMIT(inside, TC_OP_ARITH_SHRUI, bits, tc_build_int_resize(inside, distance, word, false));
  }
  bits = tc_build_int_resize(inside, bits, tc_type_integer(inside->context, to), false);
  return tc_hlo_one(lowering, tc_hlo_yield(inside, tc_hlo_bitcast(inside, bits, type->element)));
}

const TcHloRoute tc_hlo_move_routes[] = {
    {TC_OP_STABLEHLO_CONSTANT, lower_constant, false},
    {TC_OP_CHLO_CONSTANT_LIKE, lower_constant_like, true},
    {TC_OP_STABLEHLO_MAP, tc_lower_hlo_elementwise, true},
    {TC_OP_STABLEHLO_IOTA, lower_iota, false},
    {TC_OP_STABLEHLO_DYNAMIC_IOTA, lower_iota, true},
    {TC_OP_STABLEHLO_BROADCAST, lower_broadcast, false},
    {TC_OP_STABLEHLO_BROADCAST_IN_DIM, lower_broadcast, true},
    {TC_OP_STABLEHLO_DYNAMIC_BROADCAST_IN_DIM, lower_broadcast, true},
    {TC_OP_STABLEHLO_TRANSPOSE, lower_transpose, true},
    {TC_OP_STABLEHLO_REVERSE, lower_reverse, true},
    {TC_OP_STABLEHLO_RESHAPE, lower_reshape, true},
    {TC_OP_STABLEHLO_DYNAMIC_RESHAPE, lower_reshape, true},
    {TC_OP_STABLEHLO_SLICE, lower_slice, true},
    {TC_OP_STABLEHLO_REAL_DYNAMIC_SLICE, lower_slice, true},
    {TC_OP_STABLEHLO_DYNAMIC_SLICE, lower_dynamic_slice, true},
    {TC_OP_STABLEHLO_DYNAMIC_UPDATE_SLICE, lower_update, true},
    {TC_OP_STABLEHLO_CONCATENATE, lower_concatenate, true},
    {TC_OP_STABLEHLO_PAD, lower_pad, true},
    {TC_OP_STABLEHLO_GET_DIMENSION_SIZE, lower_get_size, true},
    {TC_OP_STABLEHLO_BITCAST_CONVERT, lower_bitcast, true},
    {0},
};
