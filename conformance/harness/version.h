// One version of a program along a pipeline, with its runs on each input set.
#pragma once

#include "conformance/harness/inputs.h"
#include "conformance/harness/signature.h"
#include "ir/parse.h"

// A version on one input set.
typedef struct TcTrial {
  TcLaunch launch;    // Fitted to this version's signature.
  TcRunResult result; // Of the plain run.
  TcRunResult wide;   // Made only once floats have moved.
  bool has_wide;
} TcTrial;

typedef struct TcVersion {
  TcContext *context; // Holds the text too.
  const TcOp *module;
  const TcOp *entry;
  TcBinding binding;
  TC_LIST(TcTrial) trials; // One for each input set.
} TcVersion;

// Parses and verifies. NULL on an error.
TcVersion *tc_version_parse(TcSource source, TcError *error);
// Takes NULL.
void tc_version_destroy(TcVersion *version);

// Where the version keeps what the source had at `port`. Its index is -1 if it has no such place.
TcPort tc_version_port(const TcVersion *version, TcPort port);
// NULL if the run has no output at that port of its own.
const TcOutput *tc_output_at(const TcRunResult *result, TcPort port);
