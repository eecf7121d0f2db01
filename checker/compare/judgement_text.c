// What a judgement says to the user.
#include <inttypes.h>

#include "checker/cases/values.h"
#include "checker/compare/free_order.h"
#include "checker/compare/judge.h"
#include "checker/compare/precision.h"
#include "checker/compare/printed.h"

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
  const TcRunResult *wide = &judgement->evidence.earlier.trial->wide;
  const TcOutput *reordered = judgement->outputs.in_other_orders[0];
  const TcArray *plain = &judgement->outputs.earlier->array;
  int64_t element = judgement->comparison.first;
  if (reordered && !plain->element.format && tc_outputs_are_comparable(judgement->outputs.earlier, reordered) &&
      tc_array_get(&reordered->array, element) != tc_array_get(plain, element)) {
    tc_text_add(out, "it depends on an order that the program leaves open");
    return;
  }
  if (wide->status != TC_RUN_OK) {
    tc_text_format(out, "the run that finds the error bounds did not finish: %s", wide->finding.message);
  } else if (wide->unstable_branch) {
    tc_text_format(out, "rounding could have changed the course of '%s' at ", tc_op_name(wide->unstable_branch));
    tc_origin_print(out, wide->unstable_branch->context, wide->unstable_branch->origin);
  } else {
    tc_text_add(
        out, "its rounding error has no finite bound, or one too loose to tell, and perturbed runs do not settle it");
  }
  tc_text_add(out, "\n  try other inputs, or set a tolerance with --rtol and --atol");
}

static void print_origin_of_poison(TcText *out, const TcJudgement *judgement) {
  TcFinding origin = {.message = "it was defined"};
  tc_describe_poison(&origin, judgement->evidence.later.version->entry,
                     judgement->outputs.later->poison[judgement->comparison.first]);
  tc_text_add(out, "\n  ");
  tc_describe_finding(out, &origin);
}

static void print_spread(TcText *out, const TcOutputPair *pair, int64_t element) {
  if (!pair->earlier->array.element.format || !pair->spread) {
    tc_text_format(out, "\n  it stays within %.2g in runs with %d times the noise of rounding",
                   pair->reach->elements[element], TC_REACH_SCALE);
    return;
  }
  tc_text_format(out, "\n  rounding moves it by about %.2g, and %d times as much noise by %.2g at most",
                 tc_deviation_at(pair->spread, element), TC_REACH_SCALE, tc_deviation_at(pair->reach, element));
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
  case TC_ELEMENT_BEYOND_REACH: print_spread(out, pair, element); break;
  case TC_ELEMENT_POISONED:
    if (judgement->evidence.later.version) print_origin_of_poison(out, judgement);
    break;
  case TC_ELEMENT_ZERO_FLIPPED: tc_text_add(out, "\n  the sign of a zero changed"); break;
  default: break;
  }
}

// False if nothing stored the element.
static bool print_store(TcText *out, const TcJudgement *judgement, TcSide side, const char *words) {
  TcRunOptions options = tc_watching(judgement->evidence.run, judgement->outputs.earlier, judgement->comparison.first);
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
  if (judgement->evidence.later.trial->is_on_hardware) {
    print_store(out, judgement, judgement->evidence.earlier, "stored at");
  } else if (!print_store(out, judgement, judgement->evidence.later, "stored at")) {
    print_store(out, judgement, judgement->evidence.earlier, "no longer stored; it was stored at");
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
  if (tc_had_free_order(judgement))
    tc_text_add(out, "\n  the result may depend on the order of atomics, which a GPU chooses");
  if (tc_may_reorder_nans(judgement))
    tc_text_add(out,
                "\n  the inputs have a NaN, so a reduction that compares floats depends on the order of its threads");
  if (judgement->comparison.wrong > 0 && pair->earlier->effect == TC_NO_EFFECT) print_places(out, judgement);
}

static void print_calls(TcText *out, const TcRunResult *earlier, const TcRunResult *later) {
  int place = tc_first_other_call(earlier, later);
  TcOutputList before = earlier->effects[TC_EFFECT_CALL];
  TcOutputList after = later->effects[TC_EFFECT_CALL];
  if (place == after.count) {
    tc_text_format(out, "a call of @%s is no longer made", before.items[place].name);
  } else if (place == before.count) {
    tc_text_format(out, "it makes one more call of @%s", after.items[place].name);
  } else {
    tc_text_format(out, "it calls @%s where it called @%s", after.items[place].name, before.items[place].name);
  }
}

static void print_breach(TcText *out, const TcJudgement *judgement) {
  TcSide earlier = judgement->evidence.earlier;
  TcSide later = judgement->evidence.later;
  switch (judgement->breach) {
  case TC_BREACH_TEXT:
    tc_printed_text_changed(&earlier.trial->printed, &later.trial->printed, tc_has_tritons_threads(later.version), out);
    break;
  case TC_BREACH_ORDER_OF_PRINTS: tc_text_add(out, "the program prints its lines in another order"); break;
  case TC_BREACH_CALLS: print_calls(out, &earlier.trial->result, &later.trial->result); break;
  case TC_BREACH_ORDER_OF_CALLS:
    tc_text_add(out,
                "calls of a declaration changed places, which is right if it has no effect; mark it llvm.readnone");
    return;
  case TC_BREACH_SIGNALS:
    tc_text_format(
        out, "%" PRId64 " notifications are left with no wait, where %" PRId64 " were; the next run would see them",
        later.trial->result.unconsumed_signals, earlier.trial->result.unconsumed_signals);
    break;
  case TC_BREACH_PRECISION: tc_grants_less_precision(earlier.version->module, later.version->module, out); break;
  case TC_BREACH_BARRIER:
    tc_text_add(out, judgement->verdict == TC_VERDICT_DIFFERS
                         ? "two warps use one global address, one to store, and the barrier between them is gone"
                         : "a barrier between accesses to global memory is gone, and their threads are not known");
    return;
  case TC_BREACH_OPENED_RESULT:
    tc_text_add(out, "a result now depends on a choice that StableHLO leaves open, such as the order of a sort's ties");
    return;
  case TC_BREACH_OPEN_CHOICE:
    tc_text_add(out, "what changed depends on a choice that StableHLO leaves open, such as the order of a sort's ties");
    return;
  case TC_NO_BREACH: break;
  }
  if (judgement->verdict == TC_VERDICT_UNCHECKED)
    tc_text_add(out, "\n  rounding could have changed that; pass --exact if it cannot");
}

void tc_judgement_print(TcText *out, const TcJudgement *judgement) {
  const TcOutputPair *pair = &judgement->outputs;
  const TcTrial *later = judgement->evidence.later.trial;
  if (later->result.status != TC_RUN_OK) {
    tc_describe_finding(out, &later->result.finding);
    return;
  }
  if (judgement->breach != TC_NO_BREACH) {
    print_breach(out, judgement);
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
