// What came of trying a pass on one program.
#pragma once

#include "checker/report/verdict.h"

typedef enum TcOutcomeKind {
  TC_OUTCOME_NONE,       // The attempt has not ended.
  TC_OUTCOME_PASSED,     // Identical, or rounding.
  TC_OUTCOME_BAD_SOURCE, // The source does not verify, is undefined, or cannot be run. The subject is not at fault.
  TC_OUTCOME_REFUSED,    // The subject declined the program in an orderly way.
  TC_OUTCOME_UNCHECKED,  // Its output could not be judged.
  TC_OUTCOME_WRONG,      // This and the later ones are findings.
  TC_OUTCOME_INVALID,    // Its output does not parse or verify.
  TC_OUTCOME_CRASH,
  TC_OUTCOME_HANG,
  TC_OUTCOME_KIND_COUNT,
} TcOutcomeKind;

// Plain data, so that it can cross between processes.
typedef struct TcOutcome {
  TcOutcomeKind kind;
  TcVerdict verdict; // Identical or rounding if it passed; differs or undefined if wrong; else unchecked.
  bool has_changed;  // The subject's output is another program than its input.
  char pass[96];     // The guilty pass, or the one that refused. Empty if that is not known, as of a whole command.
  // What went wrong, free of names, places and numbers, so that it stays the same while a program is reduced:
  // "differs", a kind of undefined behaviour, a signal with a failed assertion, or a verifier's complaint.
  char symptom[160];
  char op[64];        // The op at which a wrong result first shows, if that is known. Reducing may change it.
  char message[1536]; // For people: lines, with no newline at the end.
} TcOutcome;

// "wrong", "crash", "bad-source", ...
const char *tc_outcome_kind_name(TcOutcomeKind kind);
// The signature of a finding is its kind, its pass and its symptom.
bool tc_same_signature(const TcOutcome *one, const TcOutcome *other);

static inline bool tc_outcome_is_finding(const TcOutcome *outcome) {
  return outcome->kind >= TC_OUTCOME_WRONG;
}

// Sets the kind and the message, and keeps the rest.
void tc_outcome_set(TcOutcome *outcome, TcOutcomeKind kind, const char *format, ...) TC_PRINTF(3);
// Takes the first line of a complaint, without its place, numbers, types and names of values.
void tc_outcome_set_symptom(TcOutcome *outcome, const char *complaint);
