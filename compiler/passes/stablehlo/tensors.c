// The pieces of linalg and tensor that StableHLO's ops are built from.
#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/passes/stablehlo/lowering.h"
#include "compiler/passes/tensor/generic.h"

TcValueList tc_hlo_constants(const TcBuilder *builder, const TcDims *numbers) {
  TcValueList values = {0};
  for (int i = 0; i < numbers->count; i++)
    TC_PUSH(&builder->context->arena, &values, tc_build_index(builder, numbers->at[i]));
  return values;
}

const TcType *tc_hlo_tensor_type(TcContext *context, const TcDims *shape, const TcType *element) {
  return tc_type_shaped(context, TC_TYPE_TENSOR, shape->count, shape->at, element);
}

static TcValue *create(const TcBuilder *builder, const TcType *type, TcValueList sizes) {
  TcDims shape = tc_dims_of(type);
  return tc_container_create(builder, type, sizes.count > 0 ? sizes : tc_hlo_constants(builder, &shape));
}

TcValue *tc_hlo_filled(const TcBuilder *builder, const TcType *type, TcValueList sizes, TcValue *scalar) {
  return tc_generic_fill(builder, scalar, create(builder, type, sizes));
}

TcValue *tc_hlo_clamped_index(const TcBuilder *builder, TcValue *integer, bool is_unsigned, TcValue *least,
                              TcValue *most) {
  TcValue *index = tc_build_int_resize(builder, integer, least->type, !is_unsigned);
  if (is_unsigned) return TC_EMIT(builder, TC_OP_ARITH_MINUI, index, most);
  return TC_EMIT(builder, TC_OP_ARITH_MINSI, TC_EMIT(builder, TC_OP_ARITH_MAXSI, index, least), most);
}

TcGenerator tc_hlo_generate(const TcBuilder *builder, const TcType *type, TcValueList sizes) {
  TcGenerator generator = {0};
  tc_generic_build_map(builder, (TcValueList){0}, TC_VALUES(create(builder, type, sizes)), &generator.inside);
  generator.indices = tc_generic_indices(&generator.inside, type->rank);
  return generator;
}

TcValue *tc_hlo_yield(const TcBuilder *inside, TcValue *element) {
  tc_generic_yield(inside, TC_VALUES(element));
  return tc_op_result(inside->block->region->op);
}

TcValueList tc_hlo_with_index(TcArena *arena, TcValueList indices, int axis, TcValue *index) {
  TcValueList changed = {0};
  for (int i = 0; i < indices.count; i++) TC_PUSH(arena, &changed, i == axis ? index : indices.items[i]);
  return changed;
}

TcAffineMap tc_hlo_broadcast_map(TcArena *arena, const TcType *type, const TcDims *loops, const TcType *result) {
  TcAffineMap map = {.dimension_count = result->rank};
  for (int i = 0; i < type->rank; i++) {
    bool is_stretched = type->shape[i] == 1 && result->shape[loops->at[i]] != 1;
    TC_PUSH(arena, &map.results,
            tc_affine_leaf(arena, is_stretched ? TC_AFFINE_CONSTANT : TC_AFFINE_DIMENSION,
                           is_stretched ? 0 : loops->at[i]));
  }
  return map;
}

TcValue *tc_hlo_converted(const TcBuilder *builder, TcValue *tensor, bool is_unsigned, const TcType *element,
                          bool to_unsigned) {
  if (tensor->type->element == element) return tensor;
  TcValue *empty =
      tc_container_create_like(builder, tc_type_with_element(builder->context, tensor->type, element), tensor);
  TcBuilder inside;
  tc_generic_build_map(builder, TC_VALUES(tensor), TC_VALUES(empty), &inside);
  return tc_hlo_yield(&inside,
                      tc_hlo_convert(&inside, inside.block->arguments.items[0], is_unsigned, element, to_unsigned));
}

TcValue *tc_hlo_reshaped(const TcBuilder *builder, TcValue *tensor, const TcType *type, TcValueList sizes) {
  if (tensor->type == type && tc_type_is_static(type)) return tensor;
  if (type->rank == 0 || tensor->type->rank == 0) {
    TcDims origin = tc_dims_filled(tensor->type->rank, 0);
    return tc_hlo_filled(builder, type, sizes, tc_container_read(builder, tensor, tc_hlo_constants(builder, &origin)));
  }
  TcContext *context = builder->context;
  const TcType *list = tc_hlo_tensor_type(context, &(TcDims){1, {type->rank}}, tc_type_index(context));
  TcValue *shape =
      tc_type_is_static(type)
          ? tc_build_constant(builder, tc_attr_dense(context, list, (TcIntList){(int64_t *)type->shape, type->rank, 0}))
          : tc_build_value(builder, TC_OP_TENSOR_FROM_ELEMENTS, list, sizes);
  return tc_build_value(builder, TC_OP_TENSOR_RESHAPE, type, TC_VALUES(tensor, shape));
}

