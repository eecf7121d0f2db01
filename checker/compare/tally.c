#include "checker/compare/tally.h"

#include <math.h>

#include "checker/compare/barriers.h"
#include "checker/compare/free_order.h"
#include "checker/compare/open_results.h"
#include "checker/inputs/search.h"

// Another order changes the rounding, whatever tolerance the user has for the plain one.
static TcTolerance tolerance_on(const TcHistory *history, int set) {
  return history->pool.sets.items[set].choices.order != 0 ? (TcTolerance){0} : history->tolerance;
}

static TcJudgement judge_against(const TcHistory *history, TcVersion *earlier, TcSide later, int set,
                                 TcTolerance tolerance) {
  TcJudgement judgement = {
      .evidence = {.earlier = {earlier, &earlier->trials.items[set]}, .later = later, .run = history->pool.options.run},
      .tolerance = tolerance,
      .spans_steps = earlier != history->checked,
  };
  TcTrial *trial = judgement.evidence.earlier.trial;
  if (later.trial->may_be_on_gpu && !trial->allows_for_tensor_cores) tc_trial_forget_rounding(trial);
  trial->allows_for_tensor_cores |= later.trial->may_be_on_gpu;
  judgement.evidence.run.has_tensor_cores = trial->allows_for_tensor_cores;
  tc_judge(&judgement);
  return judgement;
}

static bool is_undecided(const TcJudgement *judgement) {
  return judgement->verdict == TC_VERDICT_UNCHECKED && judgement->comparison.undecided > 0;
}

// Errors that each pass as rounding must not add up unseen. A tolerance is for each step.
static bool needs_origin(const TcHistory *history, const TcJudgement *judgement) {
  bool is_open = judgement->verdict == TC_VERDICT_ROUNDING || is_undecided(judgement);
  return history->origin && history->tolerance.mode == TC_TOLERATE_ROUNDING && is_open;
}

void tc_tally_set(const TcHistory *history, TcSide later, int set, TcTally *tally) {
  const TcInputSet *inputs = &history->pool.sets.items[set];
  TcTolerance tolerance = tolerance_on(history, set);
  // Only the origin has a wide run then, so it alone can say whether a move is rounding.
  bool defers = tolerance.mode == TC_TOLERATE_ROUNDING && history->checked->has_lowered_kernel && history->origin &&
                !history->origin->has_lowered_kernel;
  TcJudgement judgement = judge_against(history, history->checked, later, set,
                                        defers ? (TcTolerance){.mode = TC_TOLERATE_NOTHING} : tolerance);
  TcJudgement of_step = judgement;
  if (defers ? judgement.verdict == TC_VERDICT_DIFFERS : needs_origin(history, &judgement)) {
    judgement = judge_against(history, history->origin, later, set, tolerance);
    if (judgement.verdict == TC_VERDICT_IDENTICAL) judgement.verdict = TC_VERDICT_ROUNDING;
  }
  tc_allow_open_results(&judgement);
  // The same arguments are judged in full with the plain choices.
  bool is_extra = set > 0 && !tc_choices_are_plain(&inputs->choices);
  if (is_extra && !tc_verdict_is_finding(judgement.verdict)) return;
  // Noise says little about values at the ends of their range.
  bool is_by_statistics =
      judgement.verdict == TC_VERDICT_DIFFERS && judgement.comparison.first_change == TC_ELEMENT_BEYOND_REACH;
  bool is_beyond_noise =
      inputs->is_extreme && (is_undecided(&judgement) || is_by_statistics || tc_may_reorder_nans(&judgement));
  // Later sets are made to have ties and sums that cancel. Threads take those in an order of their own, and have no
  // wide run to show that this is all.
  bool is_beyond_threads = set > 0 && later.version && later.version->has_lowered_kernel &&
                           judgement.verdict == TC_VERDICT_UNCHECKED && judgement.comparison.moved > 0;
  if (is_beyond_noise || is_beyond_threads) {
    tally->left_out++;
    return;
  }
  tally->moved += of_step.moved;
  tally->largest_move = fmax(tally->largest_move, of_step.largest_move);
  if (!tc_verdict_outranks(judgement.verdict, tally->worst.verdict)) return;
  tally->worst = judgement;
  tally->worst_set = set;
}

static void tally_sets(const TcHistory *history, TcVersion *version, int first, TcTally *tally) {
  for (int set = first; set < version->trials.count && !tc_verdict_is_finding(tally->worst.verdict); set++)
    tc_tally_set(history, (TcSide){version, &version->trials.items[set]}, set, tally);
}

static const TcRunResult *run_set(const TcHistory *history, TcVersion *version, int set, int64_t step_limit) {
  return tc_pool_run(&history->pool, version, set, &history->checked->trials.items[set].result, step_limit);
}

static bool has_overrun(const TcRunResult *result) {
  return result->status == TC_RUN_UNCHECKED && result->finding.kind == TC_FINDING_STEP_LIMIT;
}

// Gives the runs that were cut short the full step limit. False if there were none.
static bool rerun_overruns(TcHistory *history, TcVersion *version, bool has_finding) {
  bool has_rerun = false;
  for (int set = 0; set < version->trials.count && !history->seems_endless; set++) {
    if (!has_overrun(&version->trials.items[set].result)) continue;
    has_rerun = !has_finding;
    history->seems_endless = has_finding || has_overrun(run_set(history, version, set, 0));
  }
  return has_rerun;
}

