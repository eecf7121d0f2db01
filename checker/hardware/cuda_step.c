#include "checker/hardware/cuda_step.h"

#include "checker/hardware/hardware.h"

typedef struct Compiled {
  const TcOp *entry;
  const char *ptx;
} Compiled;

static bool run_compiled(void *state, const TcLaunch *launch, TcRunResult *result, TcError *error) {
  const Compiled *compiled = state;
  TcLaunch lowered = *launch;
  lowered.entry = compiled->entry;
  double seconds = 0;
  return tc_run_ptx(compiled->ptx, &lowered, (TcCpuRunOptions){0}, result, &seconds, error);
}

void tc_check_ptx(TcDiffer *differ, const TcOp *entry, const char *ptx) {
  tc_differ_check_hardware(differ, "cuda", run_compiled, &(Compiled){entry, ptx});
}

void tc_check_on_cuda(TcDiffer *differ, TcOp *module) {
  TcError error = {0};
  TcText ptx = {0};
  TcCudaDevice device;
  const char *name = tc_op_string(tc_differ_last_checked(differ)->entry, "sym_name");
  const TcOp *entry = tc_cuda_find_device(&device, &error) ? tc_find_entry(module, name, &error) : NULL;
  if (entry && !tc_cuda_emit_ptx(entry, device.architecture, &ptx, &error)) {
    tc_text_free(&ptx);
    entry = tc_lower(module, TC_TARGET_CUDA, name, &error);
    if (entry && !tc_cuda_emit_ptx(entry, device.architecture, &ptx, &error)) entry = NULL;
  }
  if (entry)
    tc_check_ptx(differ, entry, tc_text_string(&ptx));
  else
    tc_differ_pass_over_error(differ, (TcStepName){.pass = "cuda"}, &error);
  tc_text_free(&ptx);
}
