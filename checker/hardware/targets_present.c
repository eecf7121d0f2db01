#include "checker/hardware/targets_present.h"

#include "compiler/runtime/cuda/cuda.h"
#include "compiler/runtime/llvm_library.h"
#include "compiler/runtime/mpi/mpiexec.h"

static json_t *version_of(const TcLlvmLibrary *library) {
  unsigned parts[3];
  library->get_llvm_version(&parts[0], &parts[1], &parts[2]);
  return json_sprintf("%u.%u.%u", parts[0], parts[1], parts[2]);
}

void tc_describe_targets(json_t *into) {
  TcError ignored = {0};
  TcCudaDevice device;
  const TcLlvmLibrary *llvm = tc_load_llvm_library(&ignored);
  bool has_device = tc_cuda_find_device(&device, &ignored);
  json_t *targets = json_pack("[s]", "interpreter");
  if (llvm) json_array_append_new(targets, json_string("cpu"));
  if (llvm && has_device) json_array_append_new(targets, json_string("cuda"));
  if (llvm && tc_mpi_is_installed()) json_array_append_new(targets, json_string("mpi"));
  json_object_set_new(into, "targets", targets);
  json_object_set_new(into, "llvm", llvm ? version_of(llvm) : json_null());
  json_object_set_new(into, "gpu", has_device ? tc_json_text(device.name) : json_null());
  json_object_set_new(into, "driver", has_device ? tc_json_text(device.driver) : json_null());
}
