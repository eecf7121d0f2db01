// One version of a program along a pipeline, with its runs on each input set.
#pragma once

#include "checker/cases/inputs.h"
#include "checker/inputs/signature.h"
#include "ir/parse.h"

// A version on one input set.
typedef struct TcTrial {
  TcLaunch launch;    // This version's entry with the source's arguments.
  TcRunResult result; // Of the plain run, with outputs numbered as the source's.
  TcText printed;
  TcRunResult wide; // Made only once floats have moved.
  bool has_wide;
  bool is_on_hardware; // There is no wide run then, no watching, and no printed text.
} TcTrial;

typedef struct TcVersion {
  TcContext *context; // Holds the text too.
  const TcOp *module;
  const TcOp *entry;
  TcSignature *signature;
  TC_LIST(TcTrial) trials; // One for each input set.
} TcVersion;

// Parses and verifies. NULL on an error.
TcVersion *tc_version_parse(TcSource source, TcError *error);
// Takes NULL.
void tc_version_destroy(TcVersion *version);

// Runs the trial again. `result` is to be freed.
void tc_trial_rerun(const TcVersion *version, const TcTrial *trial, const TcRunOptions *options, TcRunResult *result);
// Makes the wide run, unless there is one.
void tc_trial_widen(const TcVersion *version, TcTrial *trial, const TcRunOptions *options);
void tc_trial_free(TcTrial *trial);

// The same output of another run. NULL if that has none.
const TcOutput *tc_counterpart(const TcRunResult *result, const TcOutput *output);
// The options, with a watch on one element of the output.
TcRunOptions tc_watching(TcRunOptions options, const TcOutput *output, int64_t element);
