#include "checker/compare/differ.h"

#include <stdlib.h>
#include <xxhash.h>

#include "checker/cases/lowered_entry.h"
#include "checker/compare/barriers.h"
#include "checker/compare/reference.h"
#include "checker/compare/tally.h"
#include "checker/inputs/novelty.h"

struct TcDiffer {
  TcDifferOptions options;
  TcReport report;
  TcHistory history;
  const char *entry_name;
  XXH128_hash_t
      latest;        // Of the last text, which is the last that was checked unless a step has been passed over since.
  bool has_latest;   // False once a step's text is unknown.
  int first_suspect; // The first step since the last check that may have changed the program, or -1.
  bool is_undefined; // A version since then is.
  bool has_elements; // The source leaves something to compare.
  bool allows_skips;
  int allocation; // The step that gave Triton's shared memory its offsets, or -1.
};

TcDiffer *tc_differ_create(const TcDifferOptions *options) {
  TcDiffer *differ = tc_allocate(sizeof *differ);
  *differ = (TcDiffer){
      .options = *options, .report = {.guilty = -1, .first_suspect = -1}, .first_suspect = -1, .allocation = -1};
  differ->history.pool.options = (TcPoolOptions){options->inputs, options->run, options->threads, options->schedules};
  differ->history.tolerance = options->tolerance;
  return differ;
}

// Sets one of the history's versions, and destroys the old one unless another place keeps it.
static void replace_version(TcHistory *history, TcVersion **place, TcVersion *version) {
  TcVersion *old = *place;
  *place = version;
  if (old != history->source && old != history->origin && old != history->checked) tc_version_destroy(old);
}

void tc_differ_destroy(TcDiffer *differ) {
  if (!differ) return;
  TcHistory *history = &differ->history;
  tc_pool_free(&history->pool);
  replace_version(history, &history->source, NULL);
  replace_version(history, &history->origin, NULL);
  replace_version(history, &history->checked, NULL);
  tc_arena_free(&differ->report.arena);
  free(differ);
}

TcReport *tc_differ_report(TcDiffer *differ) {
  return &differ->report;
}

const TcVersion *tc_differ_last_checked(const TcDiffer *differ) {
  return differ->history.checked;
}

static XXH128_hash_t hash_of(TcSource source) {
  return XXH3_128bits(source.text.start, source.text.length);
}

bool tc_differ_start(TcDiffer *differ, TcSource source, TcError *error) {
  TcHistory *history = &differ->history;
  TcVersion *version = tc_version_parse(source, error);
  if (!version) return false;
  const TcInputRequest *request = &differ->options.inputs;
  version->entry = tc_wrap_entry(tc_find_entry_to_run(version->module, request->entry, error), NULL, request, error);
  bool ok = version->entry && tc_pool_fill(&history->pool, version, error);
  if (ok) {
    version->signature = tc_signature_create(version->entry);
    differ->has_elements = tc_run_reference(&history->pool, version, &differ->report);
  }
  if (!ok || tc_reference_reaches_unread_op(&history->pool, version, error)) {
    differ->report.source = (TcReportStep){0};
    tc_pool_free(&history->pool);
    tc_version_destroy(version);
    return false;
  }
  differ->entry_name = tc_report_keep(&differ->report, tc_op_string(version->entry, "sym_name"));
  history->checked = version;
  bool has_given_inputs = !history->pool.inputs.are_generated && tc_function_type(version->entry)->inputs.count > 0;
  history->source = has_given_inputs ? NULL : version;
  differ->latest = hash_of(source);
  differ->has_latest = true;
  return true;
}

// Steps

static bool can_check(const TcDiffer *differ) {
  return differ->history.checked && differ->report.source.verdict == TC_VERDICT_OK;
}

void tc_differ_allow_skips(TcDiffer *differ, bool are_allowed) {
  differ->allows_skips = are_allowed;
}

static void skip_if_allowed(const TcDiffer *differ, TcReportStep *step) {
  if (!differ->allows_skips || !can_check(differ)) return;
  step->verdict = TC_VERDICT_SKIPPED;
  step->has_output = true;
}

