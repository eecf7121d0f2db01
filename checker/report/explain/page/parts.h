// The sections of the page that tc_write_page writes, and what they share. The page has no script: style alone shows
// what is under the pointer.
#pragma once

#include "checker/report/explain/divergence.h"
#include "checker/report/explain/ir_diff.h"

extern const char tc_page_style[];

// As text, whether between tags or in a quoted attribute.
void tc_html_add_text(TcText *out, TcSpan text);
// Likewise, and frees it.
void tc_html_add_built(TcText *out, TcText *text);

// A bar on a logarithmic scale from 1e-9 to 1.
typedef struct TcBar {
  double size;
  TcVerdict shade;
  const char *label;
} TcBar;

void tc_html_add_chart(TcText *out, const TcBar *bars, int count);

// For an op of an installed library, such as tl.sum, this is the line that calls it. NULL if the op has no location.
const TcLocation *tc_users_location(const TcOp *op);
void tc_html_add_places(TcText *out, const TcFailure *failure, TcDivergence divergence);
void tc_html_add_maps(TcText *out, const TcFailure *failure);
void tc_html_add_layers(TcText *out, const TcFailure *failure, const TcValue *suspect);
// `focus` is the row to mark, and `excerpt` the middle of those to show first if many have changed. Each may be -1.
void tc_html_add_ir_diff(TcText *out, TcDiffRows rows, int focus, int excerpt);
