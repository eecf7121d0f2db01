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
  int set; // The input set that shows the finding.
} TcRecord;

// Starts the time limit of a phase.
void tc_enter_phase(const TcSubject *subject, TcRecord *record, TcPhase phase);

// Fills the record. `output` is NULL, or what the command has made of the source already. Of a finding it saves the
// output alone.
void tc_examine(const TcSubject *subject, const TcAttempt *attempt, const TcSpan *output, TcRecord *record);
// Fills the record of a worker that ended while it was at this attempt. A finding that it had made stays.
void tc_examine_death(const TcSubject *subject, int status, const char *errors, TcRecord *record);
// Saves the source and its inputs in the attempt's folder.
bool tc_save_source(const TcSubject *subject, const TcAttempt *attempt, const TcRecord *record, TcError *error);
