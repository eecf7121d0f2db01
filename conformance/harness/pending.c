// Stands in for the CPU target until //compiler/targets:cpu exists.
#include "conformance/harness/pending_cpu.h"

TcCpuProgram *tc_cpu_compile(const TcOp *entry, TcError *error) {
  tc_op_unsupported(entry, error, "cannot be compiled: there is no CPU target yet");
  return NULL;
}
void tc_cpu_program_free(TcCpuProgram *program) {
  (void)program;
}
bool tc_cpu_run(const TcCpuProgram *program, const TcLaunch *launch, const TcCpuRunOptions *options,
                TcCpuResult *result, TcError *error) {
  (void)program, (void)launch, (void)options, (void)result;
  return tc_error_unsupported(error, "there is no CPU target yet");
}
void tc_cpu_result_free(TcCpuResult *result) {
  (void)result;
}
