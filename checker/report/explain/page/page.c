// The page as a whole: the verdict, the pipeline, and then the sections about a finding.
#include "base/file.h"
#include "checker/report/explain/explain.h"
#include "checker/report/explain/page/parts.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n";

static void print_blame(TcText *out, const TcReport *report) {
  const TcReportStep *step = &report->steps.items[report->guilty];
  if (report->first_suspect < report->guilty)
    tc_text_format(out, "A pass from %s to ", report->steps.items[report->first_suspect].name.pass);
  tc_text_add(out, step->name.pass);
  if (step->verdict == TC_VERDICT_DIFFERS) {
    tc_text_add(out, " changed the result");
  } else {
    tc_text_format(out, " made the program undefined (%s)", tc_finding_kind_name(step->kind));
  }
}

static void print_headline(TcText *out, const TcReport *report) {
  TcVerdict verdict = tc_report_verdict(report);
  if (report->source.verdict == TC_VERDICT_UNDEFINED) {
    tc_text_format(out, "The program is undefined before any pass (%s)", tc_finding_kind_name(report->source.kind));
  } else if (tc_verdict_is_finding(verdict)) {
    print_blame(out, report);
  } else if (verdict == TC_VERDICT_UNCHECKED) {
    tc_text_add(out, "Not everything could be checked");
  } else {
    tc_text_add(out, tc_report_count(report, TC_VERDICT_SKIPPED) > 0 ? "No pass that was checked" : "No pass");
    tc_text_add(out, verdict == TC_VERDICT_ROUNDING ? " changed more than rounding" : " changed the result");
  }
}

static void add_paragraph(TcText *out, const char *class, const char *words, const char *text) {
  if (!text) return;
  tc_text_format(out, "<p class=%s>%s", class, words);
  tc_html_add_text(out, tc_span(text));
  tc_text_add(out, "</p>\n");
}

static void add_header(TcText *out, const TcExplainer *explainer, const TcReport *report, const char *subject) {
  TcText plain = {0};
  TcText headline = {0};
  print_headline(&plain, report);
  const char *slash = strrchr(tc_text_string(&explainer->place), '/');
  if (explainer->place.length > 0) tc_text_format(&plain, ", at %s", slash ? slash + 1 : explainer->place.bytes);
  tc_html_add_built(&headline, &plain);
  tc_text_format(out, "<title>%s</title>\n<header class=%s>\n<h1>%s</h1>\n", headline.bytes,
                 tc_verdict_name(tc_report_verdict(report)), headline.bytes);
  tc_text_free(&headline);

  const TcReportStep *step = tc_report_deciding_step(report);
  if (step && step != &report->source) {
    tc_text_format(&plain, "Step %d of %d", (int)(step - report->steps.items) + 1, report->steps.count);
    if (report->guilty < 0) tc_text_format(&plain, ", %s,", step->name.pass);
    tc_text_add(&plain, " in ");
  }
  tc_text_add(&plain, subject);

  add_paragraph(out, "subject", "", tc_text_string(&plain));
  tc_text_free(&plain);
  add_paragraph(out, "message", "", step ? step->message : NULL);
  add_paragraph(out, "message", "replay: ", report->replay);
  tc_text_add(out, "</header>\n");
}

static void add_strip(TcText *out, const TcReport *report) {
  tc_text_add(out, "<div class=strip>\n");
  for (int i = 0; i < report->steps.count; i++) {
    const TcReportStep *step = &report->steps.items[i];
    tc_text_format(out, "<span class=%s data-tip='", tc_verdict_name(step->verdict));
    tc_html_add_text(out, tc_span(step->name.pass));
    tc_text_format(out, ": %s'>%.0d ", tc_verdict_name(step->verdict), step->name.header);
    if (tc_verdict_is_finding(step->verdict) || step->name.header == 0) tc_html_add_text(out, tc_span(step->name.pass));
    tc_text_add(out, "</span>\n");
  }
  tc_text_add(out, "</div>\n");
}

static void add_pipeline(TcText *out, const TcReport *report) {
  TcText text = {0};
  tc_report_print_totals(&text, report);
  tc_text_add(out, "<h2>The pipeline</h2>\n<p>");
  tc_html_add_built(out, &text);
  for (TcVerdict verdict = TC_VERDICT_IDENTICAL; verdict <= TC_VERDICT_UNDEFINED; verdict++) {
    if (tc_report_count(report, verdict) > 0)
      tc_text_format(out, " <i class='key %s'></i>%s", tc_verdict_name(verdict), tc_verdict_name(verdict));
  }
  tc_text_add(out, "</p>\n");
  add_strip(out, report);
  tc_report_print(&text, report);
  tc_text_add(out, "<details><summary>Every step, as text</summary><pre>");
  tc_html_add_built(out, &text);
  tc_text_add(out, "</pre></details>\n");
  for (int i = 0; i < report->warnings.count; i++)
    add_paragraph(out, "warning", "warning: ", report->warnings.items[i]);
}

static void add_error_growth(TcText *out, const TcReport *report) {
  TcArena arena = {0};
  TC_LIST(TcBar) bars = {0};
  for (int i = 0; i < report->steps.count; i++) {
    const TcReportStep *step = &report->steps.items[i];
    if (step->moved == 0) continue;
    double size = step->largest_move > 0 ? step->largest_move : 1; // Integers, NaNs and poison have no distance.
    TC_PUSH(&arena, &bars,
            (TcBar){size, step->verdict,
                    tc_arena_format(&arena, "%.0d %s: %.1e", step->name.header, step->name.pass, size)});
  }
  if (tc_report_count(report, TC_VERDICT_ROUNDING) > 0 && bars.count > 0) {
    tc_text_add(
        out, "<h2>Error, pass by pass</h2>\n"
             "<p>How far each step that moved an element moved it, as a fraction of the largest in its output.</p>\n");
    tc_html_add_chart(out, bars.items, bars.count);
  }
  tc_arena_free(&arena);
}

bool tc_write_page(const TcExplainer *explainer, const TcReport *report, const char *subject, const char *path,
                   TcError *error) {
  TcText page = {0};
  tc_text_format(&page, "%s<style>\n%s</style>\n", head, tc_page_style);
  add_header(&page, explainer, report, subject);
  tc_text_add(&page, tc_text_string(&explainer->page_sections));
  add_pipeline(&page, report);
  add_error_growth(&page, report);
  bool ok = tc_write_text_file(path, &page, error);
  tc_text_free(&page);
  return ok;
}
