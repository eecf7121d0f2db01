#include "ir/array.h"

#include <stdlib.h>

TcScalarType tc_scalar_type_of(const TcType *type) {
  bool is_tritons = type->element && (type->kind == TC_TYPE_POINTER || type->kind == TC_TYPE_DIALECT);
  while (type->element) type = type->element;
  const TcType *number = type->part ? type->part : type;
  return (TcScalarType){number->width, number->format, .is_unsigned = number->signedness == 'u' && !is_tritons,
                        .is_complex = type->kind == TC_TYPE_COMPLEX};
}

void tc_array_add_parts_axis(TcArray *array) {
  if (array->element.is_complex && array->rank >= 0 && array->rank < TC_MAX_RANK) array->shape[array->rank++] = 2;
}

bool tc_type_is_buffer(const TcType *type) {
  return type->kind == TC_TYPE_POINTER || type->kind == TC_TYPE_MEMREF ||
         (type->kind == TC_TYPE_DIALECT && type->element);
}

int64_t tc_array_count(const TcArray *array) {
  return tc_shape_element_count(array->rank, array->shape);
}

size_t tc_array_size(const TcArray *array) {
  return (size_t)tc_array_count(array) * (size_t)tc_scalar_size(array->element);
}

bool tc_array_allocate(TcArray *array) {
  array->bytes = tc_array_count(array) < 0 ? NULL : calloc(tc_array_size(array) + 1, 1);
  return array->bytes != NULL;
}

void tc_array_free(TcArray *array) {
  free(array->bytes);
  array->bytes = NULL;
}

void tc_copy_sparsely(uint8_t *to, const uint8_t *from, size_t size) {
  static const uint8_t zeros[4096];
  for (size_t done = 0; done < size; done += sizeof zeros) {
    size_t length = size - done < sizeof zeros ? size - done : sizeof zeros;
    if (memcmp(from + done, zeros, length) != 0) memcpy(to + done, from + done, length);
  }
}

void tc_array_set(TcArray *array, int64_t index, int64_t bits) {
  size_t size = (size_t)tc_scalar_size(array->element);
  // In a file, any byte but 0 is true.
  if (array->element.width == 1) bits &= 1;
  memcpy(array->bytes + (size_t)index * size, &bits, size);
}
