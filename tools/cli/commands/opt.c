#include "checker/cases/case.h"
#include "checker/hardware/hardware.h"
#include "checker/report/report.h"
#include "compiler/pipeline.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--passes",
     .value = "LIST",
     .help = "passes to run, with commas between; `default` is the whole compiler"},
    {.name = "--emit",
     .value = "mlir|llvm|ptx",
     .help = "what to print; for LLVM IR and PTX, --passes defaults to the whole compiler"},
    {.name = "--arch", .value = "sm_80|sm_90", .help = "the GPU that PTX is for; default: sm_80"},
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

// MLIR is what the interpreter takes.
static bool read_emit_flag(const TcCall *call, TcTarget *target, TcError *error) {
  static const char *const forms[] = {
      [TC_TARGET_INTERPRETER] = "mlir", [TC_TARGET_CPU] = "llvm", [TC_TARGET_CUDA] = "ptx"};
  const char *form = tc_flag_text(call, "--emit");
  for (*target = 0; *target < TC_COUNT(forms); (*target)++) {
    if (!form || strcmp(form, forms[*target]) == 0) return true;
  }
  return tc_error(error, "--emit takes mlir, llvm or ptx, not '%s'", form);
}

static bool read_arch_flag(const TcCall *call, TcTarget target, int *architecture, TcError *error) {
  const char *name = tc_flag_text(call, "--arch");
  if (name && target != TC_TARGET_CUDA) return tc_error(error, "--arch needs --emit ptx");
  *architecture = name && strcmp(name, "sm_90") == 0 ? TC_SM_90 : TC_SM_80;
  return !name || *architecture == TC_SM_90 || strcmp(name, "sm_80") == 0 ||
         tc_error(error, "--arch takes sm_80 or sm_90, not '%s'", name);
}

static bool transform_and_print(const TcCall *call, TcOp *module, TcError *error) {
  TcTarget target = TC_TARGET_INTERPRETER;
  int architecture = 0;
  if (!read_emit_flag(call, &target, error) || !read_arch_flag(call, target, &architecture, error)) return false;
  const char *passes = tc_flag_text(call, "--passes");
  if (!passes && target != TC_TARGET_INTERPRETER) passes = tc_pipeline_for(target, module);
  if (passes && !transform(call, passes, module, error)) return false;

  TcText text = {0};
  TcPrintOptions options = {.generic = tc_has_flag(call, "--generic"), .locations = tc_has_flag(call, "--locations")};
  bool ok = true;
  if (target == TC_TARGET_INTERPRETER) tc_print(&text, module, options);
  if (target == TC_TARGET_CPU) ok = tc_cpu_emit_llvm(module, &text, error);
  if (target == TC_TARGET_CUDA) ok = tc_cuda_emit_ptx(module, architecture, &text, error);
  if (ok) tc_flush_text(&text, stdout);
  tc_text_free(&text);
  return ok;
}

static void warn_of_unread_text(TcArena *arena, const TcOp *module) {
  TcOpList ops = tc_op_collect(arena, module);
  TcText warnings = {0};
  for (int i = 0; i < ops.count; i++) {
    const TcError *reason = ops.items[i]->unread_reason;
    if (!reason) continue;
    const char *warning =
        tc_arena_format(arena, "%s:%d:%d: warning: %s, so the op at line %d is passed through as text\n", reason->file,
                        reason->line, reason->column, reason->message, ops.items[i]->origin.line);
    tc_print_safely(&warnings, tc_span(warning));
  }
  tc_flush_text(&warnings, stderr);
}

static bool opt(TcCall *call, TcError *error) {
  TcContext *context = tc_context_create();
  TcOp *module = tc_load_module(context, tc_program_path(&call->arena, call->operands.items[0]), error);
  if (module) warn_of_unread_text(&call->arena, module);
  bool ok = module && transform_and_print(call, module, error);
  tc_context_destroy(context);
  return ok;
}

const TcCommand tc_command_opt = {
    .name = "opt",
    .summary = "Parse, verify, transform and print a program.",
    .usage = "PROGRAM [--passes LIST] [--emit mlir|llvm|ptx]",
    .examples = "kernel.mlir --generic\nkernel.mlir --passes default --print-ir-after-all 2> passes.log\n"
                "kernel.mlir --emit ptx --arch sm_90",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {flags, tc_plugin_flags},
    .run = opt,
};
