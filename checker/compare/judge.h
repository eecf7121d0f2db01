// Judges one input set: what a later trial did against what an earlier one did.
#pragma once

#include "checker/compare/compare.h"
#include "checker/compare/evidence.h"

typedef enum TcBreach {
  TC_NO_BREACH,
  TC_BREACH_TEXT,
  TC_BREACH_ORDER_OF_PRINTS,
  TC_BREACH_CALLS,
  TC_BREACH_ORDER_OF_CALLS,
  TC_BREACH_SIGNALS,
  TC_BREACH_PRECISION,
  TC_BREACH_BARRIER,
  TC_BREACH_OPEN_CHOICE,
  TC_BREACH_OPENED_RESULT,
} TcBreach;

typedef struct TcJudgement {
  TcEvidence evidence;
  TcTolerance tolerance;
  bool spans_steps; // Each step between the two versions has been judged too.

  TcVerdict verdict;
  TcFindingKind kind; // If undefined.
  int64_t moved;
  double largest_move;
  TcBreach breach; // If that, and no output, decided the verdict.
  // The output that decided the verdict. It is zeroed if none did, and `later` is NULL if that run lacks it.
  TcOutputPair outputs;
  TcComparison comparison;
} TcJudgement;

// Fills in the second half. If something moved, it runs the versions again until it can say why.
// That ends the life of any other judgement on either trial.
void tc_judge(TcJudgement *judgement);
// The first place at which the two runs call different functions; -1 if there is none.
int tc_first_other_call(const TcRunResult *earlier, const TcRunResult *later);
// Says why the verdict is unchecked, differs or undefined, with no newline at the end. May run a version again.
void tc_judgement_print(TcText *out, const TcJudgement *judgement);
