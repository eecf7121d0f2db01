// One version of a program along a pipeline, with its runs on each input set.
#pragma once

#include "checker/cases/inputs.h"
#include "checker/compare/outputs.h"
#include "checker/compare/spread.h"
#include "checker/inputs/goals.h"
#include "checker/inputs/signature.h"
#include "ir/parse.h"

// A version on one input set.
typedef struct TcTrial {
  TcLaunch launch;    // This version's entry with the source's arguments.
  TcRunResult result; // Of the plain run, with outputs numbered as the source's.
  TcText printed;
  // These are made only once floats have moved. TcOutputPair says what they are.
  TcRunResult wide;
  TcSpread spread;
  TcSpread reach;
  TcSpread formula_spread;
  TcRunResult other_orders[TC_ORDER_COUNT - 1];
  TcRunResult flushed[TC_FLUSHING_COUNT - 1];
  bool has_other_orders;
  bool has_flushed;
  bool has_wide;
  bool has_own_slack;
  bool allows_for_tensor_cores; // Those runs do.
  bool may_be_on_gpu;
  bool is_on_hardware; // There is no wide run then, no watching, and no printed text.
} TcTrial;

typedef struct TcVersion {
  TcContext *context; // Holds the text too.
  const TcOp *module;
  const TcOp *entry;
  bool has_lowered_kernel; // Threads run it, in the LLVM dialect or in PTX.
  TcSignature *signature;
  TC_LIST(TcTrial) trials; // One for each input set.
  TcGoals goals;           // What those have reached. The source's is zeroed.
} TcVersion;

// Parses and verifies. NULL on an error.
TcVersion *tc_version_parse(TcSource source, TcError *error);
// Takes NULL.
void tc_version_destroy(TcVersion *version);

bool tc_has_tritons_threads(const TcVersion *version);

// Runs the trial again. `result` is to be freed.
void tc_trial_rerun(const TcVersion *version, const TcTrial *trial, const TcRunOptions *options, TcRunResult *result);
void tc_trial_forget_wide(TcTrial *trial);
// The spreads too.
void tc_trial_forget_rounding(TcTrial *trial);
void tc_trial_free(TcTrial *trial);

// Whether the later one leaves more buffers unfreed, and has lost a dealloc.
bool tc_leaks_more(const TcVersion *earlier, const TcVersion *later);
// The options, with a watch on one element of the output.
TcRunOptions tc_watching(TcRunOptions options, const TcOutput *output, int64_t element);
