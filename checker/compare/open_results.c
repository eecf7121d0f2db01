#include "checker/compare/open_results.h"

#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/compare/precision.h"
#include "checker/inputs/novelty.h"
#include "ir/dialects/stablehlo/stablehlo.h"

enum { FILLER_COUNT = TC_OPEN_POISON - TC_OPEN_ZERO };

static bool may_leave_open(const TcOp *op) {
  if (!tc_op_in_dialect(op, TC_DIALECT_STABLEHLO) && !tc_op_in_dialect(op, TC_DIALECT_CHLO)) return false;
  switch (tc_hlo_applied_op(op)) {
  case TC_OP_STABLEHLO_DIVIDE:
  case TC_OP_STABLEHLO_REMAINDER:
  case TC_OP_STABLEHLO_POWER: return tc_hlo_kind(tc_op_result(op)->type) & TC_HLO_INTEGER;
  case TC_OP_STABLEHLO_CONVERT:
    return (tc_hlo_kind(op->operands.items[0]->type) & TC_HLO_INEXACT) &&
           (tc_hlo_kind(tc_op_result(op)->type) & TC_HLO_INTEGER);
  case TC_OP_STABLEHLO_SORT: return !tc_op_flag(op, "is_stable");
  case TC_OP_STABLEHLO_CHOLESKY:
  case TC_OP_STABLEHLO_CUSTOM_CALL:
  case TC_OP_STABLEHLO_RNG:
  case TC_OP_STABLEHLO_RNG_BIT_GENERATOR:
  case TC_OP_STABLEHLO_SCATTER:
  case TC_OP_STABLEHLO_SELECT_AND_SCATTER: return true;
  default: return false;
  }
}

static bool has(const TcVersion *version, bool (*test)(const TcOp *op)) {
  return version && tc_count_ops(version->module, test) > 0;
}

// The caller frees it.
static TcTrial trial_with(const TcEvidence *evidence, TcSide side, TcOpenResults open_results) {
  TcTrial trial = {.launch = side.trial->launch};
  TcText printed = {0};
  TcRunOptions options = evidence->run;
  options.open_results = open_results;
  options.printed = &printed;
  tc_trial_rerun(side.version, side.trial, &options, &trial.result);
  trial.printed = printed;
  return trial;
}

// The verdict if that were the earlier trial. This ends the life of the judgement's evidence.
static TcVerdict verdict_against(const TcJudgement *failed, TcTrial *earlier, TcOpenResults open_results) {
  TcJudgement judgement = {
      .evidence = {{failed->evidence.earlier.version, earlier}, failed->evidence.later, .run = failed->evidence.run},
      .tolerance = failed->tolerance,
      .spans_steps = failed->spans_steps,
  };
  judgement.evidence.run.open_results = open_results;
  tc_judge(&judgement);
  return judgement.verdict;
}

static void conclude(TcJudgement *judgement, TcVerdict verdict, TcBreach breach) {
  *judgement = (TcJudgement){.evidence = judgement->evidence, .verdict = verdict, .breach = breach};
}

static bool is_steered(const TcRunResult *result) {
  return result->status == TC_RUN_UNDEFINED && result->finding.kind == TC_FINDING_POISON;
}

static TcPoison poison_at(const TcOutput *output, int64_t element) {
  return output->poison ? output->poison[element] : 0;
}

static const TcOutput *comparable_output(const TcRunResult *result, const TcOutput *output) {
  const TcOutput *other = result->status == TC_RUN_OK ? tc_counterpart(result, output) : NULL;
  return other && tc_outputs_are_comparable(output, other) ? other : NULL;
}

static bool holds_filler(const TcArray *array, int64_t element, TcOpenResults filler) {
  TcLane lane = tc_open_filler(filler, array->element);
  if (array->element.format) return tc_array_real(array, element) == lane.real;
  return tc_int_canonical(array->element.width, (uint64_t)tc_array_get(array, element)) == lane.integer;
}

