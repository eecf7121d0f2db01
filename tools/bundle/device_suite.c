// The runner of the bundle. Each folder holds the PTX of its program, so it needs the NVIDIA driver and no LLVM.
//
//   device_suite check FOLDER...   holds each case's run on the GPU against the interpreter's, as `diff` does
//   device_suite time FOLDER...    times each case's kernel
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "checker/cases/case.h"
#include "checker/hardware/cuda_step.h"
#include "checker/hardware/hardware.h"

enum { LARGEST_FILE = 1 << 28, TIMED_RUNS = 20 };

typedef struct Kernel {
  const char *folder;
  TcArena arena;
  TcText text;
  TcText ptx;
  TcSource source;
  TcVersion *lowered;
  TcText report; // What follows the folder's name.
  TcVerdict verdict;
} Kernel;

static const char *path_of(Kernel *kernel, const char *name) {
  return tc_arena_format(&kernel->arena, "%s/%s", kernel->folder, name);
}

// The passes run again here only to give the entry the types that the PTX takes.
static bool load(Kernel *kernel, const char *entry, TcError *error) {
  const char *program = path_of(kernel, "program.mlir");
  if (!tc_read_file(program, LARGEST_FILE, &kernel->text, error) ||
      !tc_read_file(path_of(kernel, "program.ptx"), LARGEST_FILE, &kernel->ptx, error))
    return false;
  kernel->source = (TcSource){program, tc_span(tc_text_string(&kernel->text)), 1};
  kernel->lowered = tc_version_parse(kernel->source, error);
  if (!kernel->lowered) return false;
  kernel->lowered->entry = tc_lower((TcOp *)kernel->lowered->module, TC_TARGET_CUDA, entry, error);
  return kernel->lowered->entry != NULL;
}

static bool check(Kernel *kernel, TcError *error) {
  TcCase description;
  if (!tc_case_read(&kernel->arena, kernel->folder, &description, error) ||
      !load(kernel, description.inputs.entry, error))
    return false;
  TcDiffer *differ = tc_differ_create(&(TcDifferOptions){.inputs = description.inputs});
  bool ok = tc_differ_start(differ, kernel->source, error);
  if (ok) {
    tc_check_ptx(differ, kernel->lowered->entry, tc_text_string(&kernel->ptx));
    const TcReport *report = tc_differ_report(differ);
    const char *message = report->steps.items[0].message;
    kernel->verdict = tc_report_verdict(report);
    tc_text_format(&kernel->report, "%s%s%s", tc_verdict_name(kernel->verdict), message ? ": " : "",
                   message ? message : "");
  }
  tc_differ_destroy(differ);
  return ok;
}

static bool time_launch(Kernel *kernel, const TcLaunch *launch, TcError *error) {
  TcRunResult result = {0};
  double seconds = 0;
  bool ok = tc_run_ptx(tc_text_string(&kernel->ptx), launch, (TcCpuRunOptions){.repeat = TIMED_RUNS}, &result, &seconds,
                       error);
  kernel->verdict = tc_verdict_of_run(result.status);
  if (ok && result.status == TC_RUN_OK) tc_text_format(&kernel->report, "%.1f us", seconds * 1e6);
  if (ok && result.status != TC_RUN_OK) tc_text_format(&kernel->report, "undefined: %s", result.finding.message);
  tc_run_result_free(&result);
  return ok;
}

static bool time_kernel(Kernel *kernel, TcError *error) {
  TcCase description;
  TcInputs inputs = {0};
  bool ok = tc_case_read(&kernel->arena, kernel->folder, &description, error) &&
            load(kernel, description.inputs.entry, error) &&
            tc_make_inputs(kernel->lowered->entry, &description.inputs, &(TcRunOptions){0}, &inputs, error);
  if (ok && inputs.are_generated) ok = tc_error(error, "case.json must give the arguments");
  if (ok) {
    TcLaunch launch = tc_launch_on(kernel->lowered->entry, tc_input_set(&inputs, 0), 1);
    ok = time_launch(kernel, &launch, error);
  }
  tc_inputs_free(&inputs);
  return ok;
}

static TcVerdict run_folder(bool (*action)(Kernel *, TcError *), const char *folder) {
  Kernel kernel = {.folder = folder};
  TcError error = {0};
  if (!action(&kernel, &error)) {
    kernel.verdict = tc_verdict_of_error(&error);
    tc_text_format(&kernel.report, "%s: %s", tc_verdict_name(kernel.verdict),
                   tc_error_with_place(&kernel.arena, &error));
  }
  printf("%s: %s\n", folder, tc_text_string(&kernel.report));
  fflush(stdout);
  tc_version_destroy(kernel.lowered);
  tc_text_free(&kernel.report);
  tc_text_free(&kernel.ptx);
  tc_text_free(&kernel.text);
  tc_arena_free(&kernel.arena);
  return kernel.verdict;
}

int main(int count, char **words) {
  bool checks = count > 2 && strcmp(words[1], "check") == 0;
  if (!checks && (count <= 2 || strcmp(words[1], "time") != 0)) {
    fputs("usage: device_suite check|time FOLDER...\n", stderr);
    return tc_verdict_exit_code(TC_VERDICT_ERROR);
  }
  TcCudaDevice device;
  TcError error = {0};
  if (!tc_cuda_find_device(&device, &error)) {
    fprintf(stderr, "%s\n", error.message);
    return tc_verdict_exit_code(TC_VERDICT_UNCHECKED);
  }
  printf("%s, driver %s\n", device.name, device.driver);
  TcVerdict worst = TC_VERDICT_OK;
  int passed = 0;
  for (int i = 2; i < count; i++) {
    TcVerdict verdict = run_folder(checks ? check : time_kernel, words[i]);
    passed += tc_verdict_exit_code(verdict) == 0;
    if (tc_verdict_outranks(verdict, worst)) worst = verdict;
  }
  printf("%d of %d passed\n", passed, count - 2);
  return tc_verdict_exit_code(worst);
}
