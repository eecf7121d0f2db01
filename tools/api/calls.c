// The library's run, diff and opt.
#include "compiler/pipeline.h"
#include "conformance/explain/explain.h"
#include "conformance/harness/own_passes.h"
#include "conformance/harness/single_run.h"
#include "conformance/lit/functions.h"
#include "conformance/logs/check.h"
#include "ir/print.h"
#include "tools/api/job.h"
#include "tools/api/result.h"

// `other` is the call's second text: a program, passes or a path. NULL on an error.
typedef TcResult *Action(const TcSettings *settings, TcSource program, const char *other, TcError *error);

static TcResult *perform(const TcJob *job, Action *action, const char *program, const char *other) {
  TcSettings settings;
  TcError error;
  TcSource source = {.file = program ? "<program>" : NULL, .text = tc_span(program ? program : "")};
  TcResult *result = tc_read_settings(job, &settings, &error) ? action(&settings, source, other, &error) : NULL;
  tc_arena_free(&settings.call.arena);
  return result ? result : tc_new_error_result(&error);
}

static const char *or_empty(const char *text) {
  return text ? text : "";
}

static TcResult *run(const TcSettings *settings, TcSource program, const char *unused, TcError *error) {
  (void)unused;
  const TcLaunchFlags *flags = &settings->flags;
  TcSingleRun run = {
      .target = settings->target, .options = flags->run, .threads = flags->threads, .schedules = flags->schedules};
  TcRunner runner;
  TcResult *result = NULL;
  if (tc_runner_parse(&runner, program, &flags->inputs, &flags->run, error) && tc_single_run(&run, &runner, error)) {
    TcText *text = &run.printed;
    tc_single_run_print(text, &run);
    result = tc_new_result(tc_verdict_of_run(run.result.status), tc_single_run_json(&run), text);
    tc_take_outputs(result, &run.result, run.ranks);
  }
  tc_single_run_free(&run);
  tc_runner_free(&runner);
  return result;
}

static TcResult *opt(const TcSettings *settings, TcSource program, const char *passes, TcError *error) {
  TcVersion *version = tc_version_parse(program, error);
  TcPipeline pipeline = {0};
  TcResult *result = NULL;
  if (version && tc_pipeline_parse(&pipeline, passes, settings->call.extra_passes, error) &&
      tc_pipeline_run(&pipeline, (TcOp *)version->module, &(TcPipelineOptions){0}, error)) {
    TcText text = {0};
    tc_print(&text, version->module, (TcPrintOptions){0});
    result = tc_new_result(TC_VERDICT_OK, json_pack("{s:s}", "verdict", tc_verdict_name(TC_VERDICT_OK)), &text);
  }
  tc_pipeline_free(&pipeline);
  tc_version_destroy(version);
  return result;
}

// As in the diff command, the steps are in a differ, or else gathered from several.
typedef struct Diff {
  TcExplainer explainer;
  TcDifferOptions options;
  TcDiffer *differ;
  TcReport gathered;
} Diff;

static void explain(void *explainer, const TcFailure *failure, TcReport *report) {
  tc_explain_failure(explainer, failure, report);
}

static void begin_diff(Diff *diff, const TcSettings *settings) {
  *diff = (Diff){
      .explainer.save_folder = tc_flag_text(&settings->call, "--save"),
      .options = tc_differ_options(&settings->flags),
  };
  diff->options.tolerance = settings->tolerance;
  diff->options.on_failure = explain;
  diff->options.state = &diff->explainer;
}

static TcResult *end_diff(Diff *diff, bool ok) {
  const TcReport *report = diff->differ ? tc_differ_report(diff->differ) : &diff->gathered;
  TcText text = {0};
  if (ok) tc_report_print(&text, report);
  TcResult *result = ok ? tc_new_result(tc_report_verdict(report), tc_report_json(report), &text) : NULL;
  tc_differ_destroy(diff->differ);
  tc_arena_free(&diff->gathered.arena);
  tc_explainer_free(&diff->explainer);
  return result;
}

static bool refuse_target(const TcSettings *settings, TcError *error) {
  return settings->target == TC_TARGET_INTERPRETER || tc_error(error, "--on is for a run, or a diff of our passes");
}

static TcResult *diff_programs(const TcSettings *settings, TcSource before, const char *text, TcError *error) {
  TcSource after = {.file = "<after>", .text = tc_span(text)};
  if (!refuse_target(settings, error) || !tc_require_output(after, error)) return NULL;
  Diff diff;
  begin_diff(&diff, settings);
  if (tc_has_several_functions(before, &diff.options.inputs)) {
    return end_diff(&diff, tc_diff_functions(before, after, &diff.options, &diff.gathered, error));
  }
  diff.differ = tc_differ_create(&diff.options);
  return end_diff(&diff, tc_differ_start(diff.differ, before, error) &&
                             tc_differ_check(diff.differ, (TcStepName){after.file, 1}, after, error));
}

static TcResult *diff_passes(const TcSettings *settings, TcSource program, const char *passes, TcError *error) {
  TcOwnPasses own = {.passes = passes, .extra_passes = settings->call.extra_passes, .target = settings->target};
  Diff diff;
  begin_diff(&diff, settings);
  diff.explainer.found_with = (TcFoundWith){.passes = passes, .target = tc_flag_text(&settings->call, "--on")};
  diff.differ = tc_differ_create(&diff.options);
  return end_diff(&diff, tc_diff_own_passes(diff.differ, program, &own, error));
}

static TcResult *diff_log(const TcSettings *settings, TcSource program, const char *path, TcError *error) {
  if (!refuse_target(settings, error)) return NULL;
  TcLogOptions log = {.path = path, .source = program};
  Diff diff;
  begin_diff(&diff, settings);
  return end_diff(&diff, tc_check_log(&log, &diff.options, &diff.gathered, error));
}

TcResult *tc_job_run(const TcJob *job, const char *program) {
  return perform(job, run, or_empty(program), NULL);
}

TcResult *tc_job_opt(const TcJob *job, const char *program, const char *passes) {
  return perform(job, opt, or_empty(program), or_empty(passes));
}

TcResult *tc_job_diff(const TcJob *job, const char *before, const char *after) {
  return perform(job, diff_programs, or_empty(before), or_empty(after));
}

TcResult *tc_job_diff_passes(const TcJob *job, const char *program, const char *passes) {
  return perform(job, diff_passes, or_empty(program), passes);
}

TcResult *tc_job_diff_log(const TcJob *job, const char *program, const char *log_path) {
  return perform(job, diff_log, program, or_empty(log_path));
}
