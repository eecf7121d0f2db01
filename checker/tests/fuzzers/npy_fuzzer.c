// Any bytes either are refused, or give an array that is no larger than they are.
#include <stdlib.h>

#include "checker/cases/npy.h"
#include "checker/tests/fuzzers/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const TcScalarType types[] = {
      {.width = 1},           {.width = 32}, {.width = 64}, {8, .format = &tc_f8e5m2}, {16, .format = &tc_bf16},
      {32, .format = &tc_f32}};
  for (int i = 0; i < TC_COUNT(types); i++) {
    TcArray array = {0};
    TcError error = {0};
    bool ok = tc_npy_parse((TcSpan){(const char *)bytes, size}, "input", types[i], &array, &error);
    if (ok && tc_array_size(&array) > size) abort();
    tc_array_free(&array);
  }
  return 0;
}
