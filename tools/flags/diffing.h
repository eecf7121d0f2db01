// One diff, as the command and the library both make it.
#pragma once

#include "checker/logs/log.h"
#include "checker/own_passes.h"
#include "checker/report/explain/explain.h"
#include "tools/flags/launch_flags.h"

// It must stay where it is, since it points into itself.
typedef struct TcDiff {
  TcExplainer explainer;
  TcDifferOptions options; // Their state is this diff.
  TcDiffer *differ;        // NULL for a log or for several functions, whose steps are gathered into one report.
  TcReport gathered;
} TcDiff;

// Takes the tolerance and the folder for a finding from the call. The diff is to be freed even if this fails.
bool tc_diff_begin(TcDiff *diff, const TcCall *call, const TcLaunchFlags *flags, TcError *error);
void tc_diff_free(TcDiff *diff);

// A diff does one of these.
// With `may_have_several`, a file with splits or several functions has each of them checked.
bool tc_diff_programs(TcDiff *diff, TcSource before, TcSource after, bool may_have_several, TcError *error);
bool tc_diff_passes(TcDiff *diff, TcSource program, const TcOwnPasses *passes, TcError *error);
bool tc_diff_log(TcDiff *diff, const TcLogOptions *log, TcError *error);
bool tc_diff_outputs(TcDiff *diff, TcSource program, const char *folder, TcError *error);

const TcReport *tc_diff_report(const TcDiff *diff);
json_t *tc_diff_json(const TcDiff *diff);
