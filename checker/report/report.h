// What a diff found, step by step, and its forms as text, JSON and JUnit XML.
#pragma once

#include "checker/cases/inputs.h"
#include "checker/cases/json.h"
#include "checker/report/verdict.h"

typedef struct TcStepName {
  const char *pass;
  int header; // From 1; 0 for a step that has none, such as the run on hardware.
} TcStepName;

// Why a step is unchecked, as far as that is known apart from its message.
typedef struct TcCause {
  TcFindingKind kind;
  const char *op; // The name of the op that could not be read or run; may be NULL.
} TcCause;

typedef struct TcReportStep {
  TcStepName name;
  TcVerdict verdict;
  bool is_unchanged;  // The text is that of the step before, so nothing was run.
  TcFindingKind kind; // Of undefined behaviour; else none.
  TcCause cause;
  const char *message; // Lines with no newline at the end; may be NULL.
  int64_t moved;       // How many elements are not the same, over all input sets.
  double largest_move; // See TcComparison.
  int unreached;       // How many ops that the pass made never ran.
  bool has_output;     // Of a skipped step: the log shows what it made, but that cannot be run.
} TcReportStep;

typedef struct TcReport {
  TcArena arena;       // Holds all the strings and lists.
  TcReportStep source; // The reference's own run: ok, undefined or unchecked.
  TC_LIST(TcReportStep) steps;
  int input_set_count;
  int guilty;        // Among the steps: the first finding, or -1.
  int first_suspect; // Before `guilty` if the steps from here to there could not be checked; else the same.
  bool is_strict;    // A step with unreached ops, or a skipped one that has its output, counts as unchecked.
  bool has_warned_of_new_ops;
  TcStringList warnings;
  TcStringList explanation; // Shown under the first finding.
  const char *replay;       // A command; may be NULL.
} TcReport;

// Adds to the warnings or the explanation.
void tc_report_add(TcReport *report, TcStringList *list, const char *format, ...) TC_PRINTF(3);
// Copies that the report holds. The text may be NULL.
const char *tc_report_keep(TcReport *report, const char *text);
TcReportStep tc_report_keep_step(TcReport *report, TcReportStep step);
// These point into what they are given.
TcCause tc_cause_of_error(const TcError *error);
TcCause tc_cause_of_run(const TcRunResult *result);
// The error as a step's message.
const char *tc_error_with_place(TcArena *arena, const TcError *error);

// The source if it did not run, else the first finding, else the first unchecked step. NULL if there is none.
const TcReportStep *tc_report_deciding_step(const TcReport *report);
TcVerdict tc_report_verdict(const TcReport *report);
// How many steps have the verdict.
int tc_report_count(const TcReport *report, TcVerdict verdict);
// Names and messages quote the user's files, whose control characters must not drive the terminal.
void tc_print_safely(TcText *out, TcSpan text);
// One line.
void tc_report_print_step(TcText *out, const TcReportStep *step);
// What follows the steps: warnings, the first finding, the counts and the verdict.
void tc_report_print_summary(TcText *out, const TcReport *report);
// The last line of that, after a blank one.
void tc_report_print_totals(TcText *out, const TcReport *report);
// Every step, then the summary.
void tc_report_print(TcText *out, const TcReport *report);
json_t *tc_report_json(const TcReport *report);
// A test case for each step.
void tc_report_print_junit(TcText *out, const TcReport *report, const char *suite);
