#include "compiler/pipeline.h"
#include "conformance/harness/case.h"
#include "conformance/harness/hardware.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--passes",
     .value = "LIST",
     .help = "passes to run, with commas between; `default` is the whole compiler"},
    {.name = "--emit",
     .value = "mlir|llvm",
     .help = "what to print; for LLVM IR, --passes defaults to the whole compiler"},
    {.name = "--generic", .help = "print every op in generic form"},
    {.name = "--locations", .help = "print where each op came from"},
    {.name = "--print-ir-after-all", .help = "write a dump log to standard error"},
    {.name = "--timing", .help = "write the time of each pass to standard error"},
    {.name = "--remarks", .help = "write the passes' remarks to standard error"},
    {0},
};

static bool transform(const TcCall *call, const char *passes, TcOp *module, TcError *error) {
  TcText dumps = {0};
  TcText timing = {0};
  TcText remarks = {0};
  TcPipelineOptions options = {
      .ir_after_all = tc_has_flag(call, "--print-ir-after-all") ? &dumps : NULL,
      .timing = tc_has_flag(call, "--timing") ? &timing : NULL,
      .remarks = tc_has_flag(call, "--remarks") ? &remarks : NULL,
  };
  TcPipeline pipeline = {0};
  bool ok = tc_pipeline_parse(&pipeline, passes, call->extra_passes, error) &&
            tc_pipeline_run(&pipeline, module, &options, error);
  tc_pipeline_free(&pipeline);
  tc_flush_text(&dumps, stderr);
  tc_flush_text(&remarks, stderr);
  tc_flush_text(&timing, stderr);
  return ok;
}

static bool read_emit_flag(const TcCall *call, bool *emits_llvm, TcError *error) {
  const char *form = tc_flag_text(call, "--emit");
  *emits_llvm = form && strcmp(form, "llvm") == 0;
  if (!form || *emits_llvm || strcmp(form, "mlir") == 0) return true;
  if (strcmp(form, "ptx") == 0) return tc_error_unsupported(error, TC_NO_CUDA);
  return tc_error(error, "--emit takes mlir or llvm, not '%s'", form);
}

static bool transform_and_print(const TcCall *call, TcOp *module, TcError *error) {
  bool emits_llvm = false;
  if (!read_emit_flag(call, &emits_llvm, error)) return false;
  const char *passes = tc_flag_text(call, "--passes");
  if ((passes || emits_llvm) && !transform(call, passes ? passes : "default", module, error)) return false;

  TcText text = {0};
  TcPrintOptions options = {.generic = tc_has_flag(call, "--generic"), .locations = tc_has_flag(call, "--locations")};
  if (!emits_llvm) tc_print(&text, module, options);
  bool ok = !emits_llvm || tc_cpu_emit_llvm(module, &text, error);
  if (ok) tc_flush_text(&text, stdout);
  tc_text_free(&text);
  return ok;
}

static bool opt(TcCall *call, TcError *error) {
  TcContext *context = tc_context_create();
  TcOp *module = tc_load_module(context, tc_program_path(&call->arena, call->operands.items[0]), error);
  bool ok = module && transform_and_print(call, module, error);
  tc_context_destroy(context);
  return ok;
}

const TcCommand tc_command_opt = {
    .name = "opt",
    .summary = "Parse, verify, transform and print a program.",
    .usage = "PROGRAM [--passes LIST] [--emit mlir|llvm]",
    .examples = "kernel.mlir --generic\nkernel.mlir --passes default --print-ir-after-all 2> passes.log",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {flags, tc_plugin_flags},
    .run = opt,
};
