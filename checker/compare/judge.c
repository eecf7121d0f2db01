#include "checker/compare/judge.h"

#include <math.h>
#include <xxhash.h>

#include "checker/compare/barriers.h"
#include "checker/compare/free_order.h"
#include "checker/compare/precision.h"
#include "checker/compare/printed.h"
#include "checker/inputs/choices.h"
#include "checker/inputs/novelty.h"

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
    tc_allow_permutations(&judgement->evidence, &pair, &comparison);
    verdict = verdict_of(&comparison);
  }
  judgement->moved += comparison.moved;
  judgement->largest_move = fmax(judgement->largest_move, comparison.largest_move);
  if (tc_verdict_outranks(verdict, judgement->verdict)) {
    judgement->verdict = verdict;
    judgement->kind = verdict == TC_VERDICT_UNDEFINED ? TC_FINDING_POISON : TC_FINDING_NONE;
    judgement->breach = TC_NO_BREACH;
    judgement->outputs = pair;
    judgement->comparison = comparison;
  }
  return comparison.undecided;
}

static bool takes_floats(const TcOp *op) {
  for (int i = 0; i < op->operands.count; i++) {
    if (tc_scalar_type_of(op->operands.items[i]->type).format) return true;
  }
  return false;
}

typedef enum Printing { PRINTS_THE_SAME, PRINTS_OTHER_NUMBERS, PRINTS_IN_ANOTHER_ORDER, PRINTS_OTHERWISE } Printing;

// The lines of several programs, lanes or iterations may come in any order.
static bool frees_order_of_prints(const TcOp *op) {
  return tc_is_parallel_loop(op) || tc_op_has_trait(op, TC_STRUCTURED) || tc_op_is(op, TC_OP_TT_PRINT) ||
         tc_op_is(op, TC_OP_TILE_PRINT);
}

static bool is_sequential(TcSide side) {
  const TcLaunch *launch = &side.trial->launch;
  return !side.version->has_lowered_kernel && launch->ranks == 0 && tc_shape_element_count(3, launch->grid) == 1 &&
         tc_count_ops(side.version->module, frees_order_of_prints) == 0;
}

static Printing compare_printing(const TcEvidence *evidence) {
  const TcTrial *earlier = evidence->earlier.trial;
  const TcTrial *later = evidence->later.trial;
  const char *text = tc_text_string(&earlier->printed);
  if (later->is_on_hardware || strcmp(text, tc_text_string(&later->printed)) == 0) return PRINTS_THE_SAME;
  TcText description = {0};
  bool has_changed = tc_printed_text_changed(&earlier->printed, &later->printed,
                                             tc_has_tritons_threads(evidence->later.version), &description);
  tc_text_free(&description);
  if (!has_changed) {
    bool has_order = !strstr(text, "poison") && is_sequential(evidence->earlier) && is_sequential(evidence->later);
    return has_order ? PRINTS_IN_ANOTHER_ORDER : PRINTS_THE_SAME;
  }
  return tc_prints_other_numbers(&earlier->printed, &earlier->result, &later->printed, &later->result)
             ? PRINTS_OTHER_NUMBERS
             : PRINTS_OTHERWISE;
}

static void note_breach(TcJudgement *judgement, TcBreach breach, TcVerdict verdict) {
  if (!tc_verdict_outranks(verdict, judgement->verdict)) return;
  judgement->verdict = verdict;
  judgement->breach = breach;
  judgement->outputs = (TcOutputPair){0};
  judgement->comparison = (TcComparison){.first = -1};
}

static bool decides_on_floats(const TcOp *op) {
  return takes_floats(op) && op->results.count > 0 && !tc_scalar_type_of(tc_op_result(op)->type).format;
}

// Rounding could have chosen another text, or another call.
static TcVerdict verdict_on_another_course(const TcJudgement *judgement, bool (*matters)(const TcOp *op)) {
  bool may_be_rounding = judgement->tolerance.mode != TC_TOLERATE_NOTHING &&
                         tc_count_ops(judgement->evidence.earlier.version->module, matters) > 0;
  return may_be_rounding ? TC_VERDICT_UNCHECKED : TC_VERDICT_DIFFERS;
}

int tc_first_other_call(const TcRunResult *earlier, const TcRunResult *later) {
  TcOutputList before = earlier->effects[TC_EFFECT_CALL];
  TcOutputList after = later->effects[TC_EFFECT_CALL];
  int same = 0;
  while (same < before.count && same < after.count && strcmp(before.items[same].name, after.items[same].name) == 0)
    same++;
  return same == before.count && same == after.count ? -1 : same;
}

// `in_order` counts the order of the calls that have results too.
static uint64_t hash_of_calls(const TcRunResult *result, bool in_order) {
  TcOutputList calls = result->effects[TC_EFFECT_CALL];
  uint64_t ordered = 0;
  uint64_t unordered = 0;
  for (int i = 0; i < calls.count; i++) {
    const TcOutput *call = &calls.items[i];
    bool is_ordered = in_order || !call->is_result;
    uint64_t hash = XXH3_64bits_withSeed(call->name, strlen(call->name), is_ordered ? ordered : 0);
    hash = XXH3_64bits_withSeed(call->array.bytes, tc_array_size(&call->array), hash);
    *(is_ordered ? &ordered : &unordered) += hash;
  }
  return ordered ^ unordered;
}

