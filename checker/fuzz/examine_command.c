#include <string.h>

#include "base/sandbox.h"
#include "checker/fuzz/examination.h"
#include "checker/fuzz/shell.h"
#include "checker/logs/check.h"
#include "ir/print.h"

static TcSpan output_of(const TcExamination *examination) {
  return (TcSpan){tc_text_string(&examination->output), examination->output.length};
}

static void set_complaint(TcOutcome *outcome, TcOutcomeKind kind, TcSpan complaint) {
  tc_outcome_set(outcome, kind, "%.*s", TC_SPAN_ARGS(complaint));
  tc_outcome_set_symptom(outcome, outcome->message);
}

static bool accepts(const TcExamination *examination, const char *flags, TcSpan input) {
  TcShellRun run = tc_shell_run(examination->subject->command, flags, input);
  bool has_accepted = tc_shell_has_accepted(&run) && run.output.length > 0;
  tc_shell_run_free(&run);
  return has_accepted;
}

// MLIR's tools fail alike when they cannot read a program and when a pass breaks it. Without the verifier only the
// first still happens.
static void explain_failure(TcExamination *examination, const TcShellRun *run) {
  TcOutcome *outcome = examination->outcome;
  TcSpan complaint = tc_find_complaint(tc_text_string(&run->errors));
  if (complaint.length == 0) {
    tc_outcome_set(outcome, TC_OUTCOME_REFUSED, "the command failed with status %d", run->status);
    return;
  }
  bool has_broken_it = accepts(examination, TC_NO_VERIFIER, examination->attempt->source.text);
  set_complaint(outcome, has_broken_it ? TC_OUTCOME_INVALID : TC_OUTCOME_REFUSED, complaint);
}

// Leaves the output in the examination. If it fails, it has set the outcome.
static bool transform(TcExamination *examination) {
  tc_enter_phase(examination->subject, examination->record, TC_PHASE_SUBJECT);
  TcShellRun run = tc_shell_run(examination->subject->command, "", examination->attempt->source.text);
  tc_enter_phase(examination->subject, examination->record, TC_PHASE_CHECKING);
  int number = tc_shell_signal(&run);
  bool has_output = strchr(tc_text_string(&run.output), '@') != NULL;
  bool ok = number == 0 && (tc_shell_has_accepted(&run) || (run.status == 0 && has_output));
  if (ok) {
    tc_text_add_bytes(&examination->output, tc_text_string(&run.output), run.output.length);
  } else if (tc_is_timeout_signal(number)) {
    set_complaint(examination->outcome, TC_OUTCOME_HANG, tc_span("timeout"));
  } else if (number) {
    tc_outcome_set_crash(examination->outcome, strsignal(number), tc_text_string(&run.errors));
  } else {
    explain_failure(examination, &run);
  }
  tc_shell_run_free(&run);
  return ok;
}

// A command that reads its own output, and does not read just anything, may know a spelling that we do not.
static void explain_unreadable(TcExamination *examination, const TcError *error) {
  bool is_our_limit = error->kind == TC_ERROR_UNSUPPORTED || (accepts(examination, "", output_of(examination)) &&
                                                              !accepts(examination, "", tc_span("no program\n")));
  examination->outcome->has_changed = true;
  set_complaint(examination->outcome, is_our_limit ? TC_OUTCOME_UNCHECKED : TC_OUTCOME_INVALID,
                tc_span(error->message));
}

// A lowering may have made it into a function of a kind that we do not run.
static void explain_missing_entry(TcExamination *examination, const TcError *error) {
  const char *name = tc_op_string(tc_differ_last_checked(examination->differ)->entry, "sym_name");
  if (strstr(output_of(examination).start, name)) {
    set_complaint(examination->outcome, TC_OUTCOME_UNCHECKED, tc_span(error->message));
  } else {
    set_complaint(examination->outcome, TC_OUTCOME_INVALID, tc_span("the output lacks the entry function"));
  }
}

// Steps over an affine map or set, in which > also occurs in -> and >=.
static const char *past_affine(const char *at) {
  if (!tc_starts_with(at, "affine_map<") && !tc_starts_with(at, "affine_set<")) return at;
  while (*at && (*at != '>' || at[-1] == '-' || at[1] == '=')) at++;
  return at;
}

// MLIR simplifies affine expressions as it reads them, which is no work of a pass.
static bool is_respelled(const TcOp *source, const TcOp *output) {
  TcText before = {0};
  TcText after = {0};
  tc_print(&before, source, (TcPrintOptions){.generic = true});
  tc_print(&after, output, (TcPrintOptions){.generic = true});
  const char *one = before.bytes;
  const char *other = after.bytes;
  for (; *one && *one == *other; other = past_affine(other + 1)) one = past_affine(one + 1);
  bool is_same = *one == *other;
  tc_text_free(&before);
  tc_text_free(&after);
  return is_same;
}

static void compare_changed(TcExamination *examination, const TcOp *output) {
  bool has_only_respelled = is_respelled(tc_differ_last_checked(examination->differ)->module, output);
  TcError error = {0};
  if (!tc_compare_output(examination, &error)) explain_missing_entry(examination, &error);
  if (has_only_respelled && examination->outcome->kind == TC_OUTCOME_PASSED) examination->outcome->has_changed = false;
}

static void compare_ends(TcExamination *examination) {
  TcError error = {0};
  TcVersion *version = tc_version_parse((TcSource){"after.mlir", output_of(examination), 1}, &error);
  if (!version) {
    explain_unreadable(examination, &error);
  } else if (!tc_note_change(examination, version->module)) {
    tc_conclude_unchanged(examination);
  } else {
    compare_changed(examination, version->module);
  }
  tc_version_destroy(version);
}

// This works if the command takes MLIR's flags for dumps.
static void compare_steps(TcExamination *examination) {
  TcLogOptions log = {.command = examination->subject->command,
                      .source = {"<source>", examination->attempt->source.text, 1}};
  TcReport report = {0};
  if (tc_check_log(&log, &examination->options, &report, &(TcError){0}) && report.guilty >= 0)
    tc_conclude_from_steps(examination, &report);
  tc_arena_free(&report.arena);
}

void tc_examine_command(TcExamination *examination, const TcSpan *output) {
  if (output) {
    tc_text_add_bytes(&examination->output, output->start, output->length);
  } else if (!transform(examination)) {
    return;
  }
  compare_ends(examination);
  const TcAttempt *attempt = examination->attempt;
  bool wants_steps = attempt->is_stepwise || examination->outcome->kind == TC_OUTCOME_WRONG;
  if (wants_steps && !attempt->skips_blame) compare_steps(examination);
}
