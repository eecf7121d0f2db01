#include "checker/compare/evidence.h"

#include <stdlib.h>

#include "checker/compare/precision.h"
#include "checker/compare/sharing.h"
#include "checker/inputs/choices.h"

// With so many products, a wide run takes far longer than the perturbed runs do, and its bounds say nothing.
static bool is_whole_model(const TcEvidence *evidence) {
  return evidence->earlier.trial->result.products >= INT64_C(1) << 28;
}

static void rerun(const void *state, const TcRunOptions *options, TcRunResult *result) {
  const TcSide *side = state;
  TcText printed = {0};
  TcRunOptions own = *options;
  own.printed = side->trial->result.effects[TC_EFFECT_PRINT].count > 0 ? &printed : NULL;
  tc_trial_rerun(side->version, side->trial, &own, result);
  tc_text_free(&printed);
}

// Where a table of positions flips, the model is another one, and a spread as wide as that would hide any fault.
static TcRunOptions noisy_options(const TcEvidence *evidence) {
  TcRunOptions options = evidence->run;
  options.holds_fixed_decisions = is_whole_model(evidence);
  return options;
}

static void measure_spread(TcEvidence *evidence) {
  TcTrial *trial = evidence->earlier.trial;
  TcSampling sampling = {.runs = is_whole_model(evidence) ? 5 : 8, .scale = 1};
  tc_spread_measure(&trial->spread, &trial->result, noisy_options(evidence), sampling, rerun, &evidence->earlier);
  evidence->has_narrow_format = tc_has_narrow_format(evidence->earlier.version->module);
}

static void measure_reach(TcEvidence *evidence) {
  TcTrial *trial = evidence->earlier.trial;
  TcSampling sampling = {
      .runs = is_whole_model(evidence) ? 4 : 8, .scale = TC_REACH_SCALE, .is_paired = true, .keeps_most = true};
  tc_spread_measure(&trial->reach, &trial->result, noisy_options(evidence), sampling, rerun, &evidence->earlier);
}

// The caller frees `is_shared`.
static TcRunOptions wide_options(const TcEvidence *evidence, const TcSide *side, bool charges_own_slack) {
  bool is_earlier = side == &evidence->earlier;
  const TcVersion *other = is_earlier ? evidence->later.version : evidence->earlier.version;
  TcRunOptions options = evidence->run;
  options.wide = true;
  options.is_shared = charges_own_slack ? tc_find_shared_ops(side->version->module, other->module, is_earlier) : NULL;
  return options;
}

static void widen(const TcEvidence *evidence, const TcSide *side, bool charges_own_slack) {
  TcTrial *trial = side->trial;
  // Own slack is that of one pair of versions.
  if (trial->is_on_hardware || (trial->has_wide && !trial->has_own_slack && !charges_own_slack)) return;
  tc_trial_forget_wide(trial);
  TcRunOptions options = wide_options(evidence, side, charges_own_slack);
  rerun(side, &options, &trial->wide);
  trial->has_wide = true;
  trial->has_own_slack = charges_own_slack;
  free((void *)options.is_shared);
}

static void widen_both(TcEvidence *evidence, bool charges_own_slack) {
  widen(evidence, &evidence->earlier, charges_own_slack);
  widen(evidence, &evidence->later, charges_own_slack);
  evidence->has_wide = true;
  const TcVersion *later = evidence->later.version;
  evidence->has_coarser_format = later && tc_has_coarser_format(evidence->earlier.version->module, later->module);
}

static void find_bounds(TcEvidence *evidence) {
  widen_both(evidence, false);
}

static void find_own_slack(TcEvidence *evidence) {
  widen_both(evidence, evidence->later.version != NULL);
}

static void measure_formula_spread(const TcEvidence *evidence, const TcSide *side) {
  TcRunOptions options = wide_options(evidence, side, true);
  TcSampling sampling = {.runs = is_whole_model(evidence) ? 2 : 8, .scale = 1, .is_paired = true};
  tc_spread_measure(&side->trial->formula_spread, &side->trial->wide, options, sampling, rerun, side);
  free((void *)options.is_shared);
}