// The last three operand groups of a slice, and their attributes.
static void describe_slice(TcContext *context, TcOpDraft *draft, int first_group, const TcType *part,
                           const TcValueList lists[3]) {
  static const char *const names[] = {"static_offsets", "static_sizes", "static_strides"};
  for (int list = 0; list < TC_COUNT(names); list++) {
    int64_t constants[TC_MAX_RANK];
    for (int i = 0; i < part->rank; i++) {
      TcValue *value = lists[list].items[i];
      if (list == 1 || !tc_value_is_int_constant(value, &constants[i]))
        constants[i] = list == 1 ? part->shape[i] : TC_DYNAMIC;
      if (constants[i] == TC_DYNAMIC) TC_PUSH(&context->arena, &draft->operands[first_group + list], value);
    }
    tc_attr_dict_set(&context->arena, &draft->attributes, names[list],
                     tc_attr_int_array(context, 64, (TcIntList){constants, part->rank, 0}));
  }
}

TcValue *tc_hlo_slice(const TcBuilder *builder, TcValue *tensor, const TcType *type, TcValueList offsets,
                      TcValueList sizes, TcValueList strides) {
  if (type->rank == 0) return tensor;
  TcOpDraft draft = {.operands = {TC_VALUES(tensor)}, .results = TC_TYPES(type)};
  describe_slice(builder->context, &draft, 1, type, (TcValueList[]){offsets, sizes, strides});
  return tc_op_result(tc_build(builder, TC_OP_TENSOR_EXTRACT_SLICE, &draft));
}

TcValueList tc_hlo_sizes_like(const TcBuilder *builder, const TcDims *shape, TcValue *model) {
  TcValueList sizes = {0};
  for (int i = 0; i < shape->count; i++)
    TC_PUSH(&builder->context->arena, &sizes,
            shape->at[i] == TC_DYNAMIC ? tc_container_size(builder, model, i) : tc_build_index(builder, shape->at[i]));
  return sizes;
}

// The elements that stay inside are one slice of the operand, and go to a strided slice of the result.
TcValue *tc_hlo_padded(const TcBuilder *builder, TcValue *tensor, TcValue *filler, const TcDims *low,
                       const TcDims *interior, const TcDims *shape) {
  TcContext *context = builder->context;
  TcDims firsts = {0};
  TcDims places = {0};
  TcDims kept = {0};
  TcDims steps = {0};
  bool changes = false;
  for (int i = 0; i < shape->count; i++) {
    int64_t step = interior->at[i] + 1;
    int64_t first = low->at[i] >= 0 ? 0 : (-low->at[i] - 1) / step + 1;
    bool is_dynamic = shape->at[i] == TC_DYNAMIC;
    int64_t end = is_dynamic || shape->at[i] <= low->at[i] ? 0 : (shape->at[i] - low->at[i] - 1) / step + 1;
    if (end > tensor->type->shape[i]) end = tensor->type->shape[i];
    tc_dims_add(&firsts, first);
    tc_dims_add(&places, low->at[i] + first * step);
    tc_dims_add(&kept, is_dynamic ? TC_DYNAMIC : end > first ? end - first : 0);
    tc_dims_add(&steps, kept.at[i] > 1 ? step : 1);
    changes |= low->at[i] != 0 || step != 1 || shape->at[i] != tensor->type->shape[i];
  }
  if (!changes) return tensor;
  TcValue *filled = tc_hlo_filled(builder, tc_hlo_tensor_type(context, shape, tensor->type->element),
                                  tc_hlo_sizes_like(builder, shape, tensor), filler);
  if (tc_dims_find(&kept, 0) >= 0) return filled;
  const TcType *part = tc_hlo_tensor_type(context, &kept, tensor->type->element);
  TcDims ones = tc_dims_filled(shape->count, 1);
  TcValueList sizes = tc_hlo_sizes_like(builder, &kept, tensor);
  TcValueList offsets = tc_hlo_constants(builder, &firsts);
  if (part != tensor->type)
    tensor = tc_hlo_slice(builder, tensor, part, offsets, sizes, tc_hlo_constants(builder, &ones));
  TcOpDraft draft = {.operands = {TC_VALUES(tensor), TC_VALUES(filled)}, .results = TC_TYPES(filled->type)};
  offsets = tc_hlo_constants(builder, &places);
  describe_slice(context, &draft, 2, part, (TcValueList[]){offsets, sizes, tc_hlo_constants(builder, &steps)});
  return tc_op_result(tc_build(builder, TC_OP_TENSOR_INSERT_SLICE, &draft));
}
