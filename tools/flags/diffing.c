#include "tools/flags/diffing.h"

#include "base/quote.h"
#include "checker/compare/recorded.h"
#include "checker/lit/functions.h"
#include "checker/logs/check.h"
#include "checker/report/explain/save.h"

static void explain(void *state, const TcFailure *failure, TcReport *report) {
  TcDiff *diff = state;
  tc_explain_failure(&diff->explainer, failure, report);
}

bool tc_diff_begin(TcDiff *diff, const TcCall *call, const TcLaunchFlags *flags, TcError *error) {
  const char *folder = tc_flag_text(call, "--save");
  *diff = (TcDiff){
      .explainer = {.save_folder = folder, .found_with.target = tc_flag_text(call, "--on")},
      .options = tc_differ_options(flags),
  };
  diff->options.on_failure = explain;
  diff->options.state = diff;
  return tc_read_tolerance(call, &diff->options.tolerance, error) && (!folder || tc_check_save_folder(folder, error));
}

void tc_diff_free(TcDiff *diff) {
  tc_differ_destroy(diff->differ);
  tc_arena_free(&diff->gathered.arena);
  tc_explainer_free(&diff->explainer);
}

bool tc_diff_programs(TcDiff *diff, TcSource before, TcSource after, bool may_have_several, TcError *error) {
  if (!tc_require_output(after, error)) return false;
  if (may_have_several && tc_has_several_functions(before, &diff->options.inputs)) {
    return tc_diff_functions(before, after, &diff->options, &diff->gathered, error);
  }
  diff->differ = tc_differ_create(&diff->options);
  return tc_differ_start(diff->differ, before, error) &&
         tc_differ_check(diff->differ, (TcStepName){after.file, 1}, after, error);
}

bool tc_diff_passes(TcDiff *diff, TcSource program, const TcOwnPasses *passes, TcError *error) {
  diff->explainer.found_with.passes = passes->passes;
  diff->differ = tc_differ_create(&diff->options);
  return tc_diff_own_passes(diff->differ, program, passes, error);
}

bool tc_diff_log(TcDiff *diff, const TcLogOptions *log, TcError *error) {
  // A command that is given no program is a script, which could not be run on the saved one.
  if (log->source.file) diff->explainer.found_with.command = log->command;
  return tc_check_log(log, &diff->options, &diff->gathered, error);
}

bool tc_diff_outputs(TcDiff *diff, TcSource program, const char *folder, TcError *error) {
  diff->differ = tc_differ_create(&diff->options);
  if (!tc_diff_recorded_outputs(diff->differ, program, folder, error)) return false;
  TcReport *report = tc_differ_report(diff->differ);
  if (report->replay) {
    TcText replay = {0};
    tc_text_format(&replay, "%s --outputs ", report->replay);
    tc_add_shell_path(&replay, folder);
    report->replay = tc_text_finish(&replay, &report->arena);
  }
  return true;
}

const TcReport *tc_diff_report(const TcDiff *diff) {
  return diff->differ ? tc_differ_report(diff->differ) : &diff->gathered;
}

json_t *tc_diff_json(const TcDiff *diff) {
  json_t *json = tc_report_json(tc_diff_report(diff));
  TcText text = {0};
  tc_report_print(&text, tc_diff_report(diff));
  json_object_set_new(json, "text", tc_json_text(tc_text_string(&text)));
  tc_text_free(&text);
  return json;
}
