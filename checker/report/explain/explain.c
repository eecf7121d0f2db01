#include "checker/report/explain/explain.h"

#include <stdlib.h>

#include "checker/report/explain/page/parts.h"
#include "checker/report/explain/save.h"

enum { CONTEXT_ROWS = 3, MAX_LINE_WIDTH = 150 };

static void describe_divergence(const TcValue *value, TcReport *report) {
  const TcOp *op = value->op;
  TcText line = {0};
  tc_text_add(&line, "the first value with no counterpart before the pass: ");
  if (value->name) tc_text_format(&line, "%%%s = ", value->name);
  tc_text_format(&line, "%s at ", tc_op_name(op));
  tc_origin_print(&line, op->context, op->origin);
  tc_report_add(report, &report->explanation, "%s", line.bytes);
  tc_text_free(&line);
}

static int row_of_line(TcDiffRows rows, int line) {
  for (int i = 0; i < rows.count; i++) {
    if (rows.items[i].later && rows.items[i].later->number == line) return i;
  }
  return -1;
}

// Ties go to the earlier row, since causes come first. -1 if no row has such a change.
static int nearest_change(TcDiffRows rows, int row, TcRowChange change) {
  int nearest = -1;
  for (int i = 0; i < rows.count; i++) {
    if (rows.items[i].change == change && (nearest < 0 || abs(i - row) < abs(nearest - row))) nearest = i;
  }
  return nearest;
}

static void show_line(TcReport *report, const char *marks, const TcIrLine *line) {
  const char *ellipsis = strlen(line->text) > MAX_LINE_WIDTH ? " ..." : "";
  tc_report_add(report, &report->explanation, "%s %.*s%s", marks, MAX_LINE_WIDTH, line->text, ellipsis);
}

// -1 if no row has changed.
static int middle_of_hunk(TcDiffRows rows, int focus) {
  int change = nearest_change(rows, focus, TC_ROW_CHANGED);
  if (change < 0) change = nearest_change(rows, focus, TC_ROW_LAYOUTS);
  return change >= 0 && focus >= 0 && abs(change - focus) < CONTEXT_ROWS ? focus : change;
}

static void show_hunk(TcDiffRows rows, int focus, int middle, TcReport *report) {
  tc_report_add(report, &report->explanation, "the IR before (-) and after (+) the pass, %s:",
                middle == focus ? "around the op (>)" : "at the nearest change");
  for (int i = middle < CONTEXT_ROWS ? 0 : middle - CONTEXT_ROWS; i <= middle + CONTEXT_ROWS && i < rows.count; i++) {
    const TcDiffRow *row = &rows.items[i];
    if (row->change != TC_ROW_SAME && row->earlier) show_line(report, " -", row->earlier);
    char marks[] = {i == focus ? '>' : ' ', row->change != TC_ROW_SAME ? '+' : ' ', '\0'};
    if (row->later) show_line(report, marks, row->later);
  }
}

static void explain_in_ir(TcExplainer *explainer, const TcFailure *failure, TcReport *report) {
  TcDivergence divergence = tc_find_divergence(failure);
  if (divergence.value) describe_divergence(divergence.value, report);
  const TcOp *op = divergence.value ? divergence.value->op : divergence.symptom.op;
  TcArena arena = {0};
  TcDiffRows rows = tc_diff_ir(&arena, failure->earlier->context, failure->later->context);
  int focus = op ? row_of_line(rows, op->origin.line) : -1;
  int middle = middle_of_hunk(rows, focus);
  if (middle >= 0) show_hunk(rows, focus, middle, report);
  if (explainer->wants_page) {
    const TcLocation *location = op ? tc_users_location(op) : NULL;
    if (location) tc_text_format(&explainer->place, "%s:%d", location->file, location->line);
    tc_html_add_places(&explainer->page_sections, failure, divergence);
    tc_html_add_maps(&explainer->page_sections, failure);
    tc_html_add_layers(&explainer->page_sections, failure, divergence.value);
    tc_html_add_ir_diff(&explainer->page_sections, rows, focus, middle);
  }
  tc_arena_free(&arena);
}

void tc_explain_failure(TcExplainer *explainer, const TcFailure *failure, TcReport *report) {
  if (failure->later) {
    explain_in_ir(explainer, failure, report);
  } else if (explainer->wants_page) {
    tc_html_add_maps(&explainer->page_sections, failure);
  }
  TcError error = {0};
  bool should_save = explainer->save_folder || failure->inputs_were_generated;
  if (should_save && !tc_save_failure(failure, explainer->save_folder, explainer->found_with, report, &error))
    tc_report_add(report, &report->warnings, "the failing inputs were not saved: %s: %s", error.file, error.message);
}

void tc_explainer_free(TcExplainer *explainer) {
  tc_text_free(&explainer->page_sections);
  tc_text_free(&explainer->place);
}
