// Judges one input set: what a later trial did against what an earlier one did.
#pragma once

#include "checker/compare/compare.h"
#include "checker/compare/version.h"

typedef struct TcSide {
  const TcVersion *version;
  TcTrial *trial;
} TcSide;

typedef struct TcJudgement {
  TcSide earlier; // Its run finished.
  TcSide later;
  TcRunOptions run;
  TcTolerance tolerance;

  TcVerdict verdict;
  TcFindingKind kind; // If undefined.
  int64_t moved;
  double largest_move;
  // The output that decided the verdict. It is zeroed if none did, and `later` is NULL if that run lacks it.
  TcOutputPair outputs;
  TcComparison comparison;
} TcJudgement;

// Fills in the second half. Makes wide runs if something moved.
void tc_judge(TcJudgement *judgement);
// Says why the verdict is unchecked, differs or undefined, with no newline at the end. May run a version again.
void tc_judgement_print(TcText *out, const TcJudgement *judgement);
