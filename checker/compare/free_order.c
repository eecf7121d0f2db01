#include "checker/compare/free_order.h"

#include <math.h>
#include <xxhash.h>

#include "checker/cases/values.h"
#include "checker/inputs/novelty.h"
#include "ir/dialects/triton/triton.h"

bool tc_had_free_order(const TcJudgement *judgement) {
  const TcTrial *later = judgement->evidence.later.trial;
  return later->is_on_hardware && later->result.unstable_branch;
}

static bool has_nan(const TcArray *array) {
  for (int64_t i = 0, count = array->element.format ? tc_array_count(array) : 0; i < count; i++) {
    if (isnan(tc_array_real(array, i))) return true;
  }
  return false;
}

static bool compares_floats_to_combine(const TcOp *op) {
  return tc_op_is(op, TC_OP_ARITH_CMPF) &&
         (tc_op_is(tc_op_parent(op), TC_OP_TT_REDUCE) || tc_op_is(tc_op_parent(op), TC_OP_TT_SCAN));
}

bool tc_may_reorder_nans(const TcJudgement *judgement) {
  const TcEvidence *evidence = &judgement->evidence;
  if (!evidence->later.trial->may_be_on_gpu || judgement->comparison.wrong == 0 ||
      tc_count_ops(evidence->earlier.version->module, compares_floats_to_combine) == 0)
    return false;
  TcArrayList arguments = evidence->earlier.trial->launch.arguments;
  for (int i = 0; i < arguments.count; i++) {
    if (has_nan(&arguments.items[i])) return true;
  }
  return false;
}

// By more than another order of a sum would.
static bool shows_order(const TcOutputPair *pair) {
  const TcArray *plain = &pair->earlier->array;
  for (int order = 0; order < TC_COUNT(pair->in_other_orders); order++) {
    const TcOutput *other = pair->in_other_orders[order];
    int64_t count = other && tc_outputs_are_comparable(pair->earlier, other) ? tc_array_count(plain) : 0;
    for (int64_t i = 0; i < count; i++) {
      double value = tc_array_real(plain, i);
      if (fabs(tc_array_real(&other->array, i) - value) > (plain->element.format ? fabs(value) / 4 : 0)) return true;
    }
  }
  return false;
}

static uint64_t hash_in_any_order(const TcArray *array) {
  uint64_t sum = 0;
  for (int64_t i = 0, count = tc_array_count(array); i < count; i++)
    sum += XXH3_64bits(&(int64_t){tc_array_get(array, i)}, sizeof(int64_t));
  return sum;
}

void tc_allow_permutations(const TcEvidence *evidence, const TcOutputPair *pair, TcComparison *comparison) {
  if (comparison->wrong + comparison->undecided == 0 || comparison->first_change == TC_ELEMENT_POISONED ||
      !evidence->later.trial->may_be_on_gpu || !shows_order(pair) ||
      tc_count_ops(evidence->earlier.version->module, tc_triton_may_reorder) == 0)
    return;
  bool is_permuted = hash_in_any_order(&pair->earlier->array) == hash_in_any_order(&pair->later->array);
  comparison->undecided = is_permuted ? 0 : comparison->wrong + comparison->undecided;
  comparison->wrong = 0;
  comparison->first_change = is_permuted ? TC_ELEMENT_ROUNDED : TC_ELEMENT_UNDECIDED;
}
