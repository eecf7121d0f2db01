// The two programs side by side, with changed tokens marked, and stretches with no real change folded.
#include "checker/report/explain/page/parts.h"

enum { LONGEST_LINE = 1000, CONTEXT_ROWS = 2, SHORTEST_FOLD = 2, LONGEST_OPENABLE_FOLD = 2000, FEW_CHANGES = 8 };

static void add_tokens(TcText *out, const TcIrLine *line) {
  const char *at = line->text;
  const char *limit = at + strnlen(at, LONGEST_LINE);
  for (int i = 0; i < line->tokens.count && line->tokens.items[i].text.start < limit; i++) {
    const TcIrToken *token = &line->tokens.items[i];
    const char *tag = token->has_changed ? "mark" : token->kind == TC_IR_LAYOUT ? "small" : NULL;
    if (!tag) continue;
    const char *start = token->text.start;
    size_t length = token->text.length < (size_t)(limit - start) ? token->text.length : (size_t)(limit - start);
    tc_html_add_text(out, (TcSpan){at, (size_t)(start - at)});
    tc_text_format(out, "<%s>", tag);
    tc_html_add_text(out, (TcSpan){start, length});
    tc_text_format(out, "</%s>", tag);
    at = start + length;
  }
  tc_html_add_text(out, (TcSpan){at, (size_t)(limit - at)});
  if (*limit) tc_text_add(out, " ...");
}

static void add_side(TcText *out, const TcIrLine *line, const char *class) {
  if (!line) {
    tc_text_add(out, "<var></var><code></code>");
    return;
  }
  tc_text_format(out, "<var>%d</var><code class='%s'>", line->number, class);
  add_tokens(out, line);
  tc_text_add(out, "</code>");
}

static void add_rows(TcText *out, TcDiffRows rows, int first, int end, int focus) {
  for (int i = first; i < end; i++) {
    const TcDiffRow *row = &rows.items[i];
    tc_text_add(out, i == focus ? "<div class='row focus'>" : "<div class=row>");
    add_side(out, row->earlier, row->change == TC_ROW_CHANGED ? "removed" : "");
    add_side(out, row->later, row->change == TC_ROW_CHANGED ? "added" : "");
    tc_text_add(out, "</div>\n");
  }
}

static bool is_shown(TcDiffRows rows, int row, int focus) {
  const TcDiffRow *own = &rows.items[row];
  bool is_poor_context = own->change == TC_ROW_LAYOUTS && !(own->earlier && own->later);
  int reach = is_poor_context ? 0 : CONTEXT_ROWS;
  for (int i = row < reach ? 0 : row - reach; i <= row + reach && i < rows.count; i++) {
    if (rows.items[i].change == TC_ROW_CHANGED || i == focus) return true;
  }
  return false;
}

static void add_fold(TcText *out, TcDiffRows rows, int first, int end) {
  bool has_layouts = false;
  for (int i = first; i < end; i++) has_layouts |= rows.items[i].change == TC_ROW_LAYOUTS;
  tc_text_format(out, "<details><summary>%d lines that differ at most in %s</summary>\n", end - first,
                 has_layouts ? "names, layouts and the places of constants" : "names");
  if (end - first <= LONGEST_OPENABLE_FOLD) {
    add_rows(out, rows, first, end, -1);
  } else {
    tc_text_add(out, "<p>They are too many to show. --save writes both programs.</p>\n");
  }
  tc_text_add(out, "</details>\n");
}

static void open_table(TcText *out) {
  tc_text_add(
      out, "<div class=ir><div class='row sides'><var></var><span>Before</span><var></var><span>After</span></div>\n");
}

static void add_excerpt(TcText *out, TcDiffRows rows, int focus, int middle) {
  int changed = 0;
  for (int i = 0; i < rows.count; i++) changed += rows.items[i].change == TC_ROW_CHANGED;
  if (changed <= FEW_CHANGES || focus < 0 || middle < 0) return;
  tc_text_add(out, "<h3>Nearest to the fault</h3>\n");
  open_table(out);
  int end = middle + CONTEXT_ROWS + 1;
  add_rows(out, rows, middle < CONTEXT_ROWS ? 0 : middle - CONTEXT_ROWS, end < rows.count ? end : rows.count, focus);
  tc_text_format(out, "</div>\n<h3>All %d changed lines</h3>\n", changed);
}

void tc_html_add_ir_diff(TcText *out, TcDiffRows rows, int focus, int excerpt) {
  tc_text_add(
      out,
      "<h2>What the pass changed</h2>\n<p>Changed tokens are marked, and the op that is named above is framed.</p>\n");
  add_excerpt(out, rows, focus, excerpt);
  open_table(out);
  for (int first = 0, end = 0; first < rows.count; first = end) {
    bool is_open = is_shown(rows, first, focus);
    while (end < rows.count && is_shown(rows, end, focus) == is_open) end++;
    if (is_open || end - first < SHORTEST_FOLD) {
      add_rows(out, rows, first, end, focus);
    } else {
      add_fold(out, rows, first, end);
    }
  }
  tc_text_add(out, "</div>\n");
}
