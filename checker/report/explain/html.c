#include "checker/report/explain/html.h"

#include <math.h>

#include "base/file.h"
#include "checker/report/explain/explain.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: #1f2328; background: #fff; margin: 2em }\n"
    "h1 { font-size: 1.4em; overflow-wrap: anywhere } h2 { font-size: 1.1em; margin: 1.6em 0 .5em }\n"
    "pre, .ir { font: 12px/1.45 ui-monospace, monospace }\n"
    "pre { background: #f6f8fa; padding: 1em; overflow-x: auto }\n"
    ".identical { --shade: #bfe3cb } .rounding { --shade: #8fbcf0 } .skipped { --shade: #e4e6e9 }\n"
    ".unchecked { --shade: #f5d36b } .differs { --shade: #d1242f } .undefined { --shade: #8b2fc9 }\n"
    "rect { fill: var(--shade) } svg { max-width: 100% } .heat { shape-rendering: crispEdges }\n"
    "svg text { font-size: 11px; fill: #59636e } svg line { stroke: #e4e6e9 }\n"
    ".key { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 .8em; background: var(--shade) }\n"
    ".strip { display: flex; flex-wrap: wrap; gap: 2px }\n"
    ".strip span { min-width: 2.2em; padding: .4em 0; text-align: center; font-size: 12px; background: var(--shade) }\n"
    ".strip .differs, .strip .undefined { color: #fff; font-weight: bold; padding: .4em .6em }\n"
    ".ir { width: 100%; table-layout: fixed; border-collapse: collapse } .ir th { text-align: left }\n"
    ".ir td { white-space: pre-wrap; overflow-wrap: anywhere; vertical-align: top }\n"
    ".ir .number { width: 4em; padding-right: .6em; text-align: right; color: #59636e }\n"
    ".removed { background: #ffebe9 } .added { background: #dafbe1 } #focus { outline: 2px solid #d1242f }\n"
    ".fold { text-align: center; color: #59636e; background: #f6f8fa }\n"
    "</style>\n";

// As text, whether between tags or in a quoted attribute.
static void add_escaped(TcText *out, const char *text) {
  for (; *text; text++) {
    if (strchr("<>&'\"", *text)) {
      tc_text_format(out, "&#%d;", *text);
    } else {
      tc_text_add_char(out, *text);
    }
  }
}

static void add_side(TcText *out, const TcIrLine *line, const char *class) {
  enum { MAX_LINE_LENGTH = 1000 };
  if (!line) {
    tc_text_add(out, "<td><td>");
    return;
  }
  TcText text = {0};
  tc_text_format(&text, "%.*s%s", MAX_LINE_LENGTH, line->text, strlen(line->text) > MAX_LINE_LENGTH ? " ..." : "");
  tc_text_format(out, "<td class=number>%d<td class='%s'>", line->number, class);
  add_escaped(out, text.bytes);
  tc_text_free(&text);
}

// In a long program, only the rows near a change are shown.
static bool is_shown(TcDiffRows rows, int row, int focus) {
  enum { SHORT_PROGRAM = 80, NEAR = 8 };
  for (int i = row < NEAR ? 0 : row - NEAR; i <= row + NEAR && i < rows.count; i++) {
    if (rows.items[i].has_changed || i == focus) return true;
  }
  return rows.count <= SHORT_PROGRAM;
}

void tc_html_add_ir_diff(TcText *out, TcDiffRows rows, int focus) {
  tc_text_add(out, "<h2>The IR</h2>\n<p>Locations are left out, and renamed values count as unchanged.");
  if (focus >= 0) tc_text_add(out, " <a href=#focus>Go to the op</a>.");
  tc_text_add(out, "</p>\n<table class=ir><tr><th class=number><th>Before<th class=number><th>After\n");
  for (int i = 0; i < rows.count; i++) {
    const TcDiffRow *row = &rows.items[i];
    if (is_shown(rows, i, focus)) {
      tc_text_add(out, i == focus ? "<tr id=focus>" : "<tr>");
      add_side(out, row->earlier, row->has_changed ? "removed" : "");
      add_side(out, row->later, row->has_changed ? "added" : "");
      tc_text_add_char(out, '\n');
    } else if (i == 0 || is_shown(rows, i - 1, focus)) {
      tc_text_add(out, "<tr><td class=fold colspan=4>unchanged lines\n");
    }
  }
  tc_text_add(out, "</table>\n");
}

static void add_step_label(TcText *out, const TcReportStep *step) {
  add_escaped(out, step->name.pass);
  tc_text_format(out, ": %s", tc_verdict_name(step->verdict));
}

