#include "checker/compare/reference.h"

#include "checker/cases/values.h"

static const char *keep_finding(TcReport *report, const TcFinding *finding) {
  TcText text = {0};
  tc_describe_finding(&text, finding);
  return tc_text_finish(&text, &report->arena);
}

void tc_warn_of_ops(TcReport *report, const char *words, TcOpList ops) {
  enum { MOST_SHOWN = 5 };
  if (ops.count == 0) return;
  TcText text = {0};
  for (int i = 0; i < ops.count && i < MOST_SHOWN; i++) {
    tc_text_format(&text, "\n  '%s' at ", tc_op_name(ops.items[i]));
    tc_origin_print(&text, ops.items[i]->context, ops.items[i]->origin);
  }
  if (ops.count > MOST_SHOWN) tc_text_format(&text, "\n  and %d more", ops.count - MOST_SHOWN);
  tc_report_add(report, &report->warnings, "%s:%s", words, text.bytes);
  tc_text_free(&text);
}

static void warn_of_poison(TcReport *report, const TcVersion *source) {
  for (int set = 0; set < source->trials.count; set++) {
    const TcTrial *trial = &source->trials.items[set];
    TcFinding poison;
    if (!tc_find_poison_output(&trial->launch, &trial->result, &poison)) continue;
    tc_report_add(report, &report->warnings, "only the source's defined elements are compared: %s",
                  keep_finding(report, &poison));
    return;
  }
}

static bool has_defined_element(TcOutputList outputs) {
  for (int i = 0; i < outputs.count; i++) {
    const TcOutput *output = &outputs.items[i];
    for (int64_t element = 0, count = tc_array_count(&output->array); element < count; element++) {
      if (!output->poison || !output->poison[element]) return true;
    }
  }
  return false;
}

static bool shows_something(const TcTrial *trial) {
  const TcRunResult *result = &trial->result;
  return has_defined_element(result->outputs) || has_defined_element(result->effects[TC_EFFECT_GLOBAL]) ||
         result->effects[TC_EFFECT_CALL].count > 0 || trial->printed.length > 0;
}

static void fail(TcReport *report, TcVerdict verdict, const TcRunResult *result, const char *message) {
  TcReportStep step = {.verdict = verdict,
                       .kind = verdict == TC_VERDICT_UNDEFINED ? result->finding.kind : TC_FINDING_NONE,
                       .cause = tc_cause_of_run(result),
                       .message = message};
  report->source = tc_report_keep_step(report, step);
}

bool tc_run_reference(const TcPool *pool, TcVersion *source, TcReport *report) {
  const TcGenerated *generated = &pool->inputs.generated;
  report->input_set_count = pool->sets.count;
  if (pool->sets.count == 0) {
    TcText reason = {0};
    tc_print_why_no_inputs(&reason, &pool->inputs);
    fail(report, TC_VERDICT_UNCHECKED, &(TcRunResult){.status = generated->status, .finding = generated->finding},
         tc_text_string(&reason));
    tc_text_free(&reason);
    return false;
  }
  bool has_elements = generated->failing_sets.count > 0;
  for (int set = 0; set < pool->sets.count; set++) {
    const TcRunResult *result = tc_pool_run(pool, source, set, NULL, 0);
    if (result->status != TC_RUN_OK) {
      fail(report, tc_verdict_of_run(result->status), result, keep_finding(report, &result->finding));
      return false;
    }
    has_elements = has_elements || shows_something(&source->trials.items[set]);
  }
  warn_of_poison(report, source);
  tc_warn_of_ops(report, "no input reached these ops, so they were not checked", generated->unreached);
  return has_elements;
}

bool tc_reference_reaches_unread_op(const TcPool *pool, const TcVersion *source, TcError *error) {
  if (pool->sets.count == 0) return tc_finding_is_unread_op(&pool->inputs.generated.finding, error);
  return tc_finding_is_unread_op(&source->trials.items[source->trials.count - 1].result.finding, error);
}
