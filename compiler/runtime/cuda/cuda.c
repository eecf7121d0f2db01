#include "compiler/runtime/cuda/cuda.h"

#include <stdio.h>

#include "base/file.h"
#include "compiler/codegen/device.h"
#include "compiler/runtime/code_generation.h"
#include "compiler/runtime/cuda/cuda_child.h"
#include "compiler/runtime/words.h"

// "580.65.06 (CUDA 13.0)"
static void describe_driver(int cuda_version, TcCudaDevice *device) {
  TcText release = {0};
  bool is_known = tc_read_file("/sys/module/nvidia/version", 1 << 16, &release, &(TcError){0});
  const char *text = tc_text_string(&release);
  snprintf(device->driver, sizeof device->driver, "%.*s%sCUDA %d.%d%s", (int)strcspn(text, "\n"), text,
           is_known ? " (" : "", cuda_version / 1000, cuda_version % 1000 / 10, is_known ? ")" : "");
  tc_text_free(&release);
}

// Sends the bytes of a TcCudaDevice.
static double serve_description(TcChild *child, const void *state) {
  (void)state;
  TcCudaSession session = tc_cuda_open(child);
  const TcCudaDriver *driver = &session.driver;
  TcCudaDevice device = {0};
  int major = 0;
  int minor = 0;
  int version = 0;
  tc_cuda_check(&session, driver->device_name(device.name, sizeof device.name - 1, driver->device), "name the device");
  tc_cuda_check(&session, driver->device_attribute(&major, TC_CUDA_CAPABILITY_MAJOR, driver->device),
                "describe the device");
  tc_cuda_check(&session, driver->device_attribute(&minor, TC_CUDA_CAPABILITY_MINOR, driver->device),
                "describe the device");
  tc_cuda_check(&session, driver->driver_version(&version), "give its version");
  if (major * 10 < TC_SM_80)
    tc_child_fail(child, TC_GRID_LIMIT, "there is no CUDA device of sm_80 or later: %s is sm_%d%d", device.name, major,
                  minor);
  device.architecture = major * 10 >= TC_SM_90 ? TC_SM_90 : TC_SM_80;
  describe_driver(version, &device);
  tc_child_send_bytes(child, &device, sizeof device);
  return 0;
}

bool tc_cuda_find_device(TcCudaDevice *device, TcError *error) {
  TcCpuResult result;
  TcChildJob job = {"the NVIDIA driver", serve_description, NULL, TC_DEFAULT_CUDA_TIME_LIMIT};
  if (!tc_run_in_child(&job, &result, error)) return false;
  bool is_found = result.outputs.count == 1;
  if (is_found) memcpy(device, result.outputs.items[0].array.bytes, sizeof *device);
  tc_cpu_result_free(&result);
  return is_found || tc_error_unsupported(error, "there is no CUDA device: the NVIDIA driver crashed");
}

bool tc_cuda_emit_ptx(const TcOp *root, int architecture, TcText *out, TcError *error) {
  return tc_generate_ptx(root, architecture, 0, out, error);
}

static bool read_kernels(TcArena *arena, TcCudaJob *job, TcError *error) {
  if (!tc_starts_with(job->ptx, TC_PTX_HEADER))
    return tc_error(error, "the PTX was not made by this release of tilecheck");
  for (const char *line = strchr(job->ptx, '\n'); line; line = strchr(line + 1, '\n')) {
    const char *copy = tc_arena_string(arena, line + 1, strcspn(line + 1, "\n"));
    char *name = tc_arena_allocate(arena, strlen(copy) + 1);
    TcCudaKernel kernel = {.name = name};
    enum { FIELDS = 7 };
    // NOLINTNEXTLINE(cert-err34-c): we wrote these numbers, and the driver refuses those that are out of range.
    if (sscanf(copy, TC_PTX_KERNEL_LINE("%s"), name, &kernel.words, &kernel.threads, &kernel.shared_bytes,
               &kernel.stack_bytes, &kernel.is_host, &kernel.is_ordered) != FIELDS)
      break;
    if (kernel.words < 0 || kernel.words > TC_MOST_KERNEL_WORDS) return tc_error(error, "the PTX has a bad header");
    TC_PUSH(arena, &job->kernels, kernel);
  }
  return true;
}

bool tc_cuda_read_header(TcArena *arena, const TcOp *entry, TcCudaJob *job, TcError *error) {
  if (!read_kernels(arena, job, error)) return false;
  const char *name = tc_ptx_name(arena, "entry", entry);
  for (int i = 0; i < job->kernels.count && !job->entry; i++) {
    if (strcmp(job->kernels.items[i].name, name) == 0) job->entry = &job->kernels.items[i];
  }
  return (job->entry && job->entry->words == tc_count_words(tc_function_type(entry)->inputs)) ||
         tc_op_error(entry, error, "has no kernel with its name and arguments in the PTX");
}

bool tc_cuda_run(const char *ptx, const TcLaunch *launch, const TcCpuRunOptions *options, TcCpuResult *result,
                 bool *is_ordered, TcError *error) {
  *result = (TcCpuResult){0};
  if (launch->ranks > 0) return tc_error_unsupported(error, "the CUDA target does not run distributed programs");
  TcArena arena = {0};
  TcCudaJob job = {ptx, launch, .repeat = options->repeat > 0 ? options->repeat : 1};
  int time_limit = options->time_limit > 0 ? options->time_limit : TC_DEFAULT_CUDA_TIME_LIMIT;
  bool ok = tc_cuda_read_header(&arena, launch->entry, &job, error) && tc_check_dense_arguments(launch, error) &&
            tc_run_in_child(&(TcChildJob){"the compiled program", tc_serve_cuda_job, &job, time_limit}, result, error);
  *is_ordered = ok && job.entry->is_ordered;
  tc_arena_free(&arena);
  return ok;
}