static void add_strip(TcText *out, const TcReport *report) {
  tc_text_add(out, "<h2>The pipeline</h2>\n<p>Each step, by its header.");
  for (TcVerdict verdict = TC_VERDICT_IDENTICAL; verdict <= TC_VERDICT_UNDEFINED; verdict++) {
    tc_text_format(out, " <i class='key %s'></i>%s", tc_verdict_name(verdict), tc_verdict_name(verdict));
  }
  tc_text_add(out, "</p>\n<div class=strip>\n");
  for (int i = 0; i < report->steps.count; i++) {
    const TcReportStep *step = &report->steps.items[i];
    tc_text_format(out, "<span class=%s title='", tc_verdict_name(step->verdict));
    add_step_label(out, step);
    tc_text_format(out, "'>%.0d ", step->name.header);
    if (tc_verdict_is_finding(step->verdict) || step->name.header == 0) add_escaped(out, step->name.pass);
    tc_text_add(out, "</span>\n");
  }
  tc_text_add(out, "</div>\n<details><summary>All steps</summary><pre>");
  TcText lines = {0};
  for (int i = 0; i < report->steps.count; i++) tc_report_print_step(&lines, &report->steps.items[i]);
  add_escaped(out, tc_text_string(&lines));
  tc_text_add(out, "</pre></details>\n");
  tc_text_free(&lines);
}

enum { DECADES = 9, DECADE_PIXELS = 14, PLOT_LEFT = 44, PLOT_TOP = 10, PLOT_WIDTH = 860 };

static void add_bar(TcText *out, const TcReportStep *step, double left, double width) {
  double size = step->largest_move > 0 ? step->largest_move : 1; // Integers, NaNs and poison have no distance.
  double height = DECADE_PIXELS * fmin(DECADES, fmax(0.2, DECADES + log10(size)));
  double bottom = PLOT_TOP + DECADES * DECADE_PIXELS;
  tc_text_format(out, "<rect class=%s x=%.1f y=%.1f width=%.1f height=%.1f><title>", tc_verdict_name(step->verdict),
                 left, bottom - height, width * 0.8, height);
  add_step_label(out, step);
  tc_text_format(out, "</title></rect><text x=%.1f y=%.1f text-anchor=middle>%.0d</text>\n", left + width * 0.4,
                 bottom + DECADE_PIXELS, step->name.header);
}

static void add_error_growth(TcText *out, const TcReport *report) {
  enum { WIDEST_BAR = 40 };
  bool has_moved = false;
  for (int i = 0; i < report->steps.count; i++) has_moved |= report->steps.items[i].moved > 0;
  if (!has_moved) return;
  tc_text_add(out, "<h2>Error, pass by pass</h2>\n"
                   "<p>How far each step moved an element, as a fraction of the largest in its output.</p>\n");
  int right = PLOT_LEFT + PLOT_WIDTH;
  tc_text_format(out, "<svg role=img aria-label='Error of each step' width=%d viewBox='0 0 %d %d'>\n", right, right,
                 2 * PLOT_TOP + (DECADES + 1) * DECADE_PIXELS);
  for (int decade = 0; decade <= DECADES; decade += 3) {
    int y = PLOT_TOP + decade * DECADE_PIXELS;
    tc_text_format(out, "<text y=%d>1%s%.0d</text><line x1=%d x2=%d y1=%d y2=%d />\n", y + 4, decade ? "e-" : "",
                   decade, PLOT_LEFT, right, y, y);
  }
  double width = fmin(WIDEST_BAR, (double)PLOT_WIDTH / report->steps.count);
  for (int i = 0; i < report->steps.count; i++) {
    if (report->steps.items[i].moved > 0) add_bar(out, &report->steps.items[i], PLOT_LEFT + i * width, width);
  }
  tc_text_add(out, "</svg>\n");
}

static void add_summary(TcText *out, const TcReport *report) {
  TcText summary = {0};
  tc_report_print_summary(&summary, report);
  tc_text_add(out, "<pre>");
  add_escaped(out, tc_text_string(&summary));
  tc_text_add(out, "</pre>\n");
  tc_text_free(&summary);
}

bool tc_write_page(const TcExplainer *explainer, const TcReport *report, const char *title, const char *path,
                   TcError *error) {
  TcText heading = {0};
  add_escaped(&heading, title);
  tc_text_format(&heading, ": %s", tc_verdict_name(tc_report_verdict(report)));
  TcText page = {0};
  tc_text_format(&page, "%s<title>%s</title>\n<h1>%s</h1>\n", head, heading.bytes, heading.bytes);
  add_summary(&page, report);
  add_strip(&page, report);
  add_error_growth(&page, report);
  tc_text_add(&page, tc_text_string(&explainer->page_sections));
  bool ok = tc_write_text_file(path, &page, error);
  tc_text_free(&page);
  tc_text_free(&heading);
  return ok;
}
