#include "compiler/build/containers.h"

#include "ir/dialects/tensor/slices.h"

bool tc_values_have_tensor(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (tc_value_is_tensor(values.items[i])) return true;
  }
  return false;
}

static int dynamic_sizes_before(const TcType *type, int dimension) {
  int count = 0;
  for (int i = 0; i < dimension; i++) count += type->shape[i] == TC_DYNAMIC;
  return count;
}

TcValue *tc_container_size(const TcBuilder *builder, TcValue *container, int dimension) {
  const TcType *type = container->type;
  if (type->shape[dimension] != TC_DYNAMIC) return tc_build_index(builder, type->shape[dimension]);
  const TcOp *maker = container->op;
  if (tc_op_is(maker, TC_OP_TENSOR_EMPTY) || tc_op_is(maker, TC_OP_MEMREF_ALLOC)) {
    return maker->operands.items[dynamic_sizes_before(type, dimension)];
  }
  if (tc_op_is(maker, TC_OP_LINALG_GENERIC)) {
    int first_output = maker->operands.count - maker->results.count;
    return tc_container_size(builder, maker->operands.items[first_output + container->index], dimension);
  }
  return tc_build_value(builder, tc_type_is_tensor(type) ? TC_OP_TENSOR_DIM : TC_OP_MEMREF_DIM,
                        tc_type_index(builder->context), TC_VALUES(container, tc_build_index(builder, dimension)));
}

TcValueList tc_container_sizes(const TcBuilder *builder, TcValue *container) {
  TcValueList sizes = {0};
  for (int i = 0; i < container->type->rank; i++) {
    TC_PUSH(&builder->context->arena, &sizes, tc_container_size(builder, container, i));
  }
  return sizes;
}

TcValue *tc_container_create(const TcBuilder *builder, const TcType *type, TcValueList sizes) {
  TcValueList dynamic = {0};
  for (int i = 0; i < type->rank; i++) {
    if (type->shape[i] == TC_DYNAMIC) TC_PUSH(&builder->context->arena, &dynamic, sizes.items[i]);
  }
  return tc_build_value(builder, tc_type_is_tensor(type) ? TC_OP_TENSOR_EMPTY : TC_OP_MEMREF_ALLOC, type, dynamic);
}

TcValue *tc_container_create_like(const TcBuilder *builder, const TcType *type, TcValue *model) {
  TcValue *sizes[TC_MAX_RANK] = {0};
  for (int i = 0; i < type->rank; i++) {
    if (type->shape[i] == TC_DYNAMIC) sizes[i] = tc_container_size(builder, model, i);
  }
  return tc_container_create(builder, type, (TcValueList){sizes, type->rank, 0});
}

TcValueList tc_container_all_sizes(const TcBuilder *builder, const TcType *type, TcValueList dynamic_sizes) {
  TcValueList sizes = {0};
  for (int i = 0, next = 0; i < type->rank; i++) {
    bool is_dynamic = type->shape[i] == TC_DYNAMIC;
    TC_PUSH(&builder->context->arena, &sizes,
            is_dynamic ? dynamic_sizes.items[next++] : tc_build_index(builder, type->shape[i]));
  }
  return sizes;
}

TcValue *tc_container_read(const TcBuilder *builder, TcValue *container, TcValueList indices) {
  TcOpDraft draft = {.operands = {TC_VALUES(container), indices}, .results = TC_TYPES(container->type->element)};
  return tc_op_result(
      tc_build(builder, tc_type_is_tensor(container->type) ? TC_OP_TENSOR_EXTRACT : TC_OP_MEMREF_LOAD, &draft));
}

TcValue *tc_container_write(const TcBuilder *builder, TcValue *element, TcValue *container, TcValueList indices) {
  TcOpDraft draft = {.operands = {TC_VALUES(element), TC_VALUES(container), indices}};
  if (tc_type_is_tensor(container->type)) return tc_op_result(tc_build(builder, TC_OP_TENSOR_INSERT, &draft));
  tc_build(builder, TC_OP_MEMREF_STORE, &draft);
  return container;
}

TcValue *tc_container_cast(const TcBuilder *builder, TcValue *container, const TcType *type) {
  if (container->type == type) return container;
  return tc_build_value(builder, tc_type_is_tensor(type) ? TC_OP_TENSOR_CAST : TC_OP_MEMREF_CAST, type,
                        TC_VALUES(container));
}

TcValue *tc_container_insert(const TcBuilder *builder, TcValue *source, TcValue *destination, TcValueList offsets) {
  TcContext *context = builder->context;
  const TcType *type = source->type;
  TcValueList dynamic_offsets = {0};
  TcValueList dynamic_sizes = {0};
  int64_t static_offsets[TC_MAX_RANK];
  int64_t strides[TC_MAX_RANK];
  for (int i = 0; i < type->rank; i++) {
    if (!tc_value_is_int_constant(offsets.items[i], &static_offsets[i]) || static_offsets[i] < 0) {
      static_offsets[i] = TC_DYNAMIC;
      TC_PUSH(&context->arena, &dynamic_offsets, offsets.items[i]);
    }
    if (type->shape[i] == TC_DYNAMIC) TC_PUSH(&context->arena, &dynamic_sizes, tc_container_size(builder, source, i));
    strides[i] = 1;
  }
  TcOpDraft draft = {
      .operands = {TC_VALUES(source), TC_VALUES(destination), dynamic_offsets, dynamic_sizes},
      .results = TC_TYPES(destination->type),
      .attributes =
          TC_ATTRS({"static_offsets", tc_attr_int_array(context, 64, (TcIntList){static_offsets, type->rank, 0})},
                   {"static_sizes", tc_attr_int_array(context, 64, (TcIntList){(int64_t *)type->shape, type->rank, 0})},
                   {"static_strides", tc_attr_int_array(context, 64, (TcIntList){strides, type->rank, 0})}),
  };
  return tc_op_result(tc_build(builder, TC_OP_TENSOR_INSERT_SLICE, &draft));
}

