// Holds every function of a test file against what a tool made of the file. See docs/guides/lit.md.
#pragma once

#include "checker/compare/differ.h"

// Here the text of a source ends with NUL.

// Whether the file has splits or more than one function to check, and the inputs are for no one function.
bool tc_has_several_functions(TcSource source, const TcInputRequest *inputs);
// Fails if the tool printed nothing.
bool tc_require_output(TcSource after, TcError *error);

// Fills a zeroed report with a step for each function. Its arena is to be freed even if this fails.
// `on_failure` sees the first finding alone.
bool tc_diff_functions(TcSource before, TcSource after, const TcDifferOptions *options, TcReport *report,
                       TcError *error);
