// What the examinations of our passes and of a command share.
#pragma once

#include "checker/fuzz/examine.h"

typedef struct TcExamination {
  const TcSubject *subject;
  const TcAttempt *attempt;
  TcRecord *record;
  TcOutcome *outcome;      // The record's.
  TcDifferOptions options; // The attempt's, with a hook that notes where a finding shows.
  TcDiffer *differ;        // It has run the source, which is defined.
  TcText output;           // The subject's, once there is one.
} TcExamination;

void tc_examine_passes(TcExamination *examination);
void tc_examine_command(TcExamination *examination, const TcSpan *output);

// Notes in the outcome whether the module is another program than the source, whatever its names and locations.
bool tc_note_change(TcExamination *examination, const TcOp *module);
void tc_conclude_unchanged(TcExamination *examination);
// Compares the output with the source. Fails, leaving the outcome as it was, if the output cannot be read.
bool tc_compare_output(TcExamination *examination, TcError *error);
// Takes the outcome from a report of several steps. An earlier finding stays unless this one blames a step.
void tc_conclude_from_steps(TcExamination *examination, const TcReport *report);
