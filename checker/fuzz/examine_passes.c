#include <stdio.h>
#include <string.h>

#include "checker/fuzz/examination.h"
#include "compiler/pipeline.h"
#include "ir/print.h"

static void note_pass(void *state, const TcPass *pass) {
  TcRecord *record = state;
  snprintf(record->running_pass, sizeof record->running_pass, "%s", pass->name);
}

static void note_failed_pass(TcOutcome *outcome, TcOutcomeKind kind, const TcPass *pass, const TcError *error,
                             const TcError *reason) {
  tc_outcome_set(outcome, kind, "%s", error->message);
  tc_outcome_set_symptom(outcome, pass ? reason->message : error->message);
  snprintf(outcome->pass, sizeof outcome->pass, "%s", pass ? pass->name : "");
}

// Leaves the output in the examination. If it fails, it has set the outcome.
static bool transform(TcExamination *examination, TcPipeline *pipeline, bool verify_each) {
  TcContext *context = tc_context_create();
  TcError error = {0};
  TcOp *module = tc_parse(context, examination->attempt->source, &error);
  const TcPass *failed = NULL;
  TcError reason = {0};
  bool has_declined = false;
  TcPipelineOptions options = {.before_pass = note_pass,
                               .state = examination->record,
                               .failed_pass = &failed,
                               .reason = &reason,
                               .has_declined = &has_declined};
  pipeline->verify_each = verify_each;
  examination->record->running_pass[0] = '\0';
  tc_enter_phase(examination->subject, examination->record, TC_PHASE_SUBJECT);
  bool ok = tc_pipeline_run(pipeline, module, &options, &error);
  tc_enter_phase(examination->subject, examination->record, TC_PHASE_CHECKING);
  if (ok) {
    tc_note_change(examination, module);
    tc_print(&examination->output, module, (TcPrintOptions){0});
  } else {
    bool is_refusal = has_declined || !examination->record->running_pass[0];
    note_failed_pass(examination->outcome, is_refusal ? TC_OUTCOME_REFUSED : TC_OUTCOME_INVALID, failed, &error,
                     &reason);
  }
  tc_context_destroy(context);
  return ok;
}

// A pass that fails may be choking on what an earlier one broke, so a failure is tried again with the verifier.
static bool transform_and_blame(TcExamination *examination, TcPipeline *pipeline) {
  if (!examination->attempt->is_stepwise && transform(examination, pipeline, false)) return true;
  return transform(examination, pipeline, true);
}

static void compare_steps(TcExamination *examination) {
  TcDiffer *differ = tc_differ_create(&examination->options);
  TcError error = {0};
  if (tc_diff_own_passes(differ, examination->attempt->source, &examination->subject->own, &error)) {
    const TcReport *report = tc_differ_report(differ);
    if (report->guilty >= 0 || examination->outcome->kind != TC_OUTCOME_REFUSED)
      tc_conclude_from_steps(examination, report);
  } else if (examination->outcome->kind == TC_OUTCOME_NONE) {
    tc_outcome_set(examination->outcome, TC_OUTCOME_UNCHECKED, "%s", error.message);
  }
  tc_differ_destroy(differ);
}

// True if that settles it.
static bool compare_ends(TcExamination *examination) {
  TcOutcome *outcome = examination->outcome;
  TcError error = {0};
  if (!outcome->has_changed) {
    tc_conclude_unchanged(examination);
  } else if (!tc_compare_output(examination, &error)) {
    bool is_limit = error.kind == TC_ERROR_UNSUPPORTED;
    note_failed_pass(outcome, is_limit ? TC_OUTCOME_UNCHECKED : TC_OUTCOME_INVALID, NULL, &error, &error);
  }
  return outcome->kind == TC_OUTCOME_PASSED;
}

void tc_examine_passes(TcExamination *examination) {
  const TcOwnPasses *own = &examination->subject->own;
  bool wants_steps = examination->attempt->is_stepwise || own->target != TC_TARGET_INTERPRETER;
  TcPipeline pipeline = {0};
  TcError error = {0};
  if (!tc_pipeline_parse(&pipeline, own->passes, own->extra_passes, &error)) {
    tc_outcome_set(examination->outcome, TC_OUTCOME_REFUSED, "%s", error.message);
  } else if (transform_and_blame(examination, &pipeline)) {
    if (!compare_ends(examination) || wants_steps) compare_steps(examination);
  } else if (examination->outcome->kind == TC_OUTCOME_REFUSED && examination->attempt->is_stepwise) {
    compare_steps(examination);
  }
  tc_pipeline_free(&pipeline);
}
