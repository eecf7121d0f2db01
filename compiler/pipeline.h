// Pipelines of passes, and the pass manager that checks and runs them. See docs/internals/compiler.md.
#pragma once

#include "compiler/pass.h"

typedef TC_LIST(const char *) TcNameList;
typedef TC_LIST(struct TcStage) TcStageList;

typedef struct TcOption {
  const char *name;
  const char *value;
  bool is_given; // By the pipeline's text.
} TcOption;

// A pass at its place in a pipeline.
typedef struct TcStage {
  const TcPass *pass;
  TC_LIST(TcOption) options;
  TcStageList nested;
  TcNameList needs; // The pass's declarations, taken apart.
  TcNameList produces;
  TcNameList invalidates;
  TcNameList creates; // With those of the nested passes, at any depth.
} TcStage;

typedef struct TcPipeline {
  TcArena arena;
  TcStageList stages;
  bool verify_each; // Verify the IR and its properties after each pass. The name `debug` sets it, and so may the owner.
} TcPipeline;

// Reads "a,b{option=1},fixed-point(c,d)", in which a name of named_pipelines.h stands for its passes.
// `extra_passes`, such as those that exist only in tests, is NULL or ended by NULL.
// The pipeline is to be freed whether or not this succeeds.
bool tc_pipeline_parse(TcPipeline *pipeline, const char *text, const TcPass *const *extra_passes, TcError *error);
void tc_pipeline_free(TcPipeline *pipeline);
// As tc_pipeline_parse reads it.
void tc_stage_print(TcText *out, const TcStage *stage);

// Whether every pass will find what it needs, starting from the properties that the module has.
bool tc_pipeline_check(const TcPipeline *pipeline, const TcOp *module, TcError *error);

typedef struct TcPassEvent {
  const TcPass *pass;
  const TcOp *module; // Later passes change it in place.
  int depth;          // 0 unless nested. A pass ends after the passes nested in it.
  double seconds;     // Without the time that verifiers and hooks took.
} TcPassEvent;

// Each field may be left zero.
typedef struct TcPipelineOptions {
  void (*before_pass)(void *state, const TcPass *pass);
  // Called after each pass. Returning false ends the run at once, and is not a failure.
  bool (*after_pass)(void *state, const TcPassEvent *event);
  void *state;
  TcText *ir_after_all;       // Gains the module after each pass, in the format of MLIR's logs.
  TcText *timing;             // Gains a table of the time that each pass took.
  TcText *remarks;            // Gains a line for each remark.
  const TcPass **failed_pass; // Set to the pass that failed or made invalid IR; left alone if the check failed.
  TcError *reason;            // Set with it, to the error before the pass's name is put in front.
  bool *has_declined;         // Set if that pass gave up by itself, and so made nothing invalid.
  bool ignore_declarations;   // Neither check nor verify properties: for experiments with the order of passes.
} TcPipelineOptions;

// Checks the pipeline, then runs it on a verified module. The module is verified at the end.
bool tc_pipeline_run(const TcPipeline *pipeline, TcOp *module, const TcPipelineOptions *options, TcError *error);
