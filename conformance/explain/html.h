// The parts of the page that tc_write_page writes.
#pragma once

#include "conformance/explain/ir_diff.h"
#include "conformance/harness/differ.h"

void tc_html_add_heat_map(TcText *out, const TcFailure *failure);
// `focus` is the row to mark, or -1.
void tc_html_add_ir_diff(TcText *out, TcDiffRows rows, int focus);
