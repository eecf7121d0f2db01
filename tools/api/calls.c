// The library's run, diff and opt.
#include "checker/single_run.h"
#include "compiler/pipeline.h"
#include "ir/print.h"
#include "tools/api/job.h"
#include "tools/api/result.h"
#include "tools/flags/diffing.h"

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

static TcResult *end_diff(TcDiff *diff, bool ok) {
  TcResult *result = NULL;
  if (ok) {
    TcText text = {0};
    tc_report_print(&text, tc_diff_report(diff));
    result = tc_new_result(tc_report_verdict(tc_diff_report(diff)), tc_diff_json(diff), &text);
  }
  tc_diff_free(diff);
  return result;
}

static bool refuse_target(const TcSettings *settings, TcError *error) {
  return settings->target == TC_TARGET_INTERPRETER || tc_error(error, "--on is for a run, or a diff of our passes");
}

static TcResult *diff_programs(const TcSettings *settings, TcSource before, const char *text, TcError *error) {
  TcSource after = {.file = "<after>", .text = tc_span(text)};
  TcDiff diff;
  bool ok = tc_diff_begin(&diff, &settings->call, &settings->flags, error) && refuse_target(settings, error) &&
            tc_diff_programs(&diff, before, after, true, error);
  return end_diff(&diff, ok);
}

static TcResult *diff_passes(const TcSettings *settings, TcSource program, const char *passes, TcError *error) {
  TcOwnPasses own = {.passes = passes, .extra_passes = settings->call.extra_passes, .target = settings->target};
  TcDiff diff;
  bool ok =
      tc_diff_begin(&diff, &settings->call, &settings->flags, error) && tc_diff_passes(&diff, program, &own, error);
  return end_diff(&diff, ok);
}

static TcResult *diff_log(const TcSettings *settings, TcSource program, const char *path, TcError *error) {
  TcDiff diff;
  bool ok = tc_diff_begin(&diff, &settings->call, &settings->flags, error) && refuse_target(settings, error) &&
            tc_diff_log(&diff, &(TcLogOptions){.path = path, .source = program}, error);
  return end_diff(&diff, ok);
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