// Depending on an open value is no excuse: a clamped one is not free to be anything. The element must be such a value
// itself, or what some filler makes of it, or the poison that arith makes of a float that no integer holds.
static bool is_excused(const TcOutput *chosen, const TcOutput *const *filled, const TcOutput *later, int64_t element) {
  bool is_open_value = true;
  bool varies = false;
  for (int i = 0; i < FILLER_COUNT; i++) {
    is_open_value &= filled[i] && holds_filler(&filled[i]->array, element, TC_OPEN_ZERO + i);
    if (!filled[i] || tc_array_get(&filled[i]->array, element) == tc_array_get(&chosen->array, element)) continue;
    varies = true;
    if (!poison_at(later, element) && tc_array_get(&filled[i]->array, element) == tc_array_get(&later->array, element))
      return true;
  }
  return is_open_value || (varies && tc_poison_cause(poison_at(later, element)) == TC_POISON_OUT_OF_RANGE);
}

// An element that is poison in the earlier run may become anything.
static void poison_excused(const TcEvidence *evidence, const TcTrial *trials, TcOutput *chosen) {
  const TcOutput *later = comparable_output(&evidence->later.trial->result, chosen);
  const TcOutput *filled[FILLER_COUNT];
  for (int i = 0; i < FILLER_COUNT; i++) filled[i] = comparable_output(&trials[i].result, chosen);
  for (int64_t i = 0, count = tc_array_count(&chosen->array); later && i < count; i++) {
    if (!is_excused(chosen, filled, later, i)) continue;
    if (!chosen->poison) chosen->poison = tc_allocate((size_t)count * sizeof *chosen->poison);
    chosen->poison[i] = tc_poison(evidence->earlier.version->entry, TC_POISON_UNSPECIFIED);
  }
}

static bool is_another_choice(const TcJudgement *failed) {
  const TcEvidence *evidence = &failed->evidence;
  TcTrial filled[FILLER_COUNT];
  for (int i = 0; i < FILLER_COUNT; i++) filled[i] = trial_with(evidence, evidence->earlier, TC_OPEN_ZERO + i);
  TcTrial chosen = trial_with(evidence, evidence->earlier, TC_OPEN_CHOSEN);
  for (int i = 0; i < chosen.result.outputs.count; i++)
    poison_excused(evidence, filled, &chosen.result.outputs.items[i]);
  for (int i = 0; i < FILLER_COUNT; i++) tc_trial_free(&filled[i]);
  bool is_clean =
      chosen.result.status == TC_RUN_OK && verdict_against(failed, &chosen, TC_OPEN_CHOSEN) <= TC_VERDICT_ROUNDING;
  tc_trial_free(&chosen);
  return is_clean;
}

// Whether all that is wrong depends on open results.
static bool follows_open_results(const TcJudgement *failed) {
  TcTrial open = trial_with(&failed->evidence, failed->evidence.earlier, TC_OPEN_POISON);
  bool follows = open.result.status == TC_RUN_OK
                     ? !tc_verdict_is_finding(verdict_against(failed, &open, TC_OPEN_CHOSEN))
                     : is_steered(&open.result);
  tc_trial_free(&open);
  return follows;
}

static bool names_a_dot_format(const TcOp *op) {
  return tc_op_is(op, TC_OP_STABLEHLO_DOT_GENERAL) && tc_hlo_dot_operand_format(op, 0);
}

static bool has_whole_factors(const TcOp *op) {
  if (!tc_hlo_has_default_precision(op)) return false;
  for (int side = 0; side < 2; side++) {
    const TcValue *factor = op->operands.items[side];
    if (factor->type->element->format != &tc_f32 || tc_op_is(factor->op, TC_OP_STABLEHLO_CONVERT)) return false;
  }
  return true;
}

// The leeway is the dot's own, so a version that keeps every such dot gets none.
static bool may_have_cut_factors(const TcEvidence *evidence) {
  const TcVersion *earlier = evidence->earlier.version;
  const TcVersion *later = evidence->later.version;
  return later && tc_count_ops(later->module, has_whole_factors) < tc_count_ops(earlier->module, has_whole_factors) &&
         (tc_has_coarser_format(earlier->module, later->module) ||
          tc_count_ops(later->module, names_a_dot_format) > tc_count_ops(earlier->module, names_a_dot_format));
}

