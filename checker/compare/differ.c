#include "checker/compare/differ.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "checker/cases/values.h"
#include "checker/compare/judge.h"
#include "checker/compare/schedules.h"

// Generated sets are first run with this limit, so that a loop that never ends does not hold up a finding on another
// set.
#define IMPATIENT_STEP_LIMIT (INT64_C(1) << 18)

struct TcDiffer {
  TcDifferOptions options;
  TcReport report;
  TcInputs inputs;
  const char *entry_name;
  TcVersion *checked;   // The last version that ran to its end on every set.
  TcVersion *origin;    // The last one before the steps that only rounded, if there were such; else NULL.
  XXH128_hash_t latest; // Of the last text, which is that of `checked` unless a step has been passed over since.
  bool has_latest;      // False once a step's text is unknown.
  int first_suspect;    // The first step since `checked` that may have changed the program, or -1.
  bool is_undefined;    // A version since `checked` is.
  bool seems_endless;   // Likewise.
};

TcDiffer *tc_differ_create(const TcDifferOptions *options) {
  TcDiffer *differ = tc_allocate(sizeof *differ);
  *differ = (TcDiffer){.options = *options, .report = {.guilty = -1, .first_suspect = -1}, .first_suspect = -1};
  return differ;
}

void tc_differ_destroy(TcDiffer *differ) {
  if (!differ) return;
  tc_inputs_free(&differ->inputs);
  tc_version_destroy(differ->checked);
  tc_version_destroy(differ->origin);
  tc_arena_free(&differ->report.arena);
  free(differ);
}

TcReport *tc_differ_report(TcDiffer *differ) {
  return &differ->report;
}

const TcVersion *tc_differ_last_checked(const TcDiffer *differ) {
  return differ->checked;
}

static const char *keep_finding(TcDiffer *differ, const TcFinding *finding) {
  TcText text = {0};
  tc_describe_finding(&text, finding);
  return tc_text_finish(&text, &differ->report.arena);
}

static XXH128_hash_t hash_of(TcSource source) {
  return XXH3_128bits(source.text.start, source.text.length);
}

static const TcRunResult *run_trial(const TcDiffer *differ, TcVersion *version, int set, int64_t step_limit) {
  if (set == version->trials.count) TC_PUSH(NULL, &version->trials, (TcTrial){0});
  TcTrial *trial = &version->trials.items[set];
  tc_trial_free(trial);
  *trial =
      (TcTrial){.launch = tc_launch_on(version->entry, tc_input_set(&differ->inputs, set), differ->options.threads)};
  TcRunOptions options = differ->options.run;
  options.step_limit = step_limit;
  options.printed = &trial->printed;
  const TcRunResult *earlier = differ->checked ? &differ->checked->trials.items[set].result : NULL;
  tc_interpret_as_source(version->signature, &trial->launch, earlier, &options, &trial->result);
  tc_try_schedules(version->signature, &trial->launch, &options, differ->options.schedules, &trial->result);
  return &trial->result;
}

// The reference

static void warn_of_unreached_ops(TcDiffer *differ) {
  enum { MOST_SHOWN = 5 };
  TcOpList ops = differ->inputs.generated.unreached;
  if (ops.count == 0) return;
  TcText text = {0};
  for (int i = 0; i < ops.count && i < MOST_SHOWN; i++) {
    tc_text_format(&text, "\n  '%s' at ", tc_op_name(ops.items[i]));
    tc_origin_print(&text, ops.items[i]->context, ops.items[i]->origin);
  }
  if (ops.count > MOST_SHOWN) tc_text_format(&text, "\n  and %d more", ops.count - MOST_SHOWN);
  tc_report_add(&differ->report, &differ->report.warnings, "no input reached these ops, so they were not checked:%s",
                text.bytes);
  tc_text_free(&text);
}

static void warn_of_poison(TcDiffer *differ, const TcVersion *source) {
  for (int set = 0; set < source->trials.count; set++) {
    const TcTrial *trial = &source->trials.items[set];
    TcFinding poison;
    if (!tc_find_poison_output(&trial->launch, &trial->result, &poison)) continue;
    tc_report_add(&differ->report, &differ->report.warnings, "only the source's defined elements are compared: %s",
                  keep_finding(differ, &poison));
    return;
  }
}