const TcType *tc_contiguous_memref(TcContext *context, const TcType *container) {
  return tc_type_shaped(context, TC_TYPE_MEMREF, container->rank, container->shape, container->element);
}

static int64_t static_product(int64_t a, int64_t b) {
  int64_t product;
  if (a == 0 || b == 0) return 0;
  return a == TC_DYNAMIC || b == TC_DYNAMIC || __builtin_mul_overflow(a, b, &product) ? TC_DYNAMIC : product;
}

static int64_t static_sum(int64_t a, int64_t b) {
  int64_t sum;
  return a == TC_DYNAMIC || b == TC_DYNAMIC || __builtin_add_overflow(a, b, &sum) ? TC_DYNAMIC : sum;
}

static const TcType *view_type(TcContext *context, const TcType *source, const TcOp *slice, const TcType *shape) {
  int64_t offset = 0;
  int64_t source_strides[TC_MAX_RANK] = {0};
  tc_memref_strides(source, source_strides, &offset);
  for (int i = 0; i < source->rank; i++) {
    offset = static_sum(offset, static_product(tc_op_ints(slice, "static_offsets").items[i], source_strides[i]));
  }
  int axes[TC_MAX_RANK];
  tc_slice_kept_axes(slice, shape, axes);
  TcIntList steps = tc_op_ints(slice, "static_strides");
  TcIntList strides = {0};
  for (int i = 0; i < shape->rank; i++) {
    TC_PUSH(&context->arena, &strides, static_product(steps.items[axes[i]], source_strides[axes[i]]));
  }
  TcType type = *tc_contiguous_memref(context, shape);
  type.layout = tc_attr_new(context, (TcAttr){.kind = TC_ATTR_STRIDED, .integer = offset, .ints = strides});
  return tc_type_get(context, &type);
}

TcValue *tc_container_view(const TcBuilder *builder, TcValue *memref, const TcOp *slice, const TcType *shape) {
  TcOpDraft draft = {
      .operands = {TC_VALUES(memref), tc_op_operands(slice, "offsets"), tc_op_operands(slice, "sizes"),
                   tc_op_operands(slice, "strides")},
      .results = TC_TYPES(view_type(builder->context, memref->type, slice, shape)),
      .attributes = TC_ATTRS({"static_offsets", tc_op_attr(slice, "static_offsets")},
                             {"static_sizes", tc_op_attr(slice, "static_sizes")},
                             {"static_strides", tc_op_attr(slice, "static_strides")}),
  };
  return tc_op_result(tc_build(builder, TC_OP_MEMREF_SUBVIEW, &draft));
}

void tc_container_copy(const TcBuilder *builder, TcValue *source_memref, TcValue *target_memref) {
  tc_build(builder, TC_OP_MEMREF_COPY, &(TcOpDraft){.operands = {TC_VALUES(source_memref, target_memref)}});
}

void tc_container_free(const TcBuilder *builder, TcValue *memref) {
  tc_build(builder, TC_OP_MEMREF_DEALLOC, &(TcOpDraft){.operands = {TC_VALUES(memref)}});
}

TcValueList tc_container_metadata(const TcBuilder *builder, TcValue *memref) {
  TcContext *context = builder->context;
  int rank = memref->type->rank;
  TcType base = {.kind = TC_TYPE_MEMREF, .element = memref->type->element, .space = memref->type->space};
  TcOpDraft draft = {.operands = {TC_VALUES(memref)}};
  TC_PUSH(&context->arena, &draft.results, tc_type_get(context, &base));
  for (int i = 0; i < 1 + 2 * rank; i++) TC_PUSH(&context->arena, &draft.results, tc_type_index(context));
  return tc_build(builder, TC_OP_MEMREF_EXTRACT_STRIDED_METADATA, &draft)->results;
}

TcValueList tc_container_strides(const TcBuilder *builder, TcValue *memref) {
  int64_t known[TC_MAX_RANK];
  int64_t offset;
  tc_memref_strides(memref->type, known, &offset);
  TcValueList read = {0};
  TcValueList strides = {0};
  for (int i = 0; i < memref->type->rank; i++) {
    if (known[i] == TC_DYNAMIC && read.count == 0)
      read = tc_values_from(tc_container_metadata(builder, memref), 2 + memref->type->rank);
    TC_PUSH(&builder->context->arena, &strides,
            known[i] == TC_DYNAMIC ? read.items[i] : tc_build_index(builder, known[i]));
  }
  return strides;
}
