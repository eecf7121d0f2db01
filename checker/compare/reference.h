// The source of a diff: its own runs, and what they say about how much the diff can show.
#pragma once

#include "checker/compare/pool.h"
#include "checker/report/report.h"

// Sets the report's source, and adds its warnings. Gives whether any element is defined, so that there is something to
// compare.
bool tc_run_reference(const TcPool *pool, TcVersion *source, TcReport *report);
// A program that stops at an unread op is no reference, though a later one in its log may be.
bool tc_reference_reaches_unread_op(const TcPool *pool, const TcVersion *source, TcError *error);
// Lists the first few, after the words.
void tc_warn_of_ops(TcReport *report, const char *words, TcOpList ops);