static void drop_trial(TcVersion *version, int set) {
  if (!version || version->trials.count <= set) return;
  TcTrial *trial = &version->trials.items[set];
  tc_trial_free(trial);
  memmove(trial, trial + 1, (size_t)(--version->trials.count - set) * sizeof *trial);
}

void tc_drop_set(TcHistory *history, int set) {
  TcInputSet *inputs = &history->pool.sets.items[set];
  memmove(inputs, inputs + 1, (size_t)(--history->pool.sets.count - set) * sizeof *inputs);
  drop_trial(history->checked, set);
  if (history->origin != history->checked) drop_trial(history->origin, set);
  if (history->source != history->checked && history->source != history->origin) drop_trial(history->source, set);
}

// Nobody asked for such a set, and the generator would have left it out if tile level showed the race.
static bool drop_if_racing(TcHistory *history, TcVersion *version, int set) {
  TcVersion *tiles = history->checked->has_lowered_kernel && history->origin ? history->origin : history->checked;
  if (set == 0 || !history->pool.inputs.are_generated ||
      !tc_is_kernels_own_race((TcSide){tiles, &tiles->trials.items[set]}, &history->pool.options.run,
                              &version->trials.items[set].result))
    return false;
  drop_trial(version, set);
  tc_drop_set(history, set);
  history->racing_sets++;
  return true;
}

// A run that is undefined settles the step, so the sets after it are left out.
static TcTally tally_known_sets(TcHistory *history, TcVersion *version) {
  bool is_impatient = history->pool.inputs.are_generated && history->pool.options.run.step_limit == 0;
  for (int set = 0; set < history->pool.sets.count; set++) {
    if (run_set(history, version, set, is_impatient ? TC_IMPATIENT_STEP_LIMIT : 0)->status != TC_RUN_UNDEFINED)
      continue;
    if (!drop_if_racing(history, version, set)) break;
    set--;
  }
  TcTally tally = {0};
  tally_sets(history, version, 0, &tally);
  if (!is_impatient || !rerun_overruns(history, version, tc_verdict_is_finding(tally.worst.verdict))) return tally;
  tally = (TcTally){0};
  tally_sets(history, version, 0, &tally);
  return tally;
}

// The versions between the source and the last are gone, so a fault that only the new set shows is in one of them.
static bool shows_past_fault(const TcHistory *history, int set, TcTally *tally) {
  TcVersion *checked = history->checked;
  if (!history->source || history->source == checked || history->has_finding ||
      history->tolerance.mode == TC_TOLERATE_DISTANCE)
    return false;
  TcJudgement judgement = judge_against(history, history->source, (TcSide){checked, &checked->trials.items[set]}, set,
                                        tolerance_on(history, set));
  tc_allow_open_results(&judgement);
  if (!tc_verdict_is_finding(judgement.verdict)) return false;
  *tally = (TcTally){.worst = judgement, .worst_set = set, .is_of_past_step = true};
  return true;
}

// Runs the versions that are kept on the last set. False if one of them does not finish.
static bool catch_up(const TcHistory *history) {
  int set = history->pool.sets.count - 1;
  TcVersion *kept[] = {history->source, history->origin, history->checked};
  // A set of given inputs has the first one's arguments.
  const TcVersion *model = history->source ? history->source : history->checked;
  bool have_finished = true;
  for (int i = 0; i < TC_COUNT(kept) && (have_finished || i > 1); i++) {
    if (!kept[i] || kept[i]->trials.count > set) continue;
    const TcRunResult *shapes =
        kept[i] == history->source ? NULL : &model->trials.items[history->source ? set : 0].result;
    have_finished &= tc_pool_run(&history->pool, kept[i], set, shapes, 0)->status == TC_RUN_OK;
    if (!have_finished && kept[i] == history->source) break;
  }
  return have_finished;
}

// Trials move as their lists grow, so a tally that is no finding is made afresh.
static void try_more_sets(TcHistory *history, TcVersion *version, TcTally *tally) {
  TcInputSetList proposals = tc_pool_propose(&history->pool, history->source, history->checked, version);
  for (int i = 0; i < proposals.count && !tc_verdict_is_finding(tally->worst.verdict); i++) {
    int set = history->pool.sets.count;
    TC_PUSH(&history->pool.arena, &history->pool.sets, proposals.items[i]);
    bool have_finished = catch_up(history);
    bool source_has_finished = history->source && history->source->trials.items[set].result.status == TC_RUN_OK;
    bool was_run = history->checked->trials.count > set;
    if (source_has_finished && was_run && shows_past_fault(history, set, tally)) return;
    if (!have_finished) {
      tc_drop_set(history, set);
      continue;
    }
    run_set(history, version, set, 0);
    if (drop_if_racing(history, version, set)) continue;
    tally_sets(history, version, set, tally);
    if (tc_verdict_is_finding(tally->worst.verdict)) return;
  }
  if (proposals.count == 0 || tally->worst.verdict <= TC_VERDICT_ROUNDING) return;
  *tally = (TcTally){0};
  tally_sets(history, version, 0, tally);
}

TcTally tc_tally_version(TcHistory *history, TcVersion *version) {
  const TcSearch *search = history->pool.inputs.generated.search;
  tc_goals_begin(&version->goals, version->module, search ? &search->settled : NULL);
  TcTally tally = tally_known_sets(history, version);
  bool has_finished = tally.worst.verdict <= TC_VERDICT_ROUNDING || is_undecided(&tally.worst);
  if (has_finished) try_more_sets(history, version, &tally);
  return tally;
}
