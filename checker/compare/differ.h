// Is fed one version of a program after another, runs each, and compares it with the last one that was checked.
// Once floats have moved, it compares with the last version before that too. It keeps four versions at most.
#pragma once

#include "checker/compare/compare.h"
#include "checker/compare/evidence.h"
#include "checker/report/report.h"

// The first finding that a step is blamed for. All of it lives only as long as the call that shows it.
typedef struct TcFailure {
  const TcReportStep *step;
  const TcVersion *earlier;
  const TcVersion *later; // NULL for the run on hardware.
  int set;                // Among the versions' trials.
  const TcInputSet *inputs;
  bool inputs_were_generated;
  TcRunOptions run;
  int schedules;
  TcTolerance tolerance;
  const TcEvidence *evidence;
  // The wrong output and its first wrong element. If the later version did not finish,
  // `outputs` is zeroed and the finding is in its trial.
  TcOutputPair outputs;
  int64_t element;
} TcFailure;

typedef struct TcDifferOptions {
  TcInputRequest inputs;
  TcRunOptions run;
  int threads;
  int schedules; // Interleavings of the ranks to try; 0 for one.
  TcTolerance tolerance;

  // Each may be NULL.
  void (*on_step)(void *state, const TcReportStep *step);
  void (*on_failure)(void *state, const TcFailure *failure, TcReport *report);
  void *state;
} TcDifferOptions;

typedef struct TcDiffer TcDiffer;

// What the options point to must outlive the differ.
TcDiffer *tc_differ_create(const TcDifferOptions *options);
// Takes NULL.
void tc_differ_destroy(TcDiffer *differ);

// Gives the reference, makes its inputs and runs it. On an error the differ is as it was, so another text may be tried.
// A reference that is undefined, or cannot be run, is no error: the report says so, and no step is checked.
bool tc_differ_start(TcDiffer *differ, TcSource source, TcError *error);

// While this is on, a step whose output cannot be read, or has an op that cannot be run, is skipped and not unchecked.
void tc_differ_allow_skips(TcDiffer *differ, bool are_allowed);

// Each of these adds one step.

// If the text does not parse or verify, or lacks the entry, this fails and adds none.
bool tc_differ_check(TcDiffer *differ, TcStepName name, TcSource source, TcError *error);
// The pass left the text as it was. tc_differ_check notices that by itself.
void tc_differ_unchanged(TcDiffer *differ, TcStepName name);
// The verdict is unchecked or skipped. The pass becomes a suspect for a finding in the next step that is checked.
void tc_differ_pass_over(TcDiffer *differ, TcStepName name, TcVerdict verdict, const char *reason);
// The same, for a step that is filled in.
void tc_differ_add_gap(TcDiffer *differ, TcReportStep step);
// As unchecked, with the error and its place for a reason.
void tc_differ_pass_over_error(TcDiffer *differ, TcStepName name, const TcError *error);

// Runs the last version by other means. It fills in the result's outputs, or fails with the reason.
typedef bool TcRunElsewhere(void *state, const TcLaunch *launch, TcRunResult *result, TcError *error);
void tc_differ_check_hardware(TcDiffer *differ, const char *name, TcRunElsewhere *run, void *state);

// These live as long as the differ.
TcReport *tc_differ_report(TcDiffer *differ);
// The last version that was checked, which is the reference until a step is. Valid until the next step.
const TcVersion *tc_differ_last_checked(const TcDiffer *differ);