static TcVerdict verdict_with_cut_factors(const TcJudgement *failed) {
  TcTrial cut = trial_with(&failed->evidence, failed->evidence.earlier, TC_OPEN_BF16_FACTORS);
  TcVerdict verdict =
      cut.result.status == TC_RUN_OK ? verdict_against(failed, &cut, TC_OPEN_BF16_FACTORS) : failed->verdict;
  tc_trial_free(&cut);
  tc_trial_forget_rounding(failed->evidence.later.trial);
  return verdict;
}

static void review_finding(TcJudgement *judgement) {
  // Undefined behaviour is no choice, but poison is what arith makes of a float that no integer holds.
  if (judgement->verdict == TC_VERDICT_UNDEFINED && judgement->kind != TC_FINDING_POISON) return;
  TcEvidence *evidence = &judgement->evidence;
  bool has_open_ops = has(evidence->earlier.version, may_leave_open);
  if (has_open_ops && follows_open_results(judgement)) {
    bool is_clean = is_another_choice(judgement);
    conclude(judgement, is_clean ? TC_VERDICT_ROUNDING : TC_VERDICT_UNCHECKED,
             is_clean ? TC_NO_BREACH : TC_BREACH_OPEN_CHOICE);
    return;
  }
  bool may_be_cut = may_have_cut_factors(evidence);
  TcVerdict verdict = may_be_cut ? verdict_with_cut_factors(judgement) : judgement->verdict;
  if (verdict <= TC_VERDICT_ROUNDING) {
    conclude(judgement, TC_VERDICT_ROUNDING, TC_NO_BREACH);
  } else if (!tc_verdict_is_finding(verdict)) {
    conclude(judgement, TC_VERDICT_UNCHECKED, TC_BREACH_OPEN_CHOICE);
  } else if (has_open_ops || may_be_cut) {
    // Those judgements ended the life of this one's evidence.
    *evidence = (TcEvidence){evidence->earlier, evidence->later, .run = evidence->run};
    tc_judge(judgement);
  }
}

static bool has_more_poison(const TcRunResult *earlier, const TcRunResult *later) {
  for (int i = 0; i < earlier->outputs.count; i++) {
    const TcOutput *before = &earlier->outputs.items[i];
    const TcOutput *after = comparable_output(later, before);
    for (int64_t j = 0, count = after && after->poison ? tc_array_count(&after->array) : 0; j < count; j++) {
      if (after->poison[j] && !poison_at(before, j)) return true;
    }
  }
  return false;
}

// A pass that makes a stable sort unstable changes nothing on our interpreter, but may on any other implementation.
static bool has_opened_results(const TcEvidence *evidence) {
  if (evidence->later.trial->is_on_hardware || !has(evidence->later.version, may_leave_open)) return false;
  TcTrial later = trial_with(evidence, evidence->later, TC_OPEN_POISON);
  bool has_opened = is_steered(&later.result) || has_more_poison(&evidence->earlier.trial->result, &later.result);
  if (has_opened) {
    TcTrial earlier = trial_with(evidence, evidence->earlier, TC_OPEN_POISON);
    has_opened = earlier.result.status == TC_RUN_OK &&
                 (is_steered(&later.result) || has_more_poison(&earlier.result, &later.result));
    tc_trial_free(&earlier);
  }
  tc_trial_free(&later);
  return has_opened;
}

void tc_allow_open_results(TcJudgement *judgement) {
  if (judgement->tolerance.mode == TC_TOLERATE_NOTHING) return;
  if (tc_verdict_is_finding(judgement->verdict)) review_finding(judgement);
  if (judgement->verdict <= TC_VERDICT_ROUNDING && has_opened_results(&judgement->evidence))
    conclude(judgement, TC_VERDICT_UNCHECKED, TC_BREACH_OPENED_RESULT);
}
