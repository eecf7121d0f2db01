#include "checker/compare/judge.h"

#include <inttypes.h>
#include <math.h>

#include "checker/cases/values.h"
#include "checker/compare/printed.h"

static bool may_round(const TcOp *op) {
  return !tc_op_has_trait(op, TC_CONSTANT) && tc_op_effects(op) == 0 && op->operands.count > 0 &&
         tc_op_has_trait(op, TC_ELEMENTWISE | TC_CONTRACTION);
}

// Of the formats that the program computes in, as opposed to those that it only loads.
static int fewest_fraction_bits(const TcOp *module) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, module);
  int fewest = tc_f64.fraction_bits;
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    const TcFloatFormat *format = op->results.count > 0 ? tc_element_type(tc_op_result(op)->type)->format : NULL;
    if (format && format->fraction_bits < fewest && may_round(op)) fewest = format->fraction_bits;
  }
  tc_arena_free(&arena);
  return fewest;
}

static TcOutputPair pair_for(const TcJudgement *judgement, const TcOutput *output) {
  const TcTrial *earlier = judgement->earlier.trial;
  const TcTrial *later = judgement->later.trial;
  return (TcOutputPair){
      .earlier = output,
      .later = tc_counterpart(&later->result, output),
      .earlier_wide = tc_counterpart(&earlier->wide, output),
      .later_wide = later->wide.unstable_branch ? NULL : tc_counterpart(&later->wide, output),
      .is_unstable = earlier->wide.unstable_branch != NULL,
      .has_coarser_format = later->has_wide && judgement->later.version &&
                            fewest_fraction_bits(judgement->later.version->module) <
                                fewest_fraction_bits(judgement->earlier.version->module),
  };
}

static TcVerdict verdict_of(const TcComparison *comparison) {
  if (comparison->first_change == TC_ELEMENT_POISONED) return TC_VERDICT_UNDEFINED;
  if (comparison->wrong > 0) return TC_VERDICT_DIFFERS;
  if (comparison->undecided > 0) return TC_VERDICT_UNCHECKED;
  return comparison->moved > 0 ? TC_VERDICT_ROUNDING : TC_VERDICT_IDENTICAL;
}

