#include "compiler/runtime/words.h"

#include "ir/dialects/tensor/slices.h"

static void describe_dense(const TcArray *array, uint64_t address, int64_t *words) {
  words[TC_MEMREF_BUFFER] = (int64_t)address;
  words[TC_MEMREF_OFFSET] = 0;
  int64_t stride = 1;
  for (int i = array->rank - 1; i >= 0; i--) {
    words[TC_MEMREF_SIZES + i] = array->shape[i];
    words[TC_MEMREF_SIZES + array->rank + i] = stride;
    stride *= array->shape[i];
  }
}

void tc_describe_argument(const TcType *type, const TcArray *array, uint64_t address, int64_t *words) {
  *words = tc_type_is_buffer(type) ? (int64_t)address : tc_array_get(array, 0);
  if (type->kind == TC_TYPE_MEMREF) describe_dense(array, address, words);
}

TcArray tc_result_array(TcChild *child, const TcType *type, const int64_t *words, int64_t *dense) {
  TcArray array = {.element = tc_scalar_type_of(type), .rank = type->rank};
  for (int axis = 0; axis < array.rank; axis++) array.shape[axis] = words[TC_MEMREF_SIZES + axis];
  if (tc_shape_element_count(array.rank, array.shape) < 0 || !tc_array_allocate(&array))
    tc_child_fail(child, TC_GRID_LIMIT, "there is not enough memory for a result of the compiled program");
  if (type->kind == TC_TYPE_MEMREF)
    describe_dense(&array, (uintptr_t)array.bytes, dense);
  else
    tc_array_set(&array, 0, *words);
  return array;
}

static bool is_dense_view(const TcType *type, const TcArray *array) {
  int64_t dense[TC_MEMREF_SIZES + 2 * TC_MAX_RANK];
  int64_t strides[TC_MAX_RANK];
  int64_t offset = 0;
  describe_dense(array, 0, dense);
  bool fits =
      array->rank == type->rank && tc_memref_strides(type, strides, &offset) && (offset == 0 || offset == TC_DYNAMIC);
  for (int i = 0; fits && i < type->rank; i++)
    fits = strides[i] == TC_DYNAMIC || strides[i] == dense[TC_MEMREF_SIZES + type->rank + i];
  return fits;
}

bool tc_check_dense_arguments(const TcLaunch *launch, TcError *error) {
  TcTypeList types = tc_function_type(launch->entry)->inputs;
  for (int i = 0; i < types.count; i++) {
    if (types.items[i]->kind == TC_TYPE_MEMREF && !is_dense_view(types.items[i], &launch->arguments.items[i]))
      return tc_op_unsupported(launch->entry, error, "cannot take a dense array as %s in compiled code",
                               types.items[i]->spelling);
  }
  return true;
}

typedef struct Copy {
  int64_t element_size;
  int64_t rank;
  const int64_t *sizes;
  const int64_t *from_strides;
  const int64_t *to_strides;
} Copy;

static void copy_from_axis(const Copy *copy, int axis, const char *from, char *to) {
  bool is_row = axis == copy->rank - 1 && copy->from_strides[axis] == 1 && copy->to_strides[axis] == 1;
  if (is_row || axis == copy->rank) {
    memmove(to, from, (size_t)(copy->element_size * (is_row ? copy->sizes[axis] : 1)));
    return;
  }
  for (int64_t i = 0; i < copy->sizes[axis]; i++) {
    copy_from_axis(copy, axis + 1, from + i * copy->from_strides[axis] * copy->element_size,
                   to + i * copy->to_strides[axis] * copy->element_size);
  }
}

static char *first_element(const int64_t *view, int64_t element_size) {
  char *buffer = NULL;
  memcpy((void *)&buffer, &view[TC_MEMREF_BUFFER], sizeof buffer);
  return buffer + view[TC_MEMREF_OFFSET] * element_size;
}

void tc_copy_view(int64_t element_size, int64_t rank, const int64_t *from, const int64_t *to) {
  Copy copy = {element_size, rank, from + TC_MEMREF_SIZES, from + TC_MEMREF_SIZES + rank, to + TC_MEMREF_SIZES + rank};
  copy_from_axis(&copy, 0, first_element(from, element_size), first_element(to, element_size));
}
