#include "checker/own_passes.h"

#include "checker/hardware/cuda_step.h"
#include "compiler/pipeline.h"
#include "compiler/runtime/mpi/mpiexec.h"
#include "ir/print.h"

typedef struct Feeder {
  TcDiffer *differ;
  int pass_count;
  TcText text; // Of the module, as it was last fed.
} Feeder;

static TcText print_module(const TcOp *module) {
  TcText text = {0};
  tc_print(&text, module, (TcPrintOptions){.locations = true});
  return text;
}

// Passes change the module in place, so the differ gets text. That also holds the printer and the parser to account.
static bool feed(void *state, const TcPassEvent *event) {
  Feeder *feeder = state;
  TcStepName name = {event->pass->name, ++feeder->pass_count};
  TcText text = print_module(event->module);
  TcText file = {0};
  tc_text_format(&file, "<after %s>", name.pass);
  TcError error = {0};
  if (strcmp(text.bytes, feeder->text.bytes) == 0) {
    tc_differ_unchanged(feeder->differ, name);
  } else if (!tc_differ_check(feeder->differ, name, (TcSource){file.bytes, {text.bytes, text.length}, 1}, &error)) {
    tc_differ_pass_over_error(feeder->differ, name, &error);
  }
  tc_text_free(&file);
  tc_text_free(&feeder->text);
  feeder->text = text;
  return true;
}

typedef struct Compiled {
  const TcOp *entry;
  TcCpuProgram *program;
} Compiled;

static bool run_compiled(void *state, const TcLaunch *launch, TcRunResult *result, TcError *error) {
  const Compiled *compiled = state;
  if (launch->ranks > 0 && tc_is_under_launcher())
    return tc_error_unsupported(error, "diff starts the ranks itself, so it cannot run under an MPI launcher");
  TcLaunch lowered = *launch;
  lowered.entry = compiled->entry;
  double seconds = 0;
  return tc_run_on_cpu(compiled->program, &lowered, (TcCpuRunOptions){0}, result, &seconds, error);
}

// If the passes have not lowered the module, the rest of the compiler counts as part of this step.
static void check_on_cpu(TcDiffer *differ, TcOp *module) {
  TcError error = {0};
  const char *name = tc_op_string(tc_differ_last_checked(differ)->entry, "sym_name");
  Compiled compiled = {.entry = tc_find_entry(module, name, &error)};
  if (compiled.entry) compiled.program = tc_cpu_compile(compiled.entry, 0, &error);
  if (!compiled.program) compiled.program = tc_lower_for_cpu(module, name, 0, &compiled.entry, &error);
  if (!compiled.program) {
    tc_differ_pass_over_error(differ, (TcStepName){.pass = "cpu"}, &error);
    return;
  }
  tc_differ_check_hardware(differ, "cpu", run_compiled, &compiled);
  tc_cpu_program_free(compiled.program);
}

static bool run_passes(TcDiffer *differ, const TcPipeline *pipeline, TcOp *module, TcTarget target, TcError *error) {
  Feeder feeder = {.differ = differ, .text = print_module(module)};
  const TcPass *failed = NULL;
  TcPipelineOptions options = {.after_pass = feed, .state = &feeder, .failed_pass = &failed};
  bool has_ended = tc_pipeline_run(pipeline, module, &options, error);
  tc_text_free(&feeder.text);
  if (!has_ended && !failed) return false;
  if (!has_ended) tc_differ_pass_over_error(differ, (TcStepName){failed->name, feeder.pass_count + 1}, error);
  if (target == TC_TARGET_INTERPRETER) return true;
  if (has_ended) {
    (target == TC_TARGET_CUDA ? tc_check_on_cuda : check_on_cpu)(differ, module);
  } else {
    TcStepName name = {.pass = tc_target_name(target)};
    tc_differ_pass_over(differ, name, TC_VERDICT_UNCHECKED, "the program was not compiled");
  }
  return true;
}

bool tc_diff_own_passes(TcDiffer *differ, TcSource source, const TcOwnPasses *options, TcError *error) {
  TcPipeline pipeline = {0};
  TcContext *context = tc_context_create();
  TcOp *module = tc_parse(context, source, error);
  const char *passes = options->passes ? options->passes : tc_pipeline_for(options->target, module);
  bool ok = module && tc_pipeline_parse(&pipeline, passes, options->extra_passes, error) &&
            tc_differ_start(differ, source, error);
  pipeline.verify_each = true;
  ok = ok && run_passes(differ, &pipeline, module, options->target, error);
  tc_context_destroy(context);
  tc_pipeline_free(&pipeline);
  return ok;
}
