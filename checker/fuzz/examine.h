// The part of an attempt that runs in a worker.
#pragma once

#include "checker/fuzz/subject.h"

// What a worker is doing, which decides who is blamed if it dies.
typedef enum TcPhase { TC_PHASE_PREPARING, TC_PHASE_SUBJECT, TC_PHASE_CHECKING } TcPhase;

// It lies in shared memory.
typedef struct TcRecord {
  TcOutcome outcome;
  TcPhase phase;
  char running_pass[sizeof((TcOutcome){0}).pass];
  bool has_saved_inputs; // The set that shows the finding is in the attempt's folder.
} TcRecord;

// Starts the time limit of a phase.
void tc_enter_phase(const TcSubject *subject, TcRecord *record, TcPhase phase);

// Fills the record. `output` is NULL, or what the command has made of the source already. Of a finding it saves the
// output and the inputs.
void tc_examine(const TcSubject *subject, const TcAttempt *attempt, const TcSpan *output, TcRecord *record);
// Fills the record of a worker that ended while it was at this attempt. A finding that it had made stays.
void tc_examine_death(const TcSubject *subject, int status, const char *errors, TcRecord *record);
// Saves the source in the attempt's folder, with its first inputs unless a worker has saved others.
bool tc_save_source(const TcSubject *subject, const TcAttempt *attempt, const TcRecord *record, TcError *error);
