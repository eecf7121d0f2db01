// Goldens: the interpreter's recorded outputs for a case. docs/reference/formats.md gives the format.
#pragma once

#include "interpreter/run.h"

// A golden's contents, before compression. The run is ok or undefined.
void tc_golden_print(TcText *out, const TcLaunch *launch, const TcRunResult *result);

bool tc_golden_read(const char *path, TcText *contents, TcError *error);
// Whole or not at all.
bool tc_golden_write(const char *path, TcSpan contents, TcError *error);

// An indented line for each way in which a run departs from a golden.
void tc_golden_print_changes(TcText *out, TcSpan contents, const TcLaunch *launch, const TcRunResult *result);
