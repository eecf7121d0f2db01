#include "checker/compare/judge.h"

#include <math.h>

#include "checker/compare/precision.h"
#include "checker/compare/printed.h"

static TcVerdict verdict_of(const TcComparison *comparison) {
  if (comparison->first_change == TC_ELEMENT_POISONED) return TC_VERDICT_UNDEFINED;
  if (comparison->wrong > 0) return TC_VERDICT_DIFFERS;
  if (comparison->undecided > 0) return TC_VERDICT_UNCHECKED;
  return comparison->moved > 0 ? TC_VERDICT_ROUNDING : TC_VERDICT_IDENTICAL;
}

// Gives how many elements are undecided.
static int64_t judge_output(TcJudgement *judgement, const TcOutput *output) {
  TcOutputPair pair = tc_evidence_on(&judgement->evidence, output);
  TcComparison comparison = {.first = -1};
  TcVerdict verdict = pair.later ? TC_VERDICT_DIFFERS : TC_VERDICT_UNCHECKED;
  if (pair.later && tc_outputs_are_comparable(output, pair.later)) {
    if (pair.earlier_wide || pair.spread) tc_summarise_moves(&pair);
    comparison = tc_compare_outputs(&pair, judgement->tolerance);
    verdict = verdict_of(&comparison);
  }
  judgement->moved += comparison.moved;
  judgement->largest_move = fmax(judgement->largest_move, comparison.largest_move);
  if (tc_verdict_outranks(verdict, judgement->verdict)) {
    judgement->verdict = verdict;
    judgement->kind = verdict == TC_VERDICT_UNDEFINED ? TC_FINDING_POISON : TC_FINDING_NONE;
    judgement->outputs = pair;
    judgement->comparison = comparison;
  }
  return comparison.undecided;
}

static bool has_floats(const TcOp *module) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, module);
  bool found = false;
  for (int i = 0; i < ops.count && !found; i++) {
    TcValueList operands = ops.items[i]->operands;
    for (int j = 0; j < operands.count; j++) found = found || tc_scalar_type_of(operands.items[j]->type).format;
  }
  tc_arena_free(&arena);
  return found;
}

typedef enum Printing { PRINTS_THE_SAME, PRINTS_OTHER_NUMBERS, PRINTS_OTHERWISE } Printing;

static Printing compare_printing(const TcTrial *earlier, const TcTrial *later) {
  TcText description = {0};
  bool has_changed =
      !later->is_on_hardware && tc_printed_text_changed(&earlier->printed, &later->printed, &description);
  tc_text_free(&description);
  if (!has_changed) return PRINTS_THE_SAME;
  return tc_prints_other_numbers(&earlier->printed, &earlier->result, &later->printed, &later->result)
             ? PRINTS_OTHER_NUMBERS
             : PRINTS_OTHERWISE;
}

// Rounding could have chosen between two texts.
static void judge_printed_text(TcJudgement *judgement) {
  bool may_be_rounding =
      judgement->tolerance.mode != TC_TOLERATE_NOTHING && has_floats(judgement->evidence.earlier.version->module);
  TcVerdict verdict = may_be_rounding ? TC_VERDICT_UNCHECKED : TC_VERDICT_DIFFERS;
  if (!tc_verdict_outranks(verdict, judgement->verdict)) return;
  judgement->verdict = verdict;
  judgement->outputs = (TcOutputPair){0};
}

// On the evidence so far. Gives how many elements are undecided.
static int64_t judge_outputs(TcJudgement *judgement, Printing printing) {
  *judgement =
      (TcJudgement){judgement->evidence, judgement->tolerance, judgement->spans_steps, .verdict = TC_VERDICT_IDENTICAL};
  const TcRunResult *earlier = &judgement->evidence.earlier.trial->result;
  int64_t undecided = 0;
  for (int i = 0; i < earlier->outputs.count; i++) undecided += judge_output(judgement, &earlier->outputs.items[i]);
  for (int i = 0; printing == PRINTS_OTHER_NUMBERS && i < earlier->printed_values.count; i++)
    undecided += judge_output(judgement, &earlier->printed_values.items[i]);
  if (printing == PRINTS_OTHERWISE) judge_printed_text(judgement);
  return undecided;
}

bool tc_had_free_order(const TcJudgement *judgement) {
  const TcTrial *later = judgement->evidence.later.trial;
  return later->is_on_hardware && later->result.unstable_branch;
}

static void judge_precision(TcJudgement *judgement) {
  const TcVersion *later = judgement->evidence.later.version;
  bool is_tolerated = judgement->tolerance.mode == TC_TOLERATE_DISTANCE;
  if (!later || is_tolerated || judgement->spans_steps || tc_verdict_is_finding(judgement->verdict)) return;
  judgement->grants_less_precision =
      tc_grants_less_precision(judgement->evidence.earlier.version->module, later->module, NULL);
  if (!judgement->grants_less_precision) return;
  judgement->verdict = TC_VERDICT_DIFFERS;
  judgement->outputs = (TcOutputPair){0};
}

void tc_judge(TcJudgement *judgement) {
  TcEvidence *evidence = &judgement->evidence;
  const TcRunResult *later = &evidence->later.trial->result;
  if (later->status != TC_RUN_OK) {
    judgement->verdict = tc_verdict_of_run(later->status);
    judgement->kind = later->status == TC_RUN_UNDEFINED ? later->finding.kind : TC_FINDING_NONE;
    return;
  }
  Printing printing = compare_printing(evidence->earlier.trial, evidence->later.trial);
  bool is_open = true;
  while (is_open) {
    bool has_undecided = judge_outputs(judgement, printing) > 0;
    is_open = has_undecided && !tc_verdict_is_finding(judgement->verdict) && tc_gather_more(evidence);
  }
  judge_precision(judgement);
  if (judgement->verdict == TC_VERDICT_DIFFERS && tc_had_free_order(judgement))
    judgement->verdict = TC_VERDICT_UNCHECKED;
}
