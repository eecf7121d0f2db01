// Building ops on containers: ranked tensors and memrefs. Each function picks the op that suits the type.
#pragma once

#include "ir/builder.h"

static inline bool tc_type_is_tensor(const TcType *type) {
  return type->kind == TC_TYPE_TENSOR;
}

static inline bool tc_value_is_tensor(const TcValue *value) {
  return tc_type_is_tensor(value->type);
}

bool tc_values_have_tensor(TcValueList values);

// A constant if the size is static, and the value that the container was made with if that is in sight.
TcValue *tc_container_size(const TcBuilder *builder, TcValue *container, int dimension);
TcValueList tc_container_sizes(const TcBuilder *builder, TcValue *container);

// A tensor.empty or a memref.alloc. `sizes` has one value for each dimension, of which the dynamic ones are used.
TcValue *tc_container_create(const TcBuilder *builder, const TcType *type, TcValueList sizes);
// The same with the sizes of another container.
TcValue *tc_container_create_like(const TcBuilder *builder, const TcType *type, TcValue *model);
// The sizes of a container that is made from the list of its dynamic ones.
TcValueList tc_container_all_sizes(const TcBuilder *builder, const TcType *type, TcValueList dynamic_sizes);

TcValue *tc_container_read(const TcBuilder *builder, TcValue *container, TcValueList indices);
// Returns the changed tensor, or the memref.
TcValue *tc_container_write(const TcBuilder *builder, TcValue *element, TcValue *container, TcValueList indices);
// Returns the value itself if it has that type.
TcValue *tc_container_cast(const TcBuilder *builder, TcValue *container, const TcType *type);

// `destination` with the tensor `source` put at the offsets.
TcValue *tc_container_insert(const TcBuilder *builder, TcValue *source, TcValue *destination, TcValueList offsets);

// The row-major memref with the shape and element of a container, which may be unranked.
const TcType *tc_contiguous_memref(TcContext *context, const TcType *container);
void tc_container_copy(const TcBuilder *builder, TcValue *source_memref, TcValue *target_memref);
void tc_container_free(const TcBuilder *builder, TcValue *memref);
// The results of a memref.extract_strided_metadata: the buffer, the offset, the sizes and the strides.
TcValueList tc_container_metadata(const TcBuilder *builder, TcValue *memref);
// The stride of each dimension of a strided memref, in elements.
TcValueList tc_container_strides(const TcBuilder *builder, TcValue *memref);
// A memref.subview of the slice that `slice` names: an op whose last three operand groups are those of a subview.
// `shape` is the type whose shape the view takes, which may leave out dimensions of size 1.
TcValue *tc_container_view(const TcBuilder *builder, TcValue *memref, const TcOp *slice, const TcType *shape);
