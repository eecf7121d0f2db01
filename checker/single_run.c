#include "checker/single_run.h"

#include <math.h>

#include "base/clock.h"
#include "checker/cases/outputs.h"
#include "checker/cases/values.h"
#include "checker/compare/hazards.h"
#include "checker/compare/schedules.h"
#include "checker/report/verdict.h"

static void interpret(TcSingleRun *run, const TcLaunch *launch, int repeat) {
  TcRunOptions options = run->options;
  options.warns = true;
  run->seconds = INFINITY;
  for (int i = 0; i < repeat && run->result.status == TC_RUN_OK; i++) {
    tc_run_result_free(&run->result);
    options.printed = i == 0 ? &run->printed : NULL;
    double start = tc_monotonic_seconds();
    tc_interpret(launch, &options, &run->result);
    run->seconds = fmin(run->seconds, tc_monotonic_seconds() - start);
  }
  tc_try_schedules(NULL, launch, &run->options, run->schedules, &run->result);
  tc_forbid_poison_outputs(launch, &run->result);
  if (run->result.status == TC_RUN_OK && tc_find_race_of_warps(launch, &run->options, &run->result.finding))
    run->result.status = TC_RUN_UNDEFINED;
  if (run->warns_of_large_offsets)
    tc_find_large_offset(launch->entry, &run->result.warnings[TC_FINDING_LARGE_OFFSET - TC_FIRST_WARNING]);
}

bool tc_single_run(TcSingleRun *run, TcRunner *runner, TcError *error) {
  TcLaunch launch = runner->launch;
  launch.threads = run->threads;
  run->ranks = launch.ranks;
  run->type = tc_function_type(launch.entry);
  int repeat = run->repeat > 0 ? run->repeat : 1;
  if (run->target == TC_TARGET_INTERPRETER) {
    if (run->time_limit) return tc_error(error, "--timeout is for hardware; the interpreter takes --step-limit");
    interpret(run, &launch, repeat);
    return !tc_finding_is_unread_op(&run->result.finding, error);
  }
  if (run->schedules || run->options.schedule) return tc_error(error, "only the interpreter follows a schedule");
  TcCpuRunOptions options = {repeat, run->time_limit};
  if (run->target == TC_TARGET_CUDA)
    return tc_compile_and_run_on_cuda(runner->module, &launch, options, &run->result, &run->seconds, error);
  return tc_compile_and_run_on_cpu(runner->module, &launch, options, &run->result, &run->seconds, error);
}

void tc_single_run_free(TcSingleRun *run) {
  tc_run_result_free(&run->result);
  tc_text_free(&run->printed);
}

static json_t *finding_json(const TcFinding *finding) {
  TcText message = {0};
  tc_describe_finding(&message, finding);
  json_t *string = tc_json_text(tc_text_string(&message));
  tc_text_free(&message);
  return string;
}

static json_t *types_json(TcTypeList types) {
  json_t *array = json_array();
  for (int i = 0; i < types.count; i++) json_array_append_new(array, tc_json_text(types.items[i]->spelling));
  return array;
}

json_t *tc_single_run_json(const TcSingleRun *run) {
  const TcRunResult *result = &run->result;
  json_t *report =
      json_pack("{s:s, s:f}", "verdict", tc_verdict_name(tc_verdict_of_run(result->status)), "seconds", run->seconds);
  json_object_set_new(report, "arguments", types_json(run->type->inputs));
  json_object_set_new(report, "results", types_json(run->type->results));
  if (result->status != TC_RUN_OK) {
    json_object_set_new(report, "kind", json_string(tc_finding_kind_name(result->finding.kind)));
    json_object_set_new(report, "message", finding_json(&result->finding));
  }
  for (int i = 0; i < TC_WARNING_COUNT; i++) {
    if (!result->warnings[i].kind) continue;
    if (!json_object_get(report, "warnings")) json_object_set_new(report, "warnings", json_array());
    json_array_append_new(json_object_get(report, "warnings"), finding_json(&result->warnings[i]));
  }
  return report;
}

void tc_single_run_print(TcText *out, const TcSingleRun *run) {
  const TcRunResult *result = &run->result;
  tc_print_outputs(out, result, run->ranks);
  for (int i = 0; i < TC_WARNING_COUNT; i++) {
    if (!result->warnings[i].kind) continue;
    tc_text_add(out, "warning: ");
    tc_describe_finding(out, &result->warnings[i]);
    tc_text_add_char(out, '\n');
  }
  tc_text_add(out, tc_verdict_name(tc_verdict_of_run(result->status)));
  if (result->status != TC_RUN_OK) {
    tc_text_format(out, " (%s): ", tc_finding_kind_name(result->finding.kind));
    tc_describe_finding(out, &result->finding);
  } else if (run->repeat > 0) {
    tc_text_format(out, " in %.3g s", run->seconds);
  }
  tc_text_add_char(out, '\n');
}
