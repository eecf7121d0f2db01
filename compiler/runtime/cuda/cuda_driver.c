#include "compiler/runtime/cuda/cuda_driver.h"

#include <dlfcn.h>
#include <string.h>

#define NO_DEVICE "there is no CUDA device: "
#define ROW(field, symbol, ...) {#symbol, (void *)&driver->field},

bool tc_cuda_driver_open(TcCudaDriver *driver, TcError *error) {
  const struct {
    const char *name;
    void *field;
  } functions[] = {TC_CUDA_FUNCTIONS(ROW)};
  void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!library) return tc_error_unsupported(error, NO_DEVICE "the NVIDIA driver (libcuda.so.1) is not installed");
  for (int i = 0; i < TC_COUNT(functions); i++) {
    void *address = dlsym(library, functions[i].name);
    if (!address) return tc_error_unsupported(error, NO_DEVICE "the NVIDIA driver lacks %s", functions[i].name);
    memcpy(functions[i].field, (const void *)&address, sizeof address);
  }
  TcCudaStatus status = driver->init(0);
  if (!status) status = driver->device_get(&driver->device, 0);
  return !status ||
         tc_error_unsupported(error, NO_DEVICE "the NVIDIA driver says %s", tc_cuda_status_name(driver, status));
}

const char *tc_cuda_status_name(const TcCudaDriver *driver, TcCudaStatus status) {
  const char *name = NULL;
  return driver->error_name(status, &name) == 0 && name ? name : "an unknown error";
}
