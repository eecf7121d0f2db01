// Runs a pipeline on one case with one pass moved, whatever the passes declare, and says whether anything broke.
#pragma once

#include "checker/compare/differ.h"
#include "compiler/pipeline.h"

// The stage at `from` goes just before the one at `to`, which is not after it.
typedef struct TcMove {
  int from;
  int to;
} TcMove;

typedef struct TcExperiment {
  const TcPipeline *pipeline;
  TcArena arena;
  TcNameList goals; // The properties that the pipeline ends with in its own order.
  TcContext *context;
  TcOp *module;
  TcDifferOptions options;
  TcDiffer *differ;
} TcExperiment;

// `ranks` overrides that of the case, unless it is 0. It is to be freed whether or not this succeeds.
bool tc_experiment_load(TcExperiment *experiment, const TcPipeline *pipeline, const char *folder, int ranks,
                        TcError *error);
void tc_experiment_free(TcExperiment *experiment);

// These give false, and the reason in `objection`, if the move will not do. The first goes by declarations alone.
bool tc_experiment_allows(TcExperiment *experiment, TcMove move, TcError *objection);
bool tc_experiment_try(TcExperiment *experiment, TcMove move, TcError *objection);
