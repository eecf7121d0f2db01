#include "compiler/runtime/result.h"

#include <stdlib.h>

void tc_cpu_result_free(TcCpuResult *result) {
  for (int i = 0; i < result->outputs.count; i++) tc_array_free(&result->outputs.items[i].array);
  free(result->outputs.items);
  *result = (TcCpuResult){0};
}
