// Stands in for libcuda.so.1, with the simulator for a device. MOCK_CUDA_DEVICE is its compute capability, such as 90,
// which is the default; 0 means that there is no device. It refuses what the real driver documents as an error.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "compiler/runtime/tests/mock_cuda/driver.h"

enum { MEMORY_SIZE = 1 << 30, DEFAULT_SHARED_LIMIT = 48 << 10, DEFAULT_STACK_SIZE = 1024, MOST_STACK_SIZE = 512 << 10 };

#define DECLARE(field, symbol, ...) TcCudaStatus symbol(__VA_ARGS__);
TC_CUDA_FUNCTIONS(DECLARE)

Gpu mock_gpu = {.stack_size = DEFAULT_STACK_SIZE};
static bool has_context;

static int capability(void) {
  const char *text = getenv("MOCK_CUDA_DEVICE");
  return text ? (int)strtol(text, NULL, 10) : 90;
}

TcCudaStatus cuInit(unsigned flags) {
  return flags ? INVALID_VALUE : capability() == 0 ? NO_DEVICE : 0;
}

TcCudaStatus cuGetErrorName(TcCudaStatus status, const char **name) {
  *name = status == NO_DEVICE            ? "CUDA_ERROR_NO_DEVICE"
          : status == OUT_OF_MEMORY      ? "CUDA_ERROR_OUT_OF_MEMORY"
          : status == ILLEGAL_ADDRESS    ? "CUDA_ERROR_ILLEGAL_ADDRESS"
          : status == MISALIGNED_ADDRESS ? "CUDA_ERROR_MISALIGNED_ADDRESS"
                                         : tc_arena_format(&mock_gpu.arena, "error %d", status);
  return 0;
}

TcCudaStatus cuDriverGetVersion(int *version) {
  *version = 12040;
  return 0;
}

TcCudaStatus cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return 0;
}

TcCudaStatus cuDeviceGetName(char *name, int size, int device) {
  snprintf(name, (size_t)size, "Simulated GPU %d", device);
  return 0;
}

TcCudaStatus cuDeviceGetAttribute(int *value, int attribute, int device) {
  (void)device;
  *value = attribute == TC_CUDA_CAPABILITY_MAJOR ? capability() / 10 : capability() % 10;
  return 0;
}

TcCudaStatus cuDevicePrimaryCtxRetain(TcCudaHandle *context, int device) {
  (void)device;
  mock_gpu.capability = capability();
  if (!mock_gpu.shared) mock_gpu.shared = ptx_allocate(&mock_gpu, NULL, SHARED_SIZE);
  *context = &mock_gpu;
  return 0;
}

TcCudaStatus cuCtxSetCurrent(TcCudaHandle context) {
  has_context = context == &mock_gpu;
  return has_context ? 0 : INVALID_CONTEXT;
}

TcCudaStatus cuCtxSetLimit(int limit, size_t value) {
  if (limit != TC_CUDA_LIMIT_STACK_SIZE || value == 0 || value > MOST_STACK_SIZE) return INVALID_VALUE;
  mock_gpu.stack_size = value;
  return 0;
}

TcCudaStatus cuCtxSynchronize(void) {
  return mock_gpu.status;
}

// NOLINTNEXTLINE(readability-non-const-parameter): as the driver has it.
TcCudaStatus cuModuleLoadDataEx(TcCudaHandle *module, const void *ptx, unsigned count, int *options, void **values) {
  if (!has_context) return INVALID_CONTEXT;
  if (count != 2 || options[0] != TC_CUDA_JIT_ERROR_LOG) return INVALID_VALUE;
  // It runs no machine code.
  if (tc_starts_with(ptx, "\177ELF")) return INVALID_IMAGE;
  TcError error = {.message = "the target is newer than the device"};
  static const char directive[] = ".target sm_";
  const char *target = strstr(ptx, directive);
  *module = &mock_gpu;
  if (target && strtol(target + strlen(directive), NULL, 10) <= capability() && ptx_load(&mock_gpu, ptx, &error))
    return 0;
  snprintf(values[0], (size_t)values[1], "%s", error.message);
  return INVALID_PTX;
}

TcCudaStatus cuModuleGetFunction(TcCudaHandle *function, TcCudaHandle module, const char *name) {
  *function = ptx_function(module, name);
  return *function ? 0 : NOT_FOUND;
}