static void add_step(TcDiffer *differ, TcReportStep step) {
  step = tc_report_keep_step(&differ->report, step);
  TC_PUSH(&differ->report.arena, &differ->report.steps, step);
  if (differ->options.on_step) differ->options.on_step(differ->options.state, &step);
}

static void suspect_last_step(TcDiffer *differ) {
  if (differ->first_suspect < 0) differ->first_suspect = differ->report.steps.count - 1;
}

void tc_differ_add_gap(TcDiffer *differ, TcReportStep step) {
  add_step(differ, step);
  suspect_last_step(differ);
  differ->has_latest = false;
}

void tc_differ_pass_over(TcDiffer *differ, TcStepName name, TcVerdict verdict, const char *reason) {
  tc_differ_add_gap(differ, (TcReportStep){.name = name, .verdict = verdict, .message = reason});
}

void tc_differ_unchanged(TcDiffer *differ, TcStepName name) {
  TcReportStep step = {.name = name, .verdict = TC_VERDICT_IDENTICAL, .is_unchanged = true};
  if (!can_check(differ) || differ->first_suspect >= 0) {
    int last = differ->report.steps.count - 1;
    bool follows_skip = last >= 0 && differ->report.steps.items[last].verdict == TC_VERDICT_SKIPPED;
    step.verdict = follows_skip ? TC_VERDICT_SKIPPED : TC_VERDICT_UNCHECKED;
    step.has_output = follows_skip && differ->allows_skips;
    step.message = "it changed nothing, in a program that was not run";
  }
  add_step(differ, step);
}

static void blame_last_step(TcDiffer *differ, bool may_be_any) {
  TcReport *report = &differ->report;
  report->guilty = report->steps.count - 1;
  report->first_suspect = may_be_any ? 0 : differ->first_suspect >= 0 ? differ->first_suspect : report->guilty;
  differ->history.has_finding = true;
}

static void show_failure(TcDiffer *differ, const TcTally *tally) {
  const TcJudgement *judgement = &tally->worst;
  const TcOutput *output = judgement->outputs.earlier;
  bool has_element = output && output->effect == TC_NO_EFFECT && judgement->comparison.first >= 0;
  TcFailure failure = {
      .step = &differ->report.steps.items[differ->report.guilty],
      .earlier = judgement->evidence.earlier.version,
      .later = judgement->evidence.later.version,
      .set = tally->worst_set,
      .inputs = &differ->history.pool.sets.items[tally->worst_set],
      .inputs_were_generated = differ->history.pool.inputs.are_generated,
      .run = judgement->evidence.run,
      .schedules = differ->options.schedules,
      .tolerance = judgement->tolerance,
      .evidence = &judgement->evidence,
      .outputs = has_element ? judgement->outputs : (TcOutputPair){0},
      .element = judgement->comparison.first,
  };
  differ->options.on_failure(differ->options.state, &failure, &differ->report);
}

static const char *describe(TcDiffer *differ, const TcTally *tally) {
  TcText message = {0};
  tc_judgement_print(&message, &tally->worst);
  const TcChoices *choices = &differ->history.pool.sets.items[tally->worst_set].choices;
  if (!tc_choices_are_plain(choices)) {
    tc_text_add(&message, "\n  this is with ");
    tc_choices_print(&message, choices);
  }
  if (tally->is_of_past_step) {
    tc_text_add(&message, "\n  the steps before this one made it so, on inputs that were only now found");
  } else if (tally->worst.spans_steps) {
    tc_text_add(&message, "\n  this is against the program before the steps that rounded, whose errors add up");
  }
  return tc_text_finish(&message, &differ->report.arena);
}

static TcReportStep step_of(TcDiffer *differ, TcStepName name, const TcTally *tally) {
  const TcJudgement *worst = &tally->worst;
  TcReportStep step = {
      .name = name, .verdict = TC_VERDICT_UNCHECKED, .moved = tally->moved, .largest_move = tally->largest_move};
  if (worst->verdict == TC_VERDICT_UNDEFINED && differ->is_undefined) {
    step.message = "the program was undefined before it";
  } else if (worst->verdict <= TC_VERDICT_ROUNDING && !differ->has_elements) {
    step.message = "there is nothing to compare: the source leaves no defined element, and has no effect";
  } else {
    step.verdict = worst->verdict == TC_VERDICT_OK ? TC_VERDICT_IDENTICAL : worst->verdict;
    step.kind = worst->kind;
  }
  if (!step.message && step.verdict > TC_VERDICT_ROUNDING) {
    step.cause = tc_cause_of_run(&worst->evidence.later.trial->result);
    step.message = describe(differ, tally);
    if (step.cause.kind == TC_FINDING_UNSUPPORTED) skip_if_allowed(differ, &step);
  }
  return step;
}

