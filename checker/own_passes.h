// Checks our own compiler: each pass of a pipeline, then the run on hardware.
#pragma once

#include "checker/compare/differ.h"
#include "checker/hardware/hardware.h"
#include "compiler/pass.h"

typedef struct TcOwnPasses {
  const char *passes;                // As tc_pipeline_parse reads it; NULL for the whole compiler for the target.
  const TcPass *const *extra_passes; // As tc_pipeline_parse takes them.
  TcTarget target;
} TcOwnPasses;

// Starts the differ, and feeds it the printed module after each pass. A pass that fails is an unchecked step.
bool tc_diff_own_passes(TcDiffer *differ, TcSource source, const TcOwnPasses *options, TcError *error);