// A function that is called for its results may do nothing else, which only its compiler knows.
static bool only_reorders_functions(const TcRunResult *earlier, const TcRunResult *later) {
  return hash_of_calls(earlier, true) != hash_of_calls(later, true) &&
         hash_of_calls(earlier, false) == hash_of_calls(later, false);
}

static int64_t judge_list(TcJudgement *judgement, TcOutputList outputs) {
  int64_t undecided = 0;
  for (int i = 0; i < outputs.count; i++) undecided += judge_output(judgement, &outputs.items[i]);
  return undecided;
}

// On the evidence so far. Gives how many elements are undecided.
static int64_t judge_outputs(TcJudgement *judgement, Printing printing) {
  *judgement =
      (TcJudgement){judgement->evidence, judgement->tolerance, judgement->spans_steps, .verdict = TC_VERDICT_IDENTICAL};
  const TcRunResult *earlier = &judgement->evidence.earlier.trial->result;
  const TcTrial *later = judgement->evidence.later.trial;
  int64_t undecided = judge_list(judgement, earlier->outputs);
  if (later->is_on_hardware) return undecided;

  undecided += judge_list(judgement, earlier->effects[TC_EFFECT_GLOBAL]);
  if (only_reorders_functions(earlier, &later->result)) {
    note_breach(judgement, TC_BREACH_ORDER_OF_CALLS, TC_VERDICT_UNCHECKED);
  } else if (tc_first_other_call(earlier, &later->result) < 0) {
    undecided += judge_list(judgement, earlier->effects[TC_EFFECT_CALL]);
  } else {
    note_breach(judgement, TC_BREACH_CALLS, verdict_on_another_course(judgement, decides_on_floats));
  }
  if (printing == PRINTS_OTHER_NUMBERS) undecided += judge_list(judgement, earlier->effects[TC_EFFECT_PRINT]);
  if (printing == PRINTS_OTHERWISE)
    note_breach(judgement, TC_BREACH_TEXT, verdict_on_another_course(judgement, takes_floats));
  if (printing == PRINTS_IN_ANOTHER_ORDER) note_breach(judgement, TC_BREACH_ORDER_OF_PRINTS, TC_VERDICT_DIFFERS);
  if (later->result.unconsumed_signals > earlier->unconsumed_signals)
    note_breach(judgement, TC_BREACH_SIGNALS, TC_VERDICT_DIFFERS);
  return undecided;
}

static void judge_precision(TcJudgement *judgement) {
  const TcVersion *later = judgement->evidence.later.version;
  bool is_tolerated = judgement->tolerance.mode == TC_TOLERATE_DISTANCE;
  if (!later || is_tolerated || judgement->spans_steps || tc_verdict_is_finding(judgement->verdict)) return;
  if (tc_grants_less_precision(judgement->evidence.earlier.version->module, later->module, NULL))
    note_breach(judgement, TC_BREACH_PRECISION, TC_VERDICT_DIFFERS);
}

static void judge_barriers(TcJudgement *judgement) {
  const TcVersion *later = judgement->evidence.later.version;
  if (!later || later->has_lowered_kernel || judgement->spans_steps || tc_verdict_is_finding(judgement->verdict))
    return;
  TcOrderLoss loss = tc_loss_of_barriers(&judgement->evidence);
  if (loss != TC_ORDER_KEPT)
    note_breach(judgement, TC_BREACH_BARRIER, loss == TC_ORDER_LOST ? TC_VERDICT_DIFFERS : TC_VERDICT_UNCHECKED);
}

void tc_judge(TcJudgement *judgement) {
  TcEvidence *evidence = &judgement->evidence;
  const TcRunResult *later = &evidence->later.trial->result;
  if (later->status != TC_RUN_OK) {
    judgement->verdict = tc_verdict_of_run(later->status);
    judgement->kind = later->status == TC_RUN_UNDEFINED ? later->finding.kind : TC_FINDING_NONE;
    return;
  }
  Printing printing = compare_printing(evidence);
  bool is_open = true;
  while (is_open) {
    bool has_undecided = judge_outputs(judgement, printing) > 0;
    bool has_moved_wrongly = judgement->verdict == TC_VERDICT_DIFFERS && judgement->comparison.wrong > 0;
    bool may_be_order = judgement->tolerance.mode == TC_TOLERATE_ROUNDING &&
                        (has_moved_wrongly || (has_undecided && evidence->has_wide));
    bool may_be_flushing = judgement->tolerance.mode != TC_TOLERATE_NOTHING &&
                           (has_moved_wrongly || (has_undecided && evidence->has_wide));
    is_open = (may_be_order && tc_gather_other_orders(evidence)) || (may_be_flushing && tc_gather_flushed(evidence)) ||
              (has_undecided && !tc_verdict_is_finding(judgement->verdict) && tc_gather_more(evidence));
  }
  judge_precision(judgement);
  judge_barriers(judgement);
  if (judgement->verdict == TC_VERDICT_DIFFERS && (tc_had_free_order(judgement) || tc_may_reorder_nans(judgement)))
    judgement->verdict = TC_VERDICT_UNCHECKED;
}
