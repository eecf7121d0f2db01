#include "checker/compare/free_order.h"

#include <math.h>
#include <xxhash.h>

#include "checker/cases/values.h"
#include "checker/compare/atomic_order.h"
#include "checker/inputs/novelty.h"
#include "ir/dialects/triton/triton.h"

static void find_contended_atomic(void *state, const TcOp *op, const TcData *const *operands) {
  bool *is_contended = state;
  if (*is_contended || !tc_op_has_trait(op, TC_ATOMIC) || !tc_op_depends_on_order(op)) return;
  const TcData *mask = tc_op_is(op, TC_OP_TT_ATOMIC_RMW) ? operands[2] : NULL;
  TcMap addresses = {0};
  for (int64_t lane = 0; lane < operands[0]->count; lane++) {
    TcSpan address = {(const char *)&operands[0]->lanes[lane], sizeof(TcLane)};
    if (mask && !mask->lanes[mask->count == 1 ? 0 : lane].integer) continue;
    *is_contended |= tc_map_get(&addresses, address) != NULL;
    tc_map_put(&addresses, address, op);
  }
  tc_map_free(&addresses);
}

// Interpreted threads keep the order of the programs, but not that of the lanes of one op.
static bool has_contended_atomic(const TcEvidence *evidence) {
  bool is_contended = false;
  TcRunOptions options = evidence->run;
  options.inspector = find_contended_atomic;
  options.inspector_state = &is_contended;
  TcRunResult result = {0};
  tc_trial_rerun(evidence->earlier.version, evidence->earlier.trial, &options, &result);
  tc_run_result_free(&result);
  return is_contended;
}

bool tc_had_free_order(const TcJudgement *judgement) {
  const TcEvidence *evidence = &judgement->evidence;
  const TcTrial *later = evidence->later.trial;
  if (later->is_on_hardware) return later->result.unstable_branch;
  return later->may_be_on_gpu && tc_depends_on_atomic_order(evidence->earlier.version->module) &&
         has_contended_atomic(evidence);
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
