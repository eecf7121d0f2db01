#include "checker/compare/open_results.h"

#include "checker/inputs/novelty.h"

static bool is_stablehlo(const TcOp *op) {
  return tc_op_in_dialect(op, TC_DIALECT_STABLEHLO);
}

// The verdict against an earlier run in which those results are poison. It is unchecked if that poison steers the run.
static TcVerdict verdict_with(const TcJudgement *failed, TcOpenResults open_results) {
  TcSide earlier = failed->evidence.earlier;
  TcTrial open = {.launch = earlier.trial->launch};
  TcJudgement judgement = {
      .evidence = {.earlier = {earlier.version, &open}, .later = failed->evidence.later, .run = failed->evidence.run},
      .tolerance = failed->tolerance,
      .spans_steps = failed->spans_steps,
      .verdict = TC_VERDICT_UNCHECKED,
  };
  TcRunOptions options = failed->evidence.run;
  options.open_results = open_results;
  tc_trial_rerun(earlier.version, earlier.trial, &options, &open.result);
  bool has_poison = false;
  for (int i = 0; i < open.result.outputs.count; i++) has_poison |= open.result.outputs.items[i].poison != NULL;
  if (open.result.status == TC_RUN_OK && has_poison) {
    tc_judge(&judgement);
  } else if (open.result.status == TC_RUN_OK || open.result.finding.kind != TC_FINDING_POISON) {
    judgement.verdict = failed->verdict;
  }
  tc_trial_free(&open);
  return judgement.verdict;
}

void tc_allow_open_results(TcJudgement *judgement) {
  if (!tc_verdict_is_finding(judgement->verdict) || judgement->tolerance.mode == TC_TOLERATE_NOTHING ||
      tc_count_ops(judgement->evidence.earlier.version->module, is_stablehlo) == 0)
    return;
  // Undefined behaviour is no choice, but poison is what arith makes of a float that no integer holds.
  if (judgement->verdict == TC_VERDICT_UNDEFINED && judgement->kind != TC_FINDING_POISON) return;
  if (verdict_with(judgement, TC_OPEN_FREE_POISON) <= TC_VERDICT_ROUNDING) {
    *judgement = (TcJudgement){.evidence = judgement->evidence, .verdict = TC_VERDICT_ROUNDING};
  } else if (!tc_verdict_is_finding(verdict_with(judgement, TC_OPEN_ALL_POISON))) {
    *judgement = (TcJudgement){
        .evidence = judgement->evidence, .verdict = TC_VERDICT_UNCHECKED, .breach = TC_BREACH_OPEN_CHOICE};
  } else {
    // Those judgements ended the life of this one's evidence.
    judgement->evidence =
        (TcEvidence){judgement->evidence.earlier, judgement->evidence.later, .run = judgement->evidence.run};
    tc_judge(judgement);
  }
}
