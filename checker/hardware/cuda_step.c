#include "checker/hardware/cuda_step.h"

#include "checker/hardware/hardware.h"
#include "checker/hardware/ptx_host.h"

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

// What cannot be run here is left to the device.
static void interpret_ptx(TcDiffer *differ, const TcOp *entry, const char *ptx) {
  TcReport *report = tc_differ_report(differ);
  TcPtxProgram program;
  TcError error = {0};
  if (tc_load_ptx_program(&program, entry, ptx, &error)) {
    tc_differ_allow_skips(differ, true);
    tc_differ_check_hardware(differ, "ptx", tc_interpret_ptx_program, &program);
    tc_differ_allow_skips(differ, false);
  } else {
    tc_report_add(report, &report->warnings, "only a device can run the PTX: %s", error.message);
  }
  tc_free_ptx_program(&program);
}

// Gives the entry that it is of; NULL on an error.
static const TcOp *make_ptx(TcOp *module, const char *name, int architecture, TcText *ptx, TcError *error) {
  const TcOp *entry = tc_find_entry(module, name, error);
  if (!entry || tc_cuda_emit_ptx(entry, architecture, ptx, error)) return entry;
  tc_text_free(ptx);
  entry = tc_lower(module, TC_TARGET_CUDA, name, error);
  return entry && tc_cuda_emit_ptx(entry, architecture, ptx, error) ? entry : NULL;
}

void tc_check_on_cuda(TcDiffer *differ, TcOp *module) {
  TcError error = {0};
  TcError absence = {0};
  TcText ptx = {0};
  TcCudaDevice device;
  bool has_device = tc_cuda_find_device(&device, &absence);
  const char *name = tc_op_string(tc_differ_last_checked(differ)->entry, "sym_name");
  const TcOp *entry = make_ptx(module, name, has_device ? device.architecture : TC_SM_80, &ptx, &error);
  if (entry) interpret_ptx(differ, entry, tc_text_string(&ptx));
  if (entry && has_device) {
    tc_check_ptx(differ, entry, tc_text_string(&ptx));
  } else {
    tc_differ_pass_over_error(differ, (TcStepName){.pass = "cuda"}, has_device ? &error : &absence);
  }
  tc_text_free(&ptx);
}
