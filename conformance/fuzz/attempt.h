// Runs our passes or an outside command on one program, and says what came of it.
#pragma once

#include "conformance/harness/own_passes.h"

#define TC_DEFAULT_TIMEOUT 10

// What is under test.
typedef struct TcSubject {
  TcOwnPasses own;     // If there is no command.
  const char *command; // For the shell. It reads a program on standard input, and prints one on standard output.
  double timeout;      // Seconds for one program; 0 for TC_DEFAULT_TIMEOUT.
} TcSubject;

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

typedef struct TcAttempt {
  TcSource source;
  // The inputs, limits and tolerance. The hooks are ignored.
  TcDifferOptions options;
  // The source is compared with the last output, and pass by pass only if that shows a fault. This asks for the
  // second at once, which also finds a fault that a later pass hides.
  bool is_stepwise;
  // Never go pass by pass through a command, which takes a second run of it. `pass` then stays empty.
  bool skips_blame;
  // If not NULL, a finding is saved there as a case folder: the source, with the one input set that shows the fault.
  // The command's output, if there is one, is its after.mlir.
  const char *save_folder;
} TcAttempt;

// Works in a child process, so it survives a crash or a hang. Call it from a process that has one thread.
void tc_attempt(const TcSubject *subject, const TcAttempt *attempt, TcOutcome *outcome);

// "wrong", "crash", "bad-source", ...
const char *tc_outcome_kind_name(TcOutcomeKind kind);
// The signature of a finding is its kind, its pass and its symptom.
bool tc_same_signature(const TcOutcome *one, const TcOutcome *other);

static inline bool tc_outcome_is_finding(const TcOutcome *outcome) {
  return outcome->kind >= TC_OUTCOME_WRONG;
}
