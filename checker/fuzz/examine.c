#include <string.h>
#include <sys/wait.h>

#include "base/sandbox.h"
#include "checker/cases/case.h"
#include "checker/fuzz/examination.h"
#include "checker/fuzz/shell.h"
#include "checker/report/explain/divergence.h"
#include "ir/print.h"

// Our own code is timed by the processor, so that a busy machine makes no false hang. The clock catches a sleeper.
enum { CHECKING_PATIENCE = 6, CLOCK_PATIENCE = 30 };

static double timeout_of(const TcSubject *subject) {
  return subject->timeout > 0 ? subject->timeout : TC_DEFAULT_TIMEOUT;
}

void tc_enter_phase(const TcSubject *subject, TcRecord *record, TcPhase phase) {
  double seconds = timeout_of(subject);
  record->phase = phase;
  if (phase != TC_PHASE_SUBJECT) {
    seconds = (seconds > TC_DEFAULT_TIMEOUT ? seconds : TC_DEFAULT_TIMEOUT) * CHECKING_PATIENCE;
  }
  bool is_outside = phase == TC_PHASE_SUBJECT && subject->command;
  tc_limit_time(seconds, is_outside ? seconds : seconds * CLOCK_PATIENCE);
}

static int count_like(const TcVersion *version, const TcOp *op) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, version->module);
  int count = 0;
  for (int i = 0; i < ops.count; i++) count += tc_op_is(ops.items[i], tc_op_id(op));
  tc_arena_free(&arena);
  return count;
}

// The first op of the earlier version whose value went missing. It is a bystander unless the pass removed such an op.
static const TcOp *find_op_at_fault(const TcFailure *failure) {
  if (!failure->later) return NULL;
  const TcRunResult *later = &failure->later->trials.items[failure->set].result;
  if (later->status != TC_RUN_OK) return later->finding.site.op;
  TcFailure reversed = *failure;
  reversed.earlier = failure->later;
  reversed.later = failure->earlier;
  const TcValue *value = tc_find_divergence(&reversed).value;
  if (!value) return NULL;
  return count_like(failure->later, value->op) < count_like(failure->earlier, value->op) ? value->op : NULL;
}

// The first set, if `set` is NULL.
static bool save_inputs(const TcAttempt *attempt, const TcInputSet *set, TcError *error) {
  TcVersion *version = tc_version_parse(attempt->source, error);
  const TcOp *entry = version ? tc_find_entry(version->module, attempt->options.inputs.entry, error) : NULL;
  TcInputs inputs = {0};
  bool ok = entry &&
            (set || (tc_make_inputs(entry, &attempt->options.inputs, &attempt->options.run, &inputs, error) &&
                     (inputs.set_count > 0 || tc_error(error, "the program has no inputs")))) &&
            tc_case_write_inputs(attempt->save_folder, entry, set ? set : tc_input_set(&inputs, 0), error);
  tc_inputs_free(&inputs);
  tc_version_destroy(version);
  return ok;
}

// The set may be one that only this worker has found.
static void note_failure(void *state, const TcFailure *failure, TcReport *report) {
  (void)report;
  const TcExamination *examination = state;
  TcRecord *record = examination->record;
  const TcOp *op = find_op_at_fault(failure);
  record->has_saved_inputs =
      examination->attempt->save_folder && save_inputs(examination->attempt, failure->inputs, &(TcError){0});
  snprintf(record->outcome.op, sizeof record->outcome.op, "%s", op ? tc_op_name(op) : "");
}

bool tc_note_change(TcExamination *examination, const TcOp *module) {
  TcText before = {0};
  TcText after = {0};
  tc_print(&before, tc_differ_last_checked(examination->differ)->module, (TcPrintOptions){0});
  tc_print(&after, module, (TcPrintOptions){0});
  examination->outcome->has_changed = strcmp(before.bytes, after.bytes) != 0;
  tc_text_free(&before);
  tc_text_free(&after);
  return examination->outcome->has_changed;
}

void tc_conclude_unchanged(TcExamination *examination) {
  tc_outcome_set(examination->outcome, TC_OUTCOME_PASSED, "unchanged");
  examination->outcome->verdict = TC_VERDICT_IDENTICAL;
}

static const char *why_unchecked(const TcReport *report) {
  for (int i = 0; i < report->steps.count; i++) {
    const TcReportStep *step = &report->steps.items[i];
    if (step->verdict == TC_VERDICT_UNCHECKED && step->message) return step->message;
  }
  return "no step could be checked";
}

