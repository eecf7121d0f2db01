#include "compiler/targets/cpu.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/targets/child.h"
#include "ir/dialects/support/slices.h"
#include "ir/support/file.h"

#define LIBRARY_NAME "libtilecheck_llvm.so"

struct TcCpuProgram {
  const TcLlvmLibrary *library;
  TcNativeCode code;
};

// Beside the program, or where Bazel puts it: in the same tree of outputs, or in the program's runfiles.
static const char *find_library(TcArena *arena) {
  char program[PATH_MAX] = {0};
  if (readlink("/proc/self/exe", program, sizeof program - 1) <= 0) return NULL;
  int folder = (int)(strrchr(program, '/') - program);
  const char *runfiles = getenv("RUNFILES_DIR");
  const char *const places[] = {
      tc_arena_format(arena, "%.*s/" LIBRARY_NAME, folder, program),
      tc_arena_format(arena, "%s.runfiles/tilecheck/compiler/targets/" LIBRARY_NAME, program),
      tc_arena_format(arena, "%.*s/../compiler/targets/" LIBRARY_NAME, folder, program),
      runfiles ? tc_arena_format(arena, "%s/tilecheck/compiler/targets/" LIBRARY_NAME, runfiles) : "",
  };
  for (int i = 0; i < TC_COUNT(places); i++) {
    if (tc_path_exists(places[i])) return places[i];
  }
  return NULL;
}

// The library stays loaded, since LLVM cannot be unloaded safely. NULL on failure.
static const TcLlvmLibrary *load_library(TcError *error) {
  TcArena arena = {0};
  const char *path = find_library(&arena);
  bool is_found = path != NULL;
  void *handle = path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
  tc_arena_free(&arena);
  const TcLlvmLibrary *library = handle ? dlsym(handle, "tc_llvm_library") : NULL;
  if (library && library->version == TC_LLVM_LIBRARY_VERSION) return library;
  if (is_found && !handle)
    tc_error_unsupported(error, "the CPU target needs LLVM 21 installed: %s", dlerror());
  else
    tc_error_unsupported(error, "the CPU target needs this release's " LIBRARY_NAME " beside the program");
  return NULL;
}

bool tc_cpu_emit_llvm(const TcOp *module, TcText *out, TcError *error) {
  const TcLlvmLibrary *library = load_library(error);
  return library && library->print(module, out, error);
}

TcCpuProgram *tc_cpu_compile(const TcOp *entry, TcError *error) {
  TcCpuProgram program = {.library = load_library(error)};
  if (!program.library || !program.library->compile(entry, &program.code, error)) return NULL;
  TcCpuProgram *copy = tc_allocate(sizeof program);
  *copy = program;
  return copy;
}

void tc_cpu_program_free(TcCpuProgram *program) {
  if (program) program->library->release(&program->code);
  free(program);
}

static bool is_dense_view(const TcType *type, const TcArray *array) {
  int64_t dense[TC_MEMREF_SIZES + 2 * TC_MAX_RANK];
  int64_t strides[TC_MAX_RANK];
  int64_t offset = 0;
  tc_describe_dense(array, NULL, dense);
  bool fits =
      array->rank == type->rank && tc_memref_strides(type, strides, &offset) && (offset == 0 || offset == TC_DYNAMIC);
  for (int i = 0; fits && i < type->rank; i++)
    fits = strides[i] == TC_DYNAMIC || strides[i] == dense[TC_MEMREF_SIZES + type->rank + i];
  return fits;
}

static bool check_arguments(const TcLaunch *launch, TcError *error) {
  TcTypeList types = tc_function_type(launch->entry)->inputs;
  for (int i = 0; i < types.count; i++) {
    if (types.items[i]->kind == TC_TYPE_MEMREF && !is_dense_view(types.items[i], &launch->arguments.items[i]))
      return tc_op_unsupported(launch->entry, error, "cannot take a dense array as %s on the CPU",
                               types.items[i]->spelling);
  }
  return true;
}

// Signals end the child quietly, whatever handlers the program has set, and so does the end of the program.
static void prepare_child(int time_limit) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
  for (int i = 0; i < TC_COUNT(signals); i++) signal(signals[i], SIG_DFL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm((unsigned)time_limit);
}

static bool receive_bytes(int pipe, void *bytes, size_t size) {
  for (size_t received = 0; received < size;) {
    ssize_t count = read(pipe, (char *)bytes + received, size - received);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) received += (size_t)count;
  }
  return true;
}

// Takes outputs until another message comes. False if the child ends first.
static bool receive_outputs(int pipe, TcCpuResult *result, TcChildMessage *last) {
  while (receive_bytes(pipe, last, sizeof *last)) {
    if (last->kind != TC_CHILD_OUTPUT) return true;
    TcCpuOutput output = last->output;
    if (!tc_array_allocate(&output.array)) {
      *last = (TcChildMessage){TC_CHILD_FAILED, .failure = TC_GRID_LIMIT, .text = "there is no memory for the outputs"};
      return true;
    }
    TC_PUSH(NULL, &result->outputs, output);
    if (!receive_bytes(pipe, output.array.bytes, tc_array_size(&output.array))) return false;
  }
  return false;
}

static bool explain_early_end(int status, int time_limit, TcCpuResult *result, TcError *error) {
  int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (number == SIGALRM) return tc_error_unsupported(error, "the compiled program ran for over %d seconds", time_limit);
  if (number == 0 || number == SIGKILL)
    return tc_error_unsupported(error, "the compiled program was stopped from outside");
  result->fault = "crash";
  snprintf(result->message, sizeof result->message, "the compiled program crashed (%s); the interpreter may say why",
           strsignal(number));
  return true;
}

bool tc_cpu_run(const TcCpuProgram *program, const TcLaunch *launch, const TcCpuRunOptions *options,
                TcCpuResult *result, TcError *error) {
  *result = (TcCpuResult){0};
  if (!check_arguments(launch, error)) return false;
  int time_limit = options->time_limit > 0 ? options->time_limit : TC_DEFAULT_CPU_TIME_LIMIT;
  int ends[2];
  if (pipe(ends) != 0) return tc_error_unsupported(error, "cannot make a pipe: %s", strerror(errno));
  pid_t child = fork();
  if (child == 0) {
    close(ends[0]);
    prepare_child(time_limit);
    tc_serve_launch(&program->code, launch, options->repeat > 0 ? options->repeat : 1, ends[1]);
  }
  close(ends[1]);
  TcChildMessage last;
  bool has_reported = child > 0 && receive_outputs(ends[0], result, &last);
  close(ends[0]);
  if (child < 0) return tc_error_unsupported(error, "cannot start a process for the compiled program");
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;

  if (has_reported && last.kind == TC_CHILD_FINISHED) {
    result->seconds = last.seconds;
    return true;
  }
  tc_cpu_result_free(result);
  if (!has_reported) return explain_early_end(status, time_limit, result, error);
  if (last.failure == TC_GRID_LIMIT) return tc_error_unsupported(error, "%s", last.text);
  result->fault = "assert";
  snprintf(result->message, sizeof result->message, "%s", last.text);
  return true;
}

void tc_cpu_result_free(TcCpuResult *result) {
  for (int i = 0; i < result->outputs.count; i++) tc_array_free(&result->outputs.items[i].array);
  free(result->outputs.items);
  *result = (TcCpuResult){0};
}
