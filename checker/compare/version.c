#include "checker/compare/version.h"

#include <stdlib.h>

#include "ir/verify.h"

TcVersion *tc_version_parse(TcSource source, TcError *error) {
  TcVersion *version = tc_allocate(sizeof *version);
  version->context = tc_context_create();
  version->module = tc_parse(version->context, source, error);
  if (version->module && tc_verify(version->module, error)) return version;
  tc_version_destroy(version);
  return NULL;
}

void tc_version_destroy(TcVersion *version) {
  if (!version) return;
  for (int i = 0; i < version->trials.count; i++) tc_trial_free(&version->trials.items[i]);
  free(version->trials.items);
  tc_signature_destroy(version->signature);
  tc_context_destroy(version->context);
  free(version);
}

void tc_trial_rerun(const TcVersion *version, const TcTrial *trial, const TcRunOptions *options, TcRunResult *result) {
  tc_interpret_as_source(version->signature, &trial->launch, &trial->result, options, result);
}

void tc_trial_forget_wide(TcTrial *trial) {
  tc_run_result_free(&trial->wide);
  tc_spread_free(&trial->formula_spread);
  trial->has_wide = trial->has_own_slack = false;
}

void tc_trial_free(TcTrial *trial) {
  tc_trial_forget_wide(trial);
  tc_run_result_free(&trial->result);
  tc_spread_free(&trial->spread);
  tc_spread_free(&trial->reach);
  tc_text_free(&trial->printed);
}

TcRunOptions tc_watching(TcRunOptions options, const TcOutput *output, int64_t element) {
  options.watch.is_on = true;
  options.watch.is_result = output->is_result;
  options.watch.index = output->index;
  options.watch.rank = output->rank;
  options.watch.element = element;
  return options;
}
