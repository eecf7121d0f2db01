#include "checker/order/order.h"
#include "checker/cases/find_cases.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--passes", .value = "LIST", .help = "the pipeline; default: all"},
    {.name = "--cases",
     .value = "DIR",
     .help = "a case or a folder of cases; default: conformance/suites",
     .repeats = true},
    {.name = "--ranks", .value = "N", .help = "run each case on N ranks, whatever it says"},
    {0},
};

static bool list_folders(TcCall *call, TcStringList *folders, TcError *error) {
  TcStringList roots = tc_flag_texts(call, "--cases");
  if (roots.count == 0) TC_PUSH(&call->arena, &roots, "conformance/suites");
  return tc_find_case_folders(&call->arena, roots, folders, error);
}

static void print_objection(TcText *out, const TcPipeline *pipeline, const TcObjection *objection) {
  const TcStage *stages = pipeline->stages.items;
  tc_text_format(out, "%s (pass %d) cannot move before %s (pass %d)\n", stages[objection->move.from].pass->name,
                 objection->move.from + 1, stages[objection->move.to].pass->name, objection->move.to + 1);
  tc_text_format(out, "  smallest case: %s\n  why: %s\n", objection->folder, objection->reason.message);
  if (objection->declared.kind == TC_ERROR_NONE)
    tc_text_add(out, "  undeclared: no pass declares this dependency\n");
  else
    tc_text_format(out, "  declared: %s\n", objection->declared.message);
}

static void print_report(const TcPipeline *pipeline, const TcOrderReport *report) {
  TcText out = {0};
  for (int i = 0; i < report->objections.count; i++) print_objection(&out, pipeline, &report->objections.items[i]);
  if (report->objections.count == 0) tc_text_add(&out, "no objection\n");
  tc_text_format(&out, "cases tried: %d", report->tried);
  if (report->passed_over > 0)
    tc_text_format(&out, "; passed over, as they fail without the move too: %d", report->passed_over);
  tc_text_add_char(&out, '\n');
  tc_flush_text(&out, stdout);
}

static bool study_order(TcCall *call, const TcPipeline *pipeline, TcError *error) {
  int64_t ranks = 0;
  if (!tc_flag_int(call, "--ranks", 1, TC_MOST_RANKS, &ranks, error)) return false;
  TcOrderStudy study = {.arena = &call->arena, .pipeline = pipeline, .ranks = (int)ranks};
  TcOrderReport report = {0};
  TcMove move;
  bool audits = call->operands.count == 0;
  if (!audits && !tc_order_find_move(pipeline, call->operands.items[0], call->operands.items[1], &move, error))
    return false;
  if (!list_folders(call, &study.folders, error)) return false;
  if (!(audits ? tc_order_audit(&study, &report, error) : tc_order_try(&study, move, &report, error))) return false;
  print_report(pipeline, &report);
  if (report.objections.count > 0) call->verdict = TC_VERDICT_DIFFERS;
  return true;
}

static bool order(TcCall *call, TcError *error) {
  if (call->operands.count == 1)
    return tc_error(error, "order takes two passes, or none; see `tilecheck order --help`");
  const char *passes = tc_flag_text(call, "--passes");
  TcPipeline pipeline;
  bool ok = tc_pipeline_parse(&pipeline, passes ? passes : "default", call->extra_passes, error) &&
            study_order(call, &pipeline, error);
  tc_pipeline_free(&pipeline);
  return ok;
}

const TcCommand tc_command_order = {
    .name = "order",
    .summary = "Try whether one pass can move before another; with no passes, look for undeclared dependencies.",
    .usage = "PASS OTHER [--passes LIST] [--cases DIR]...\n[--passes LIST] [--cases DIR]...",
    .examples = "lower-composites tile-linalg\n--cases conformance/suites/triton",
    .most_operands = 2,
    .flags = {flags, tc_plugin_flags},
    .run = order,
};
