// Checks our own compiler: each pass of a pipeline, then the run on hardware.
#pragma once

#include "compiler/pass.h"
#include "conformance/harness/differ.h"
#include "conformance/harness/hardware.h"

typedef struct TcOwnPasses {
  const char *passes;                // As tc_pipeline_parse reads it.
  const TcPass *const *extra_passes; // Likewise.
  TcTarget target;
} TcOwnPasses;

// Starts the differ, and feeds it the printed module after each pass. A pass that fails is an unchecked step.
bool tc_diff_own_passes(TcDiffer *differ, TcSource source, const TcOwnPasses *options, TcError *error);