static void run_source(TcDiffer *differ, TcVersion *source) {
  TcReport *report = &differ->report;
  report->input_set_count = differ->inputs.set_count;
  if (differ->inputs.set_count == 0) {
    TcText reason = {0};
    tc_print_why_no_inputs(&reason, &differ->inputs);
    report->source.verdict = TC_VERDICT_UNCHECKED;
    report->source.message = tc_text_finish(&reason, &report->arena);
    const TcGenerated *generated = &differ->inputs.generated;
    report->source.cause = tc_cause_of_run(&(TcRunResult){.status = generated->status, .finding = generated->finding});
    report->source = tc_report_keep_step(report, report->source);
    return;
  }
  for (int set = 0; set < differ->inputs.set_count; set++) {
    const TcRunResult *result = run_trial(differ, source, set, differ->options.run.step_limit);
    if (result->status == TC_RUN_OK) continue;
    report->source.verdict = tc_verdict_of_run(result->status);
    report->source.kind = result->status == TC_RUN_UNDEFINED ? result->finding.kind : TC_FINDING_NONE;
    report->source.message = keep_finding(differ, &result->finding);
    report->source.cause = tc_cause_of_run(result);
    report->source = tc_report_keep_step(report, report->source);
    return;
  }
  const TcTrial *first = &source->trials.items[0];
  if (first->result.outputs.count == 0 && first->printed.length == 0) {
    tc_report_add(report, &report->warnings, "the source has no outputs, so only undefined behaviour can show");
  }
  warn_of_poison(differ, source);
  warn_of_unreached_ops(differ);
}

// A program that stops at an unread op is no reference, though a later one in its log may be.
static bool reaches_unread_op(const TcDiffer *differ, const TcVersion *source, TcError *error) {
  if (differ->inputs.set_count == 0) return tc_finding_is_unread_op(&differ->inputs.generated.finding, error);
  return tc_finding_is_unread_op(&source->trials.items[source->trials.count - 1].result.finding, error);
}

bool tc_differ_start(TcDiffer *differ, TcSource source, TcError *error) {
  TcVersion *version = tc_version_parse(source, error);
  if (!version) return false;
  version->entry = tc_find_entry_to_run(version->module, differ->options.inputs.entry, error);
  bool ok = version->entry &&
            tc_make_inputs(version->entry, &differ->options.inputs, &differ->options.run, &differ->inputs, error);
  if (ok) {
    version->signature = tc_signature_create(version->entry);
    run_source(differ, version);
  }
  if (!ok || reaches_unread_op(differ, version, error)) {
    differ->report.source = (TcReportStep){0};
    tc_inputs_free(&differ->inputs);
    tc_version_destroy(version);
    return false;
  }
  differ->entry_name = tc_report_keep(&differ->report, tc_op_string(version->entry, "sym_name"));
  differ->checked = version;
  differ->latest = hash_of(source);
  differ->has_latest = true;
  return true;
}

// Steps

static bool can_check(const TcDiffer *differ) {
  return differ->checked && differ->report.source.verdict == TC_VERDICT_OK;
}

static void blame(TcDiffer *differ, const TcJudgement *judgement, int set) {
  TcReport *report = &differ->report;
  report->guilty = report->steps.count - 1;
  report->first_suspect = differ->first_suspect >= 0 ? differ->first_suspect : report->guilty;
  if (!differ->options.on_failure) return;
  bool has_element =
      judgement->outputs.earlier && !judgement->outputs.earlier->is_printed && judgement->comparison.first >= 0;
  TcFailure failure = {
      .step = &report->steps.items[report->guilty],
      .earlier = judgement->evidence.earlier.version,
      .later = judgement->evidence.later.version,
      .set = set,
      .inputs = tc_input_set(&differ->inputs, set),
      .inputs_were_generated = differ->inputs.are_generated,
      .run = judgement->evidence.run,
      .schedules = differ->options.schedules,
      .tolerance = judgement->tolerance,
      .outputs = has_element ? judgement->outputs : (TcOutputPair){0},
      .element = judgement->comparison.first,
  };
  differ->options.on_failure(differ->options.state, &failure, report);
}

static void add_step(TcDiffer *differ, TcReportStep step) {
  step = tc_report_keep_step(&differ->report, step);
  TC_PUSH(&differ->report.arena, &differ->report.steps, step);
  if (differ->options.on_step) differ->options.on_step(differ->options.state, &step);
}

static void suspect_last_step(TcDiffer *differ) {
  if (differ->first_suspect < 0) differ->first_suspect = differ->report.steps.count - 1;
}

static void pass_over(TcDiffer *differ, TcReportStep step) {
  add_step(differ, step);
  suspect_last_step(differ);
  differ->has_latest = false;
}

void tc_differ_pass_over(TcDiffer *differ, TcStepName name, TcVerdict verdict, const char *reason) {
  pass_over(differ, (TcReportStep){.name = name, .verdict = verdict, .message = reason});
}

