// The runner of the bundle. Each folder holds the PTX of its program, so it needs the NVIDIA driver and no LLVM.
//
//   device_suite check FOLDER...   holds each case's run on the GPU against the interpreter's, as `diff` does
//   device_suite time FOLDER...    times each kernel on the arrays that its launch.json describes
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "checker/cases/case.h"
#include "checker/hardware/cuda_step.h"
#include "checker/hardware/hardware.h"
#include "checker/inputs/fill.h"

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

// A number, or an object with the shape of an array of floats.
static bool make_argument(const json_t *description, const TcType *type, TcArray *array, TcError *error) {
  const json_t *shape = json_object_get(description, "shape");
  *array = (TcArray){tc_scalar_type_of(type), .rank = (int)json_array_size(shape)};
  const TcFloatFormat *format = array->element.format;
  bool fits = array->rank <= TC_MAX_RANK && (json_is_number(description) ? !tc_type_is_buffer(type) : shape && format);
  for (int axis = 0; fits && axis < array->rank; axis++)
    array->shape[axis] = json_integer_value(json_array_get(shape, (size_t)axis));
  if (!fits || tc_shape_element_count(array->rank, array->shape) < 0 || !tc_array_allocate(array))
    return tc_error(error, "launch.json has an argument that cannot be made as %s", type->spelling);
  for (int64_t i = 0, count = tc_array_count(array); i < count; i++) {
    double real = shape ? tc_fill_float(TC_FLOATS_ORDINARY, format, 0, i) : json_number_value(description);
    tc_array_set(array, i, format ? tc_nearest_float_bits(format, real) : json_integer_value(description));
  }
  return true;
}

static bool time_launch(Kernel *kernel, const json_t *description, TcLaunch *launch, TcError *error) {
  TcTypeList types = tc_function_type(launch->entry)->inputs;
  const json_t *grid = json_object_get(description, "grid");
  for (size_t axis = 0; axis < 3; axis++)
    launch->grid[axis] = axis < json_array_size(grid) ? json_integer_value(json_array_get(grid, axis)) : 1;
  for (int i = 0; i < types.count; i++) {
    TC_PUSH(&kernel->arena, &launch->arguments, (TcArray){0});
    const json_t *argument = json_array_get(json_object_get(description, "args"), (size_t)i);
    if (!make_argument(argument, types.items[i], &launch->arguments.items[i], error)) return false;
  }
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
  json_t *description = tc_json_read(path_of(kernel, "launch.json"), error);
  bool ok = description && load(kernel, json_string_value(json_object_get(description, "entry")), error);
  TcLaunch launch = {.entry = ok ? kernel->lowered->entry : NULL};
  ok = ok && time_launch(kernel, description, &launch, error);
  for (int i = 0; i < launch.arguments.count; i++) tc_array_free(&launch.arguments.items[i]);
  json_decref(description);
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