static void measure_formula_spreads(TcEvidence *evidence) {
  if (!evidence->later.version) return;
  measure_formula_spread(evidence, &evidence->earlier);
  measure_formula_spread(evidence, &evidence->later);
}

bool tc_gather_more(TcEvidence *evidence) {
  typedef void Stage(TcEvidence * evidence);
  static Stage *const for_kernels[] = {find_bounds,    measure_spread,          measure_reach,
                                       find_own_slack, measure_formula_spreads, NULL};
  static Stage *const for_models[] = {measure_spread, measure_reach, find_own_slack, measure_formula_spreads, NULL};
  Stage *next = (is_whole_model(evidence) ? for_models : for_kernels)[evidence->stages_done];
  if (!next) return false;
  next(evidence);
  evidence->stages_done++;
  return true;
}

bool tc_gather_other_orders(TcEvidence *evidence) {
  TcTrial *trial = evidence->earlier.trial;
  if (evidence->has_tried_orders || trial->launch.ranks > 0 || !tc_has_free_order(evidence->earlier.version->module))
    return false;
  for (int i = 0; !trial->has_other_orders && i < TC_COUNT(trial->other_orders); i++) {
    TcLaunch launch = trial->launch;
    launch.choices.order = (launch.choices.order + 1 + i) % TC_ORDER_COUNT;
    tc_interpret_as_source(evidence->earlier.version->signature, &launch, &trial->result, &evidence->run,
                           &trial->other_orders[i]);
  }
  trial->has_other_orders = evidence->has_tried_orders = true;
  return true;
}

bool tc_gather_flushed(TcEvidence *evidence) {
  TcTrial *trial = evidence->earlier.trial;
  if (evidence->has_tried_flushing || !evidence->later.trial->may_be_on_gpu ||
      !tc_op_is(evidence->earlier.version->entry, TC_OP_TT_FUNC))
    return false;
  for (int i = 0; !trial->has_flushed && i < TC_COUNT(trial->flushed); i++) {
    TcRunOptions options = evidence->run;
    options.flushing = TC_FLUSHES_ROOTS + i;
    rerun(&evidence->earlier, &options, &trial->flushed[i]);
  }
  trial->has_flushed = evidence->has_tried_flushing = true;
  return true;
}

// Rounding could have moved some addresses or masks, but did not.
static bool took_one_course(const TcRunResult *earlier, const TcRunResult *later) {
  return earlier->unstable_branch && later->unstable_branch && earlier->unstable_hash == later->unstable_hash &&
         !earlier->has_unstable_condition && !later->has_unstable_condition;
}

TcOutputPair tc_evidence_on(const TcEvidence *evidence, const TcOutput *output) {
  const TcTrial *earlier = evidence->earlier.trial;
  const TcTrial *later = evidence->later.trial;
  TcOutputPair pair = {.earlier = output, .later = tc_counterpart(&later->result, output)};
  for (int i = 0; evidence->has_tried_orders && i < TC_COUNT(pair.in_other_orders); i++)
    pair.in_other_orders[i] = tc_counterpart(&earlier->other_orders[i], output);
  for (int i = 0; evidence->has_tried_flushing && i < TC_COUNT(pair.flushed); i++)
    pair.flushed[i] = tc_counterpart(&earlier->flushed[i], output);
  if (evidence->stages_done == 0) return pair;
  pair.spread = tc_deviations_of(&earlier->spread, output);
  pair.reach = tc_deviations_of(&earlier->reach, output);
  pair.has_narrow_format = evidence->has_narrow_format;
  if (!evidence->has_wide) return pair;
  bool is_alike = took_one_course(&earlier->wide, &later->wide);
  pair.earlier_wide = tc_counterpart(&earlier->wide, output);
  pair.later_wide = later->wide.unstable_branch && !is_alike ? NULL : tc_counterpart(&later->wide, output);
  pair.formula_spreads[0] = tc_deviations_of(&earlier->formula_spread, pair.earlier_wide);
  pair.formula_spreads[1] = tc_deviations_of(&later->formula_spread, pair.later_wide);
  pair.has_own_slack = earlier->has_own_slack;
  pair.is_unstable = earlier->wide.unstable_branch && !is_alike;
  pair.has_coarser_format = evidence->has_coarser_format;
  return pair;
}
