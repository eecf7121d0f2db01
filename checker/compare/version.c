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

void tc_trial_widen(const TcVersion *version, TcTrial *trial, const TcRunOptions *options) {
  if (trial->has_wide || trial->is_on_hardware) return;
  TcRunOptions wide = *options;
  wide.wide = true;
  tc_trial_rerun(version, trial, &wide, &trial->wide);
  trial->has_wide = true;
}

void tc_trial_free(TcTrial *trial) {
  tc_run_result_free(&trial->result);
  tc_run_result_free(&trial->wide);
  tc_text_free(&trial->printed);
}

const TcOutput *tc_counterpart(const TcRunResult *result, const TcOutput *output) {
  for (int i = 0; i < result->outputs.count; i++) {
    const TcOutput *other = &result->outputs.items[i];
    if (other->is_result == output->is_result && other->index == output->index && other->rank == output->rank)
      return other;
  }
  return NULL;
}

TcRunOptions tc_watching(TcRunOptions options, const TcOutput *output, int64_t element) {
  options.watch.is_on = true;
  options.watch.is_result = output->is_result;
  options.watch.index = output->index;
  options.watch.rank = output->rank;
  options.watch.element = element;
  return options;
}
