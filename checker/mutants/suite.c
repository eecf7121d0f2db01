#include "checker/mutants/suite.h"

static TcDiffer *differ_for(const TcCase *description) {
  return tc_differ_create(
      &(TcDifferOptions){.inputs = description->inputs, .run.step_limit = TC_MUTANT_STEP_LIMIT, .threads = 1});
}

bool tc_case_passes(const TcCase *description, TcSource source, const TcOwnPasses *passes) {
  TcDiffer *differ = differ_for(description);
  TcError error = {0};
  bool ok = tc_diff_own_passes(differ, source, passes, &error) &&
            tc_report_verdict(tc_differ_report(differ)) <= TC_VERDICT_ROUNDING;
  tc_differ_destroy(differ);
  return ok;
}

static TcVerdict case_verdict(const TcCase *description, TcSource source, const char *before, const char *after) {
  TcDiffer *differ = differ_for(description);
  TcError error = {0};
  bool ok =
      tc_differ_start(differ, source, &error) &&
      tc_differ_check(differ, (TcStepName){"earlier passes", 1}, (TcSource){"before", tc_span(before), 1}, &error) &&
      tc_differ_check(differ, (TcStepName){"mutant", 2}, (TcSource){"mutant", tc_span(after), 1}, &error);
  TcVerdict verdict = ok ? tc_differ_report(differ)->steps.items[1].verdict : TC_VERDICT_ERROR;
  tc_differ_destroy(differ);
  return verdict;
}

TcVerdict tc_suite_verdict(const TcSuiteProgram *program, const char *before, const char *after) {
  TcVerdict worst = TC_VERDICT_IDENTICAL;
  for (int i = 0; i < program->cases.count && !tc_verdict_is_finding(worst); i++) {
    TcVerdict verdict = case_verdict(&program->cases.items[i], program->source, before, after);
    if (verdict > worst) worst = verdict;
  }
  return worst;
}