TcCudaStatus cuModuleGetGlobal_v2(uint64_t *address, size_t *size, TcCudaHandle module, const char *name) {
  for (int i = mock_gpu.memory.count - 1; module == &mock_gpu && i >= 0; i--) {
    Range range = mock_gpu.memory.items[i];
    if (!range.name || strcmp(range.name, name) != 0) continue;
    *address = (uintptr_t)range.start;
    *size = range.size;
    return 0;
  }
  return NOT_FOUND;
}

TcCudaStatus cuFuncSetAttribute(TcCudaHandle function, int attribute, int value) {
  if (attribute != TC_CUDA_MAX_DYNAMIC_SHARED_BYTES || value > SHARED_SIZE) return INVALID_VALUE;
  ((Function *)function)->shared_limit = value;
  return 0;
}

TcCudaStatus cuMemAlloc_v2(uint64_t *address, size_t size) {
  if (size == 0) return INVALID_VALUE;
  *address = size <= MEMORY_SIZE ? (uintptr_t)ptx_allocate(&mock_gpu, NULL, size) : 0;
  return *address ? 0 : OUT_OF_MEMORY;
}

TcCudaStatus cuMemFree_v2(uint64_t address) {
  for (int i = 0; i < mock_gpu.memory.count; i++) {
    if ((uintptr_t)mock_gpu.memory.items[i].start != address) continue;
    free(mock_gpu.memory.items[i].start);
    mock_gpu.memory.items[i] = mock_gpu.memory.items[--mock_gpu.memory.count];
    return 0;
  }
  return INVALID_VALUE;
}

// NULL for what a kernel has allocated, which no call of the driver may touch.
static void *reachable(uint64_t address, size_t size) {
  const Range *range = ptx_range_around(&mock_gpu, address, size);
  return range && !range->is_on_heap ? range->start + (address - (uintptr_t)range->start) : NULL;
}

TcCudaStatus cuMemsetD8_v2(uint64_t address, unsigned char byte, size_t size) {
  void *bytes = reachable(address, size);
  return bytes && memset(bytes, byte, size) ? mock_gpu.status : INVALID_VALUE;
}

TcCudaStatus cuMemcpyHtoD_v2(uint64_t to, const void *from, size_t size) {
  void *bytes = reachable(to, size);
  return bytes && memcpy(bytes, from, size) ? mock_gpu.status : INVALID_VALUE;
}

TcCudaStatus cuMemcpyDtoH_v2(void *to, uint64_t from, size_t size) {
  const void *bytes = reachable(from, size);
  return bytes && memcpy(to, bytes, size) ? mock_gpu.status : INVALID_VALUE;
}

// As on a GPU, a fault shows only at the next synchronisation.
TcCudaStatus cuLaunchKernel(TcCudaHandle function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                            unsigned block_y, unsigned block_z, unsigned shared_bytes, TcCudaHandle stream,
                            void **parameters, void **extra) {
  const Function *kernel = function;
  bool fits = (int)shared_bytes <= (kernel->shared_limit > 0 ? kernel->shared_limit : DEFAULT_SHARED_LIMIT);
  if (!fits || (int)block_x != kernel->threads || block_y != 1 || block_z != 1 || extra) return INVALID_VALUE;
  if (!mock_is_stream(stream)) return INVALID_VALUE;
  if (grid_x == 0 || grid_y == 0 || grid_z == 0 || grid_y > UINT16_MAX || grid_z > UINT16_MAX) return INVALID_VALUE;
  Launch launch = {kernel, {grid_x, grid_y, grid_z}, shared_bytes, parameters};
  if (!mock_capture(stream, launch)) ptx_launch(&mock_gpu, &launch);
  return 0;
}

TcCudaStatus cuEventCreate(TcCudaHandle *event, unsigned flags) {
  *event = TC_NEW(&mock_gpu.arena, clock_t);
  return flags ? INVALID_VALUE : 0;
}

TcCudaStatus cuEventRecord(TcCudaHandle event, TcCudaHandle stream) {
  *(clock_t *)event = clock();
  return mock_is_stream(stream) ? 0 : INVALID_VALUE;
}

TcCudaStatus cuEventElapsedTime(float *milliseconds, TcCudaHandle start, TcCudaHandle end) {
  *milliseconds = (float)(*(clock_t *)end - *(clock_t *)start) * 1000 / CLOCKS_PER_SEC;
  return 0;
}
