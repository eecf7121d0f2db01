// The runs that tell rounding from a fault. They are made one kind at a time, and only until the verdict is clear.
#pragma once

#include "checker/compare/pair.h"
#include "checker/compare/version.h"

// By how much the noise of the runs that measure the reach exceeds rounding.
enum { TC_REACH_SCALE = 32 };

typedef struct TcSide {
  const TcVersion *version; // NULL for hardware.
  TcTrial *trial;
} TcSide;

// What is gathered stays in the trials, for the next comparison to use too.
typedef struct TcEvidence {
  TcSide earlier; // Its run finished.
  TcSide later;
  TcRunOptions run;

  int stages_done;
  bool has_tried_orders;
  bool has_tried_flushing;
  bool has_wide;
  bool has_coarser_format;
  bool has_narrow_format;
} TcEvidence;

// False once there is nothing more to try.
bool tc_gather_more(TcEvidence *evidence);
// Runs the earlier version in the other orders that it allows. False if it has none, or that was done.
bool tc_gather_other_orders(TcEvidence *evidence);
// Runs a Triton kernel with subnormals flushed. False if the later side is no GPU's, or that was done.
bool tc_gather_flushed(TcEvidence *evidence);
// For an output of the earlier trial.
TcOutputPair tc_evidence_on(const TcEvidence *evidence, const TcOutput *output);
