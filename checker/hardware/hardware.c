#include "checker/hardware/hardware.h"

#include <stdio.h>

#include "checker/cases/inputs.h"
#include "checker/hardware/mpi_job.h"
#include "compiler/pipeline.h"
#include "compiler/runtime/code_generation.h"
#include "compiler/runtime/mpi/mpiexec.h"
#include "ir/dialects/tile/threads.h"

static bool check_arity(const TcLaunch *launch, TcError *error) {
  return tc_function_type(launch->entry)->inputs.count * tc_rank_count(launch->ranks) == launch->arguments.count ||
         tc_op_unsupported(launch->entry, error, "has other arguments than the source, and cannot be run on hardware");
}

// Takes over the native result.
static void convert(TcCpuResult *native, TcRunResult *result, double *seconds) {
  *seconds = native->seconds;
  *result = (TcRunResult){.status = native->fault ? TC_RUN_UNDEFINED : TC_RUN_OK, .finding.kind = native->fault};
  snprintf(result->finding.message, sizeof result->finding.message, "%s", native->message);
  for (int i = 0; i < native->outputs.count; i++) {
    TcCpuOutput *output = &native->outputs.items[i];
    TC_PUSH(NULL, &result->outputs,
            (TcOutput){
                .is_result = output->is_result, .index = output->index, .rank = output->rank, .array = output->array});
    output->array.bytes = NULL;
  }
  tc_cpu_result_free(native);
}

bool tc_run_on_cpu(const TcCpuProgram *program, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                   double *seconds, TcError *error) {
  if (!check_arity(launch, error)) return false;
  if (launch->ranks > 0 && !tc_is_under_launcher()) return tc_run_mpi_job(launch, options, result, seconds, error);
  TcCpuResult native = {0};
  if (!tc_cpu_run(program, launch, &options, &native, error)) return false;
  convert(&native, result, seconds);
  return true;
}

bool tc_run_ptx(const char *ptx, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result, double *seconds,
                TcError *error) {
  TcCpuResult native = {0};
  bool is_ordered = false;
  if (!check_arity(launch, error) || !tc_cuda_run(ptx, launch, &options, &native, &is_ordered, error)) return false;
  convert(&native, result, seconds);
  if (is_ordered) result->unstable_branch = launch->entry;
  return true;
}

// An argument that was a tensor is no output, even if it has become a buffer.
static void keep_outputs_of(const TcType *signature, TcRunResult *result) {
  int kept = 0;
  for (int i = 0; i < result->outputs.count; i++) {
    TcOutput *output = &result->outputs.items[i];
    // Compiled code has signless integers, and pairs of floats for complex numbers.
    TcScalarType declared =
        output->is_result ? tc_scalar_type_of(signature->results.items[output->index]) : (TcScalarType){0};
    if (declared.is_unsigned || declared.is_complex) output->array.element = declared;
    if (output->is_result || tc_type_is_buffer(signature->inputs.items[output->index])) {
      result->outputs.items[kept++] = *output;
    } else {
      tc_array_free(&output->array);
    }
  }
  result->outputs.count = kept;
}

const char *tc_target_name(TcTarget target) {
  static const char *const names[] = {
      [TC_TARGET_INTERPRETER] = "interpreter", [TC_TARGET_CPU] = "cpu", [TC_TARGET_CUDA] = "cuda"};
  return names[target];
}

const char *tc_pipeline_for(TcTarget target, const TcOp *module) {
  if (target != TC_TARGET_CUDA) return "default";
  if (!module) return "cuda";
  TC_EACH_OP (op, tc_op_body(module, 0)) {
    if (tc_function_threads(op) > 0) return "dce";
  }
  return "cuda";
}

const TcOp *tc_lower(TcOp *module, TcTarget target, const char *name, TcError *error) {
  TcPipeline pipeline = {0};
  bool ok = tc_pipeline_parse(&pipeline, tc_pipeline_for(target, module), NULL, error) &&
            tc_pipeline_run(&pipeline, module, &(TcPipelineOptions){0}, error);
  tc_pipeline_free(&pipeline);
  return ok ? tc_find_entry(module, name, error) : NULL;
}

TcCpuProgram *tc_lower_for_cpu(TcOp *module, const char *name, int time_limit, const TcOp **entry, TcError *error) {
  *entry = tc_lower(module, TC_TARGET_CPU, name, error);
  return *entry ? tc_cpu_compile(*entry, time_limit, error) : NULL;
}

bool tc_compile_and_run_on_cpu(TcOp *module, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                               double *seconds, TcError *error) {
  const TcType *signature = tc_function_type(launch->entry);
  TcLaunch lowered = *launch;
  // A rank may be given a program that is lowered already, and must then run it as it stands.
  TcCpuProgram *program = launch->ranks > 0 ? tc_cpu_compile(launch->entry, options.time_limit, &(TcError){0}) : NULL;
  const char *name = tc_op_string(launch->entry, "sym_name");
  if (!program) program = tc_lower_for_cpu(module, name, options.time_limit, &lowered.entry, error);
  if (!program) return false;
  bool ok = tc_run_on_cpu(program, &lowered, options, result, seconds, error);
  tc_cpu_program_free(program);
  keep_outputs_of(signature, result);
  return ok;
}

bool tc_compile_and_run_on_cuda(TcOp *module, const TcLaunch *launch, TcCpuRunOptions options, TcRunResult *result,
                                double *seconds, TcError *error) {
  TcCudaDevice device;
  if (!tc_cuda_find_device(&device, error)) return false;
  const TcType *signature = tc_function_type(launch->entry);
  TcLaunch lowered = *launch;
  lowered.entry = tc_lower(module, TC_TARGET_CUDA, tc_op_string(launch->entry, "sym_name"), error);
  TcText ptx = {0};
  bool ok = lowered.entry && tc_generate_ptx(lowered.entry, device.architecture, options.time_limit, &ptx, error) &&
            tc_run_ptx(tc_text_string(&ptx), &lowered, options, result, seconds, error);
  tc_text_free(&ptx);
  keep_outputs_of(signature, result);
  return ok;
}