void tc_differ_unchanged(TcDiffer *differ, TcStepName name) {
  TcReportStep step = {.name = name, .verdict = TC_VERDICT_IDENTICAL, .is_unchanged = true};
  if (!can_check(differ) || differ->first_suspect >= 0) {
    int last = differ->report.steps.count - 1;
    bool follows_skip = last >= 0 && differ->report.steps.items[last].verdict == TC_VERDICT_SKIPPED;
    step.verdict = follows_skip ? TC_VERDICT_SKIPPED : TC_VERDICT_UNCHECKED;
    step.message = "it changed nothing, in a program that was not run";
  }
  add_step(differ, step);
}

// The worst judgement over the input sets.
typedef struct Tally {
  TcJudgement worst;
  int worst_set;
  int64_t moved;
  double largest_move;
} Tally;

static TcJudgement judge_against(const TcDiffer *differ, TcVersion *earlier, TcSide later, int set) {
  TcJudgement judgement = {
      .evidence = {.earlier = {earlier, &earlier->trials.items[set]}, .later = later, .run = differ->options.run},
      .tolerance = differ->options.tolerance,
      .spans_steps = earlier == differ->origin,
  };
  tc_judge(&judgement);
  return judgement;
}

// Errors that each pass as rounding must not add up unseen. A tolerance is for each step.
static bool needs_origin(const TcDiffer *differ, const TcJudgement *judgement) {
  bool is_open = judgement->verdict == TC_VERDICT_ROUNDING || judgement->comparison.undecided > 0;
  return differ->origin && differ->options.tolerance.mode == TC_TOLERATE_ROUNDING && is_open &&
         !tc_verdict_is_finding(judgement->verdict);
}

static void judge_set(const TcDiffer *differ, TcSide later, int set, Tally *tally) {
  TcJudgement judgement = judge_against(differ, differ->checked, later, set);
  tally->moved += judgement.moved;
  tally->largest_move = fmax(tally->largest_move, judgement.largest_move);
  if (needs_origin(differ, &judgement)) {
    judgement = judge_against(differ, differ->origin, later, set);
    if (judgement.verdict == TC_VERDICT_IDENTICAL) judgement.verdict = TC_VERDICT_ROUNDING;
  }
  if (!tc_verdict_outranks(judgement.verdict, tally->worst.verdict)) return;
  tally->worst = judgement;
  tally->worst_set = set;
}

static void add_judged_step(TcDiffer *differ, TcStepName name, const Tally *tally) {
  const TcJudgement *worst = &tally->worst;
  TcReportStep step = {.name = name, .moved = tally->moved, .largest_move = tally->largest_move};
  if (worst->verdict == TC_VERDICT_UNDEFINED && differ->is_undefined) {
    step.verdict = TC_VERDICT_UNCHECKED;
    step.message = "the program was undefined before it";
  } else {
    step.verdict = worst->verdict;
    step.kind = worst->kind;
    if (worst->evidence.later.trial) step.cause = tc_cause_of_run(&worst->evidence.later.trial->result);
    if (step.verdict > TC_VERDICT_ROUNDING) {
      TcText message = {0};
      tc_judgement_print(&message, worst);
      if (worst->spans_steps)
        tc_text_add(&message, "\n  this is against the program before the steps that rounded, whose errors add up");
      step.message = tc_text_finish(&message, &differ->report.arena);
    }
  }
  add_step(differ, step);
  if (tc_verdict_is_finding(step.verdict) && differ->report.guilty < 0) blame(differ, worst, tally->worst_set);
}

static Tally judge_all_sets(const TcDiffer *differ, TcVersion *version) {
  Tally tally = {0};
  for (int set = 0; set < version->trials.count && !tc_verdict_is_finding(tally.worst.verdict); set++) {
    judge_set(differ, (TcSide){version, &version->trials.items[set]}, set, &tally);
  }
  return tally;
}

static bool has_overrun(const TcRunResult *result) {
  return result->status == TC_RUN_UNCHECKED && result->finding.kind == TC_FINDING_STEP_LIMIT;
}

// Gives the runs that were cut short the full step limit. False if there were none.
static bool rerun_overruns(TcDiffer *differ, TcVersion *version, bool has_finding) {
  bool has_rerun = false;
  for (int set = 0; set < version->trials.count && !differ->seems_endless; set++) {
    if (!has_overrun(&version->trials.items[set].result)) continue;
    has_rerun = !has_finding;
    differ->seems_endless = has_finding || has_overrun(run_trial(differ, version, set, 0));
  }
  return has_rerun;
}

