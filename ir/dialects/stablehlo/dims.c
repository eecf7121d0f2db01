// Short lists of sizes and axes.
#include "ir/dialects/stablehlo/stablehlo.h"

TcDims tc_dims_of(const TcType *type) {
  TcDims dims = {0};
  for (int i = 0; i < type->rank; i++) tc_dims_add(&dims, type->shape[i]);
  return dims;
}

TcDims tc_dims_filled(int count, int64_t value) {
  TcDims dims = {0};
  for (int i = 0; i < count && dims.count >= 0; i++) tc_dims_add(&dims, value);
  return dims;
}

TcDims tc_dims_up_to(int count) {
  return tc_dims_others(count, &(TcDims){0}, NULL);
}

void tc_dims_add(TcDims *dims, int64_t value) {
  bool is_too_large = value != TC_DYNAMIC && (value > TC_MAX_ELEMENTS || value < -TC_MAX_ELEMENTS);
  if (dims->count < 0 || dims->count == TC_MAX_DIMS || is_too_large) {
    dims->count = -1;
  } else {
    dims->at[dims->count++] = value;
  }
}

int tc_dims_find(const TcDims *dims, int64_t value) {
  for (int i = 0; i < dims->count; i++) {
    if (dims->at[i] == value) return i;
  }
  return -1;
}

TcDims tc_dims_others(int rank, const TcDims *some, const TcDims *more) {
  TcDims others = {0};
  for (int i = 0; i < rank; i++) {
    if (tc_dims_find(some, i) < 0 && (!more || tc_dims_find(more, i) < 0)) tc_dims_add(&others, i);
  }
  return others;
}

TcDims tc_dims_pick(const TcDims *dims, const TcDims *positions) {
  TcDims picked = {0};
  for (int i = 0; i < positions->count; i++) tc_dims_add(&picked, dims->at[positions->at[i]]);
  return picked;
}

TcDims tc_dims_joined(const TcDims *first, const TcDims *second) {
  TcDims joined = *first;
  for (int i = 0; i < second->count; i++) tc_dims_add(&joined, second->at[i]);
  if (second->count < 0) joined.count = -1;
  return joined;
}