static void judge_output(TcJudgement *judgement, const TcOutput *output) {
  TcOutputPair pair = pair_for(judgement, output);
  TcComparison comparison = {.first = -1};
  TcVerdict verdict = pair.later ? TC_VERDICT_DIFFERS : TC_VERDICT_UNCHECKED;
  if (pair.later && tc_outputs_are_comparable(output, pair.later)) {
    comparison = tc_compare_outputs(&pair, judgement->tolerance);
    if (comparison.undecided > 0) {
      tc_trial_widen(judgement->later.version, judgement->later.trial, &judgement->run);
      tc_trial_widen(judgement->earlier.version, judgement->earlier.trial, &judgement->run);
      pair = pair_for(judgement, output);
      comparison = tc_compare_outputs(&pair, judgement->tolerance);
    }
    verdict = verdict_of(&comparison);
  }
  judgement->moved += comparison.moved;
  judgement->largest_move = fmax(judgement->largest_move, comparison.largest_move);
  if (!tc_verdict_outranks(verdict, judgement->verdict)) return;
  judgement->verdict = verdict;
  judgement->kind = verdict == TC_VERDICT_UNDEFINED ? TC_FINDING_POISON : TC_FINDING_NONE;
  judgement->outputs = pair;
  judgement->comparison = comparison;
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

// Text carries no error bounds, so where rounding could have changed it, a change proves nothing.
static void judge_printed_text(TcJudgement *judgement) {
  const TcTrial *later = judgement->later.trial;
  if (later->is_on_hardware) return;
  TcText description = {0};
  bool has_changed = tc_printed_text_changed(&judgement->earlier.trial->printed, &later->printed, &description);
  tc_text_free(&description);
  if (!has_changed) return;
  bool may_be_rounding =
      judgement->tolerance.mode != TC_TOLERATE_NOTHING && has_floats(judgement->earlier.version->module);
  TcVerdict verdict = may_be_rounding ? TC_VERDICT_UNCHECKED : TC_VERDICT_DIFFERS;
  if (!tc_verdict_outranks(verdict, judgement->verdict)) return;
  judgement->verdict = verdict;
  judgement->outputs = (TcOutputPair){0};
}

// A GPU runs atomics in any order, so a result that depends on it may change.
static bool had_free_order(const TcJudgement *judgement) {
  return judgement->later.trial->is_on_hardware && judgement->later.trial->result.unstable_branch;
}

void tc_judge(TcJudgement *judgement) {
  const TcRunResult *earlier = &judgement->earlier.trial->result;
  const TcRunResult *later = &judgement->later.trial->result;
  if (later->status != TC_RUN_OK) {
    judgement->verdict = tc_verdict_of_run(later->status);
    judgement->kind = later->status == TC_RUN_UNDEFINED ? later->finding.kind : TC_FINDING_NONE;
    return;
  }
  judgement->verdict = TC_VERDICT_IDENTICAL;
  for (int i = 0; i < earlier->outputs.count; i++) judge_output(judgement, &earlier->outputs.items[i]);
  judge_printed_text(judgement);
  if (judgement->verdict == TC_VERDICT_DIFFERS && had_free_order(judgement)) judgement->verdict = TC_VERDICT_UNCHECKED;
}

// Messages

static void print_counts(TcText *out, const TcJudgement *judgement) {
  const TcComparison *comparison = &judgement->comparison;
  const TcArray *array = &judgement->outputs.earlier->array;
  int64_t count = tc_array_count(array);
  if (count == 1) return;
  tc_text_add(out, "; ");
  tc_count_print(out, comparison->wrong ? comparison->wrong : comparison->undecided);
  tc_text_add(out, " of ");
  tc_count_print(out, count);
  tc_text_add(out, !comparison->wrong      ? " elements cannot be judged"
                   : comparison->wrong > 1 ? " elements differ"
                                           : " elements differs");
  if (array->rank != 2 || comparison->wrong < 2) return;
  int64_t row = comparison->first / array->shape[1];
  if (row == comparison->last_wrong / array->shape[1]) tc_text_format(out, ", all in row %" PRId64, row);
}

static void print_why_undecided(TcText *out, const TcJudgement *judgement) {
  const TcRunResult *wide = &judgement->earlier.trial->wide;
  if (wide->status != TC_RUN_OK) {
    tc_text_format(out, "the run that finds the error bounds did not finish: %s", wide->finding.message);
  } else if (wide->unstable_branch) {
    tc_text_format(out, "rounding could have changed the course of '%s' at ", tc_op_name(wide->unstable_branch));
    tc_origin_print(out, wide->unstable_branch->context, wide->unstable_branch->origin);
  } else {
    tc_text_add(out, "its rounding error has no finite bound, or one too loose to tell");
  }
  tc_text_add(out, "\n  try other inputs, or set a tolerance with --rtol and --atol");
}

static void print_origin_of_poison(TcText *out, const TcJudgement *judgement) {
  TcFinding origin = {.message = "it was defined"};
  tc_describe_poison(&origin, judgement->later.version->entry,
                     judgement->outputs.later->poison[judgement->comparison.first]);
  tc_text_add(out, "\n  ");
  tc_describe_finding(out, &origin);
}

static void print_reason(TcText *out, const TcJudgement *judgement) {
  const TcOutputPair *pair = &judgement->outputs;
  int64_t element = judgement->comparison.first;
  TcShadow before = tc_output_shadow(pair->earlier_wide, element, tc_array_real(&pair->earlier->array, element));
  TcShadow after = tc_output_shadow(pair->later_wide, element, tc_array_real(&pair->later->array, element));
  switch (judgement->comparison.first_change) {
  case TC_ELEMENT_UNDECIDED:
    tc_text_add(out, "\n  ");
    print_why_undecided(out, judgement);
    break;
  case TC_ELEMENT_OUT_OF_BOUND:
    if (before.error > 0) tc_text_format(out, "\n  rounding explains at most %.9g +- %.2g", before.wide, before.error);
    break;
  case TC_ELEMENT_OTHER_FORMULA:
    tc_text_format(out, "\n  the formula changed: without rounding it gives %.12g, and gave %.12g", after.wide,
                   before.wide);
    break;
  case TC_ELEMENT_LESS_PRECISE:
    tc_text_format(out, "\n  precision was lost: the bound on its rounding error grew from %.3g to %.3g", before.error,
                   after.error);
    break;
  case TC_ELEMENT_POISONED:
    if (judgement->later.version) print_origin_of_poison(out, judgement);
    break;
  case TC_ELEMENT_ZERO_FLIPPED: tc_text_add(out, "\n  the sign of a zero changed"); break;
  default: break;
  }
}

// False if nothing stored the element.
static bool print_store(TcText *out, const TcJudgement *judgement, TcSide side, const char *words) {
  TcRunOptions options = tc_watching(judgement->run, judgement->outputs.earlier, judgement->comparison.first);
  TcRunResult result = {0};
  tc_trial_rerun(side.version, side.trial, &options, &result);
  bool is_stored = result.watched.op != NULL;
  if (is_stored) {
    tc_text_format(out, "\n  %s ", words);
    tc_site_print(out, result.watched);
  }
  tc_run_result_free(&result);
  return is_stored;
}

static void print_places(TcText *out, const TcJudgement *judgement) {
  if (judgement->later.trial->is_on_hardware) {
    print_store(out, judgement, judgement->earlier, "stored at");
  } else if (!print_store(out, judgement, judgement->later, "stored at")) {
    print_store(out, judgement, judgement->earlier, "no longer stored; it was stored at");
  }
}

static void print_element(TcText *out, const TcJudgement *judgement) {
  const TcOutputPair *pair = &judgement->outputs;
  int64_t element = judgement->comparison.first;
  tc_index_print(out, &pair->earlier->array, element);
  tc_text_add(out, " is ");
  tc_element_print(out, pair->later, element);
  tc_text_add(out, ", was ");
  tc_element_print(out, pair->earlier, element);
  print_counts(out, judgement);
  print_reason(out, judgement);
  if (had_free_order(judgement))
    tc_text_add(out, "\n  the result may depend on the order of atomics, which a GPU chooses");
  if (judgement->comparison.wrong > 0) print_places(out, judgement);
}

void tc_judgement_print(TcText *out, const TcJudgement *judgement) {
  const TcOutputPair *pair = &judgement->outputs;
  const TcTrial *later = judgement->later.trial;
  if (later->result.status != TC_RUN_OK) {
    tc_describe_finding(out, &later->result.finding);
    return;
  }
  if (!pair->earlier) {
    tc_printed_text_changed(&judgement->earlier.trial->printed, &later->printed, out);
    if (judgement->verdict == TC_VERDICT_UNCHECKED)
      tc_text_add(out, "\n  printed floats have no error bounds: return them, or pass --exact");
    return;
  }
  tc_output_name_print(out, pair->earlier, later->launch.ranks);
  if (!pair->later) {
    tc_text_add(out, " is no longer among the outputs");
  } else if (judgement->comparison.first < 0) {
    tc_text_add(out, " is ");
    tc_array_type_print(out, &pair->later->array);
    tc_text_add(out, ", was ");
    tc_array_type_print(out, &pair->earlier->array);
  } else {
    print_element(out, judgement);
  }
}