// A run that is undefined settles the step, so the sets after it are left out.
static Tally run_and_judge(TcDiffer *differ, TcVersion *version) {
  bool is_impatient = differ->inputs.are_generated && differ->options.run.step_limit == 0;
  int64_t step_limit = is_impatient ? IMPATIENT_STEP_LIMIT : differ->options.run.step_limit;
  for (int set = 0; set < differ->inputs.set_count; set++) {
    if (run_trial(differ, version, set, step_limit)->status == TC_RUN_UNDEFINED) break;
  }
  Tally tally = judge_all_sets(differ, version);
  bool has_rerun = is_impatient && rerun_overruns(differ, version, tc_verdict_is_finding(tally.worst.verdict));
  return has_rerun ? judge_all_sets(differ, version) : tally;
}

static bool has_status(const TcVersion *version, TcRunStatus status) {
  for (int set = 0; set < version->trials.count; set++) {
    if (version->trials.items[set].result.status == status) return true;
  }
  return false;
}

static void check_version(TcDiffer *differ, TcStepName name, TcVersion *version) {
  Tally tally = run_and_judge(differ, version);
  add_judged_step(differ, name, &tally);

  bool is_undefined = has_status(version, TC_RUN_UNDEFINED);
  bool has_lost_an_output = tally.worst.outputs.earlier && !tally.worst.outputs.later;
  if (is_undefined || has_status(version, TC_RUN_UNCHECKED) || has_lost_an_output) {
    suspect_last_step(differ);
    differ->is_undefined |= is_undefined;
    tc_version_destroy(version);
    return;
  }
  bool is_clean = tally.worst.verdict <= TC_VERDICT_ROUNDING;
  bool starts_rounding = tally.worst.verdict == TC_VERDICT_ROUNDING && !differ->origin;
  if (starts_rounding) {
    differ->origin = differ->checked;
  } else {
    tc_version_destroy(differ->checked);
  }
  if (!is_clean) {
    tc_version_destroy(differ->origin);
    differ->origin = NULL;
  }
  differ->checked = version;
  differ->first_suspect = -1;
  differ->is_undefined = differ->seems_endless = false;
}

bool tc_differ_check(TcDiffer *differ, TcStepName name, TcSource source, TcError *error) {
  XXH128_hash_t hash = hash_of(source);
  if (differ->has_latest && XXH128_isEqual(hash, differ->latest)) {
    tc_differ_unchanged(differ, name);
    return true;
  }
  TcVersion *version = tc_version_parse(source, error);
  if (version) version->entry = tc_find_entry_to_run(version->module, differ->entry_name, error);
  if (!version || !version->entry) {
    tc_version_destroy(version);
    return false;
  }
  TcError reason = {.message = "the source could not be run"};
  if (can_check(differ)) version->signature = tc_signature_follow(differ->checked->signature, version->entry, &reason);
  if (version->signature) {
    check_version(differ, name, version);
  } else {
    tc_differ_pass_over_error(differ, name, &reason);
    tc_version_destroy(version);
  }
  differ->latest = hash;
  differ->has_latest = true;
  return true;
}

void tc_differ_pass_over_error(TcDiffer *differ, TcStepName name, const TcError *error) {
  pass_over(differ, (TcReportStep){.name = name,
                                   .verdict = TC_VERDICT_UNCHECKED,
                                   .cause = tc_cause_of_error(error),
                                   .message = tc_error_with_place(&differ->report.arena, error)});
}

void tc_differ_check_hardware(TcDiffer *differ, const char *name, TcRunElsewhere *run, void *state) {
  TcStepName step_name = {.pass = name};
  TcError error = {.message = "the source could not be run"};
  TcTrial worst_trial = {0};
  Tally tally = {0};
  bool ok = can_check(differ);
  for (int set = 0; ok && set < differ->inputs.set_count && !tc_verdict_is_finding(tally.worst.verdict); set++) {
    TcTrial trial = {.launch = differ->checked->trials.items[set].launch, .is_on_hardware = true};
    ok = run(state, &trial.launch, &trial.result, &error);
    if (ok) judge_set(differ, (TcSide){NULL, &trial}, set, &tally);
    if (tally.worst.evidence.later.trial == &trial) {
      tc_trial_free(&worst_trial);
      worst_trial = trial;
      tally.worst.evidence.later.trial = &worst_trial;
    } else {
      tc_trial_free(&trial);
    }
  }
  if (ok) {
    add_judged_step(differ, step_name, &tally);
  } else {
    tc_differ_pass_over_error(differ, step_name, &error);
  }
  tc_trial_free(&worst_trial);
}