// Whatever shows in no output of the sets that the source is defined on.
static void look_beyond_outputs(TcDiffer *differ, const TcVersion *version, const TcTally *tally, TcReportStep *step) {
  TcReport *report = &differ->report;
  const TcVersion *earlier = differ->history.checked;
  TcText text = {0};
  if (tc_pool_finds_lost_assertion(&differ->history.pool, version, &text)) {
    *step = (TcReportStep){
        .name = step->name, .verdict = TC_VERDICT_DIFFERS, .message = tc_text_finish(&text, &report->arena)};
    return;
  }
  TcArena arena = {0};
  TcOpList unreached = tc_unreached_new_ops(&arena, version->module, version->goals.reached, earlier->module);
  step->unreached = unreached.count;
  // A kernel with libdevice in it has hundreds, in paths for rare values. Their number is in the step.
  if (!report->has_warned_of_new_ops && !version->has_lowered_kernel)
    tc_warn_of_ops(report, tc_arena_format(&arena, "no input reached these ops that %s made", step->name.pass),
                   unreached);
  report->has_warned_of_new_ops |= unreached.count > 0;
  tc_arena_free(&arena);
  if (tally->left_out > 0)
    tc_report_add(
        report, &report->warnings,
        "after %s, %d input sets of extreme, tied or cancelling values could not be judged, and were left out",
        step->name.pass, tally->left_out);
  if (differ->history.racing_sets > 0)
    tc_report_add(report, &report->warnings,
                  "the kernel's own threads race on %d of the generated input sets, which were left out after %s",
                  differ->history.racing_sets, step->name.pass);
  differ->history.racing_sets = 0;
  if (tc_leaks_more(earlier, version))
    tc_report_add(report, &report->warnings, "after %s, a buffer that was freed no longer is", step->name.pass);
}

// Threads only show at the lowering, so that is where a race shows that the author left at tile level.
static void blame_source_for_race(TcDiffer *differ, const TcJudgement *worst, TcReportStep *step) {
  const TcEvidence *evidence = &worst->evidence;
  if (differ->report.guilty >= 0 ||
      !tc_is_kernels_own_race(evidence->earlier, &evidence->run, &evidence->later.trial->result))
    return;
  differ->report.source = tc_report_keep_step(
      &differ->report, (TcReportStep){.verdict = step->verdict, .kind = step->kind, .message = step->message});
  *step =
      (TcReportStep){.name = step->name, .verdict = TC_VERDICT_UNCHECKED, .message = "the kernel's own threads race"};
}

// A wrong offset in shared memory, or a missing barrier, does nothing until the lowering.
static void suspect_allocation(TcDiffer *differ, const TcJudgement *worst) {
  bool is_shared_race = worst->evidence.later.trial->result.finding.race == TC_RACE_ON_SHARED;
  if (is_shared_race && !worst->evidence.earlier.version->has_lowered_kernel && differ->allocation >= 0 &&
      differ->allocation < differ->report.first_suspect)
    differ->report.first_suspect = differ->allocation;
}

// `version` is NULL for hardware.
static TcVerdict add_judged_step(TcDiffer *differ, TcStepName name, const TcVersion *version, const TcTally *tally) {
  TcReportStep step = step_of(differ, name, tally);
  if (step.verdict == TC_VERDICT_UNDEFINED) blame_source_for_race(differ, &tally->worst, &step);
  bool has_failure = tc_verdict_is_finding(step.verdict);
  if (version && step.verdict <= TC_VERDICT_ROUNDING) look_beyond_outputs(differ, version, tally, &step);
  differ->report.input_set_count = tc_pool_plain_count(&differ->history.pool);
  add_step(differ, step);
  if (!tc_verdict_is_finding(step.verdict) || differ->report.guilty >= 0) return step.verdict;
  blame_last_step(differ, tally->is_of_past_step);
  if (has_failure) suspect_allocation(differ, &tally->worst);
  if (has_failure && differ->options.on_failure) show_failure(differ, tally);
  return step.verdict;
}

