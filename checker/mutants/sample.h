// Finds where faults fit in each pass's outputs, and draws some of them.
#pragma once

#include "checker/mutants/study.h"

// Reads the cases, and runs the passes on each program that has a case that passes.
bool tc_collect_pass_outputs(TcStudy *study, TcError *error);
// Each pass in turn gets one: an output, a kind of fault that fits there, and a site, each drawn evenly.
void tc_draw_mutants(TcStudy *study);
