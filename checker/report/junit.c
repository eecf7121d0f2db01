#include "checker/report/report.h"

// Going through JSON leaves valid UTF-8.
static void print_escaped(TcText *out, const char *text) {
  json_t *valid = tc_json_text(text);
  for (const char *next = json_string_value(valid); *next; next++) {
    bool is_noncharacter = tc_starts_with(next, "\xEF\xBF\xBE") || tc_starts_with(next, "\xEF\xBF\xBF");
    if (strchr("<>&\"'\n", *next)) {
      tc_text_format(out, "&#%d;", *next);
    } else if (is_noncharacter || (unsigned char)*next < ' ') {
      tc_text_add_char(out, '?');
      next += is_noncharacter ? 2 : 0;
    } else {
      tc_text_add_char(out, *next);
    }
  }
  json_decref(valid);
}

static const char *outcome_of(TcVerdict verdict) {
  if (tc_verdict_is_finding(verdict)) return "failure";
  if (verdict == TC_VERDICT_UNCHECKED) return "error";
  return verdict == TC_VERDICT_SKIPPED ? "skipped" : NULL;
}

static void print_case(TcText *out, const char *suite, const TcReportStep *step, const char *name) {
  tc_text_add(out, "    <testcase classname=\"");
  print_escaped(out, suite);
  tc_text_add(out, "\" name=\"");
  if (step->name.header > 0) tc_text_format(out, "%d ", step->name.header);
  print_escaped(out, name);
  const char *outcome = outcome_of(step->verdict);
  if (!outcome) {
    tc_text_add(out, "\"/>\n");
    return;
  }
  tc_text_format(out, "\"><%s message=\"%s\">", outcome, tc_verdict_name(step->verdict));
  print_escaped(out, step->message ? step->message : "");
  tc_text_format(out, "</%s></testcase>\n", outcome);
}

static int count_with_source(const TcReport *report, TcVerdict verdict) {
  return tc_report_count(report, verdict) + (report->source.verdict == verdict);
}

void tc_report_print_junit(TcText *out, const TcReport *report, const char *suite) {
  int failures = count_with_source(report, TC_VERDICT_DIFFERS) + count_with_source(report, TC_VERDICT_UNDEFINED);
  tc_text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"");
  print_escaped(out, suite);
  tc_text_format(out, "\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\">\n", report->steps.count + 1,
                 failures, count_with_source(report, TC_VERDICT_UNCHECKED),
                 tc_report_count(report, TC_VERDICT_SKIPPED));
  print_case(out, suite, &report->source, "source");
  for (int i = 0; i < report->steps.count; i++) {
    print_case(out, suite, &report->steps.items[i], report->steps.items[i].name.pass);
  }
  tc_text_add(out, "  </testsuite>\n</testsuites>\n");
}
