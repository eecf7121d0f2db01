// The part of NVIDIA's driver API that the runtime uses, loaded on demand.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef int TcCudaStatus; // 0 for success.
typedef void *TcCudaHandle;

enum {
  TC_CUDA_ILLEGAL_ADDRESS = 700,
  TC_CUDA_ASSERT = 710,
  TC_CUDA_STACK_ERROR = 714, // From here up to the next, a thread did something that it may not.
  TC_CUDA_LAUNCH_FAILED = 719,

  TC_CUDA_CAPABILITY_MAJOR = 75,
  TC_CUDA_CAPABILITY_MINOR = 76,
  TC_CUDA_MAX_DYNAMIC_SHARED_BYTES = 8,
  TC_CUDA_LIMIT_STACK_SIZE = 0,
  TC_CUDA_JIT_ERROR_LOG = 5,
  TC_CUDA_JIT_ERROR_LOG_SIZE = 6,
};

// Each row is a field, the driver's symbol, and its parameters.
#define TC_CUDA_FUNCTIONS(X)                                                                                           \
  X(init, cuInit, unsigned flags)                                                                                      \
  X(error_name, cuGetErrorName, TcCudaStatus status, const char **name)                                                \
  X(driver_version, cuDriverGetVersion, int *version)                                                                  \
  X(device_get, cuDeviceGet, int *device, int ordinal)                                                                 \
  X(device_name, cuDeviceGetName, char *name, int size, int device)                                                    \
  X(device_attribute, cuDeviceGetAttribute, int *value, int attribute, int device)                                     \
  X(context_retain, cuDevicePrimaryCtxRetain, TcCudaHandle *context, int device)                                       \
  X(context_set, cuCtxSetCurrent, TcCudaHandle context)                                                                \
  X(set_limit, cuCtxSetLimit, int limit, size_t value)                                                                 \
  X(synchronize, cuCtxSynchronize, void)                                                                               \
  X(module_load, cuModuleLoadDataEx, TcCudaHandle *module, const void *ptx, unsigned count, int *options,              \
    void **values)                                                                                                     \
  X(module_function, cuModuleGetFunction, TcCudaHandle *function, TcCudaHandle module, const char *name)               \
  X(module_global, cuModuleGetGlobal_v2, uint64_t *address, size_t *size, TcCudaHandle module, const char *name)       \
  X(function_attribute, cuFuncSetAttribute, TcCudaHandle function, int attribute, int value)                           \
  X(allocate, cuMemAlloc_v2, uint64_t *address, size_t size)                                                           \
  X(release, cuMemFree_v2, uint64_t address)                                                                           \
  X(fill, cuMemsetD8_v2, uint64_t address, unsigned char byte, size_t size)                                            \
  X(upload, cuMemcpyHtoD_v2, uint64_t to, const void *from, size_t size)                                               \
  X(download, cuMemcpyDtoH_v2, void *to, uint64_t from, size_t size)                                                   \
  X(launch, cuLaunchKernel, TcCudaHandle function, unsigned grid_x, unsigned grid_y, unsigned grid_z,                  \
    unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, TcCudaHandle stream,                  \
    void **parameters, void **extra)                                                                                   \
  X(event_create, cuEventCreate, TcCudaHandle *event, unsigned flags)                                                  \
  X(event_record, cuEventRecord, TcCudaHandle event, TcCudaHandle stream)                                              \
  X(event_elapsed, cuEventElapsedTime, float *milliseconds, TcCudaHandle start, TcCudaHandle end)

// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is a name being declared.
#define TC_CUDA_FIELD(field, symbol, ...) TcCudaStatus (*field)(__VA_ARGS__);

typedef struct TcCudaDriver {
  TC_CUDA_FUNCTIONS(TC_CUDA_FIELD)
  int device; // The first that CUDA_VISIBLE_DEVICES leaves.
} TcCudaDriver;

// The driver does not survive a fork, so only a child process may call this.
bool tc_cuda_driver_open(TcCudaDriver *driver, TcError *error);
// "CUDA_ERROR_OUT_OF_MEMORY"
const char *tc_cuda_status_name(const TcCudaDriver *driver, TcCudaStatus status);