static void conclude(TcOutcome *outcome, const TcReport *report) {
  TcVerdict verdict = tc_report_verdict(report);
  if (report->guilty >= 0) {
    const TcReportStep *step = &report->steps.items[report->guilty];
    const char *suspect = report->steps.items[report->first_suspect].name.pass;
    bool is_range = report->first_suspect < report->guilty;
    tc_outcome_set(outcome, TC_OUTCOME_WRONG, "%s%s%s", step->message,
                   is_range ? "\n  the fault may also lie in the unchecked passes before it, from " : "",
                   is_range ? suspect : "");
    snprintf(outcome->pass, sizeof outcome->pass, "%s", step->name.pass);
    tc_outcome_set_symptom(outcome, step->kind ? tc_finding_kind_name(step->kind) : "differs");
    if (strcmp(outcome->symptom, "crash") == 0) {
      outcome->kind = TC_OUTCOME_CRASH;
    } else {
      outcome->verdict = step->verdict;
    }
  } else if (verdict <= TC_VERDICT_ROUNDING) {
    tc_outcome_set(outcome, TC_OUTCOME_PASSED, "%s", tc_verdict_name(verdict));
    outcome->verdict = verdict;
  } else {
    tc_outcome_set(outcome, TC_OUTCOME_UNCHECKED, "%s", why_unchecked(report));
  }
}

bool tc_compare_output(TcExamination *examination, TcError *error) {
  TcSource output = {"after.mlir", {tc_text_string(&examination->output), examination->output.length}, 1};
  if (!tc_differ_check(examination->differ, (TcStepName){"", 1}, output, error)) return false;
  conclude(examination->outcome, tc_differ_report(examination->differ));
  return true;
}

void tc_conclude_from_steps(TcExamination *examination, const TcReport *report) {
  if (report->guilty >= 0 || !tc_outcome_is_finding(examination->outcome)) conclude(examination->outcome, report);
}

static bool run_source(TcExamination *examination) {
  TcError error = {0};
  const char *problem = error.message;
  if (tc_differ_start(examination->differ, examination->attempt->source, &error)) {
    const TcReportStep *source = &tc_differ_report(examination->differ)->source;
    if (source->verdict == TC_VERDICT_OK) return true;
    problem = source->message;
  }
  tc_outcome_set(examination->outcome, TC_OUTCOME_BAD_SOURCE, "%s", problem);
  return false;
}

void tc_examine(const TcSubject *subject, const TcAttempt *attempt, const TcSpan *output, TcRecord *record) {
  *record = (TcRecord){0};
  tc_enter_phase(subject, record, TC_PHASE_CHECKING);
  TcExamination examination = {subject, attempt, record, &record->outcome, .options = attempt->options};
  examination.options.on_step = NULL;
  examination.options.on_failure = note_failure;
  examination.options.state = &examination;
  examination.differ = tc_differ_create(&examination.options);
  if (run_source(&examination)) {
    if (subject->command) {
      tc_examine_command(&examination, output);
    } else {
      tc_examine_passes(&examination);
    }
  }
  // If this fails, so will the saving of the source, which is reported.
  if (attempt->save_folder && tc_outcome_is_finding(&record->outcome) && examination.output.length > 0)
    tc_case_write_text(attempt->save_folder, "after.mlir", tc_span(examination.output.bytes), &(TcError){0});
  tc_text_free(&examination.output);
  tc_differ_destroy(examination.differ);
}

void tc_examine_death(const TcSubject *subject, int status, const char *errors, TcRecord *record) {
  TcOutcome *outcome = &record->outcome;
  if (tc_outcome_is_finding(outcome)) return;
  int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  const char *cause = number ? strsignal(number) : "Exit";
  bool is_subject = record->phase == TC_PHASE_SUBJECT;
  if (record->phase == TC_PHASE_PREPARING) {
    tc_outcome_set(outcome, TC_OUTCOME_BAD_SOURCE, "the program could not be made: %s", cause);
  } else if (!tc_is_timeout_signal(number)) {
    tc_outcome_set_crash(outcome, cause, errors);
  } else if (is_subject) {
    tc_outcome_set(outcome, TC_OUTCOME_HANG, "it ran for over %g seconds", timeout_of(subject));
    tc_outcome_set_symptom(outcome, "timeout");
  } else {
    tc_outcome_set(outcome, TC_OUTCOME_UNCHECKED, "the comparison took too long");
  }
  snprintf(outcome->pass, sizeof outcome->pass, "%s", is_subject ? record->running_pass : "(tilecheck)");
}

static TcFoundWith found_with(const TcSubject *subject) {
  if (subject->command) return (TcFoundWith){.command = subject->command};
  TcTarget target = subject->own.target;
  return (TcFoundWith){.passes = subject->own.passes,
                       .target = target == TC_TARGET_INTERPRETER ? NULL : tc_target_name(target)};
}

bool tc_save_source(const TcSubject *subject, const TcAttempt *attempt, const TcRecord *record, TcError *error) {
  const char *folder = attempt->save_folder;
  return tc_case_write_text(folder, "program.mlir", attempt->source.text, error) &&
         (record->has_saved_inputs || save_inputs(attempt, NULL, error)) &&
         tc_case_write_found_with(folder, found_with(subject), error);
}
