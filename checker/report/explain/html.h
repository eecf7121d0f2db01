// The parts of the page that tc_write_page writes.
#pragma once

#include "checker/compare/differ.h"
#include "checker/report/explain/ir_diff.h"

void tc_html_add_heat_map(TcText *out, const TcFailure *failure);
// `focus` is the row to mark, or -1.
void tc_html_add_ir_diff(TcText *out, TcDiffRows rows, int focus);