static bool has_status(const TcVersion *version, TcRunStatus status) {
  for (int set = 0; set < version->trials.count; set++) {
    if (version->trials.items[set].result.status == status) return true;
  }
  return false;
}

static void check_version(TcDiffer *differ, TcStepName name, TcVersion *version) {
  TcHistory *history = &differ->history;
  TcTally tally = tc_tally_version(history, version);
  TcVerdict verdict = add_judged_step(differ, name, version, &tally);
  if (tally.is_of_past_step) tc_drop_set(history, history->pool.sets.count - 1);

  bool is_undefined = has_status(version, TC_RUN_UNDEFINED);
  bool has_lost_an_output = tally.worst.outputs.earlier && !tally.worst.outputs.later;
  if (is_undefined || has_status(version, TC_RUN_UNCHECKED) || has_lost_an_output) {
    suspect_last_step(differ);
    differ->is_undefined |= is_undefined;
    tc_version_destroy(version);
    return;
  }
  if (differ->allocation < 0 && tc_op_attr(version->module, "ttg.shared"))
    differ->allocation = differ->report.steps.count - 1;
  // Threads have no wide run, so the last version that had one is kept for them.
  bool needs_origin =
      verdict == TC_VERDICT_ROUNDING || (version->has_lowered_kernel && !history->checked->has_lowered_kernel);
  if (needs_origin && !history->origin) history->origin = history->checked;
  if (verdict > TC_VERDICT_ROUNDING) replace_version(history, &history->origin, NULL);
  replace_version(history, &history->checked, version);
  differ->first_suspect = -1;
  differ->is_undefined = history->seems_endless = false;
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
  const TcOp *earlier = can_check(differ) ? differ->history.checked->entry : NULL;
  if (earlier) version->entry = tc_wrap_entry(version->entry, earlier, &differ->options.inputs, &reason);
  if (earlier && version->entry)
    version->signature = tc_signature_follow(differ->history.checked->signature, version->entry, &reason);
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
  TcReportStep step = {.name = name,
                       .verdict = TC_VERDICT_UNCHECKED,
                       .cause = tc_cause_of_error(error),
                       .message = tc_error_with_place(&differ->report.arena, error)};
  skip_if_allowed(differ, &step);
  tc_differ_add_gap(differ, step);
}

void tc_differ_check_hardware(TcDiffer *differ, const char *name, TcRunElsewhere *run, void *state) {
  const TcHistory *history = &differ->history;
  TcStepName step_name = {.pass = name};
  TcError error = {.message = "the source could not be run"};
  TcTrial worst_trial = {0};
  TcTally tally = {0};
  bool ok = can_check(differ);
  for (int set = 0; ok && set < history->pool.sets.count && !tc_verdict_is_finding(tally.worst.verdict); set++) {
    // Hardware makes its own choices, and its approximations need not hold at the ends of their range.
    const TcInputSet *inputs = &history->pool.sets.items[set];
    if (inputs->is_extreme || (set > 0 && !tc_choices_are_plain(&inputs->choices))) continue;
    TcTrial trial = {.launch = history->checked->trials.items[set].launch,
                     .is_on_hardware = true,
                     .may_be_on_gpu = strcmp(name, "cpu") != 0};
    TcChoices layout = inputs->choices;
    layout.order = 0;
    ok = tc_choices_are_plain(&layout) ? run(state, &trial.launch, &trial.result, &error)
                                       : tc_error_unsupported(&error, "only the interpreter takes a case's choices");
    if (ok) tc_tally_set(history, (TcSide){NULL, &trial}, set, &tally);
    if (tally.worst.evidence.later.trial == &trial) {
      tc_trial_free(&worst_trial);
      worst_trial = trial;
      tally.worst.evidence.later.trial = &worst_trial;
    } else {
      tc_trial_free(&trial);
    }
  }
  if (ok) {
    add_judged_step(differ, step_name, NULL, &tally);
  } else {
    tc_differ_pass_over_error(differ, step_name, &error);
  }
  tc_trial_free(&worst_trial);
}
