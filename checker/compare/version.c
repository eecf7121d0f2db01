#include "checker/compare/version.h"

#include <stdlib.h>

#include "checker/inputs/novelty.h"
#include "ir/dialects/llvm/abi.h"
#include "ir/verify.h"

TcVersion *tc_version_parse(TcSource source, TcError *error) {
  TcVersion *version = tc_allocate(sizeof *version);
  version->context = tc_context_create();
  version->module = tc_parse(version->context, source, error);
  if (!version->module || !tc_verify(version->module, error)) {
    tc_version_destroy(version);
    return NULL;
  }
  version->has_lowered_kernel = tc_count_ops(version->module, tc_is_lowered_kernel) > 0;
  return version;
}

void tc_version_destroy(TcVersion *version) {
  if (!version) return;
  for (int i = 0; i < version->trials.count; i++) tc_trial_free(&version->trials.items[i]);
  free(version->trials.items);
  tc_goals_free(&version->goals);
  tc_signature_destroy(version->signature);
  tc_context_destroy(version->context);
  free(version);
}

// Triton's kernel is its entry, where the gpu dialect has a host that launches.
bool tc_has_tritons_threads(const TcVersion *version) {
  const TcOp *function = tc_wrapped_function(version->entry);
  return function && tc_is_lowered_kernel(function);
}

void tc_trial_rerun(const TcVersion *version, const TcTrial *trial, const TcRunOptions *options, TcRunResult *result) {
  tc_interpret_as_source(version->signature, &trial->launch, &trial->result, options, result);
}

void tc_trial_forget_wide(TcTrial *trial) {
  tc_run_result_free(&trial->wide);
  tc_spread_free(&trial->formula_spread);
  trial->has_wide = trial->has_own_slack = false;
}

void tc_trial_forget_rounding(TcTrial *trial) {
  tc_trial_forget_wide(trial);
  tc_spread_free(&trial->spread);
  tc_spread_free(&trial->reach);
}

void tc_trial_free(TcTrial *trial) {
  tc_trial_forget_rounding(trial);
  tc_run_result_free(&trial->result);
  for (int i = 0; i < TC_COUNT(trial->other_orders); i++) tc_run_result_free(&trial->other_orders[i]);
  for (int i = 0; i < TC_COUNT(trial->flushed); i++) tc_run_result_free(&trial->flushed[i]);
  tc_text_free(&trial->printed);
}

static bool is_dealloc(const TcOp *op) {
  return tc_op_is(op, TC_OP_MEMREF_DEALLOC);
}

bool tc_leaks_more(const TcVersion *earlier, const TcVersion *later) {
  bool leaks_more = false;
  for (int set = 0; set < later->trials.count; set++)
    leaks_more |= later->trials.items[set].result.unfreed_buffers > earlier->trials.items[set].result.unfreed_buffers;
  return leaks_more && tc_count_ops(later->module, is_dealloc) < tc_count_ops(earlier->module, is_dealloc);
}

TcRunOptions tc_watching(TcRunOptions options, const TcOutput *output, int64_t element) {
  options.watch.is_on = true;
  options.watch.is_result = output->is_result;
  options.watch.index = output->index;
  options.watch.rank = output->rank;
  options.watch.element = element;
  return options;
}
