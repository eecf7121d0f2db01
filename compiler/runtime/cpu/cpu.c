#include "compiler/runtime/cpu/cpu.h"

#include <stdlib.h>

#include "compiler/runtime/code_generation.h"
#include "compiler/runtime/cpu/child.h"
#include "compiler/runtime/llvm_library.h"
#include "compiler/runtime/words.h"

struct TcCpuProgram {
  const TcLlvmLibrary *library;
  TcNativeCode code;
};

bool tc_cpu_emit_llvm(const TcOp *module, TcText *out, TcError *error) {
  const TcLlvmLibrary *library = tc_load_llvm_library(error);
  return library && library->print(module, out, error);
}

TcCpuProgram *tc_cpu_compile(const TcOp *entry, int time_limit, TcError *error) {
  TcCpuProgram program = {.library = tc_load_llvm_library(error)};
  TcText object = {0};
  bool ok = program.library && tc_generate_object(entry, time_limit, &program.code, &object, error) &&
            program.library->load((TcSpan){object.bytes, object.length}, &program.code, error);
  tc_text_free(&object);
  if (!ok) return NULL;
  TcCpuProgram *copy = tc_allocate(sizeof program);
  *copy = program;
  return copy;
}

void tc_cpu_program_free(TcCpuProgram *program) {
  if (program) program->library->release(&program->code);
  free(program);
}

bool tc_cpu_run(const TcCpuProgram *program, const TcLaunch *launch, const TcCpuRunOptions *options,
                TcCpuResult *result, TcError *error) {
  *result = (TcCpuResult){0};
  TcCpuJob job = {&program->code, launch, options->repeat > 0 ? options->repeat : 1};
  int time_limit = options->time_limit > 0 ? options->time_limit : TC_DEFAULT_CPU_TIME_LIMIT;
  TcChildJob child = {"the compiled program", tc_serve_cpu_job, &job, time_limit};
  return tc_check_dense_arguments(launch, error) && tc_run_in_child(&child, result, error);
}
