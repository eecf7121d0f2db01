#include "checker/order/experiment.h"

#include <string.h>
#include <sys/wait.h>

#include "base/sandbox.h"
#include "checker/cases/case.h"
#include "compiler/facts.h"
#include "compiler/names.h"
#include "compiler/property.h"
#include "ir/parse.h"
#include "ir/print.h"

enum { SECONDS_LIMIT = 300 };

static TcNameList final_properties(TcArena *arena, const TcPipeline *pipeline) {
  TcFacts facts = {0};
  for (int i = 0; i < pipeline->stages.count; i++) facts = tc_facts_after(arena, facts, &pipeline->stages.items[i]);
  return facts.holding;
}

bool tc_experiment_load(TcExperiment *experiment, const TcPipeline *pipeline, const char *folder, int ranks,
                        TcError *error) {
  *experiment = (TcExperiment){.pipeline = pipeline, .context = tc_context_create()};
  experiment->goals = final_properties(&experiment->arena, pipeline);
  TcCase description;
  if (!tc_case_read(&experiment->arena, folder, &description, error)) return false;
  if (ranks > 0) description.inputs.ranks = ranks;
  experiment->module = tc_load_module(experiment->context, description.program, error);
  if (!experiment->module) return false;
  experiment->options = (TcDifferOptions){.inputs = description.inputs, .threads = 1};
  experiment->differ = tc_differ_create(&experiment->options);
  TcSource source = {.file = description.program, .text = tc_span(experiment->context->text)};
  return tc_differ_start(experiment->differ, source, error);
}

void tc_experiment_free(TcExperiment *experiment) {
  tc_differ_destroy(experiment->differ);
  tc_context_destroy(experiment->context);
  tc_arena_free(&experiment->arena);
}

static TcPipeline reordered(TcExperiment *experiment, TcMove move) {
  TcStageList stages = experiment->pipeline->stages;
  TcPipeline pipeline = {.verify_each = true};
  for (int i = 0; i < stages.count; i++) {
    if (i == move.to) TC_PUSH(&experiment->arena, &pipeline.stages, stages.items[move.from]);
    if (i != move.from) TC_PUSH(&experiment->arena, &pipeline.stages, stages.items[i]);
  }
  return pipeline;
}

bool tc_experiment_allows(TcExperiment *experiment, TcMove move, TcError *objection) {
  TcPipeline pipeline = reordered(experiment, move);
  if (!tc_pipeline_check(&pipeline, experiment->module, objection)) return false;
  TcNameList reached = final_properties(&experiment->arena, &pipeline);
  for (int i = 0; i < experiment->goals.count; i++) {
    const char *goal = experiment->goals.items[i];
    if (!tc_names_have(reached, goal))
      return tc_error(objection, "the pipeline would end without the property '%s'", goal);
  }
  return true;
}

static bool reaches_goals(const TcExperiment *experiment, TcError *objection) {
  for (int i = 0; i < experiment->goals.count; i++) {
    const char *goal = experiment->goals.items[i];
    const TcOp *op = tc_property_violation(goal, experiment->module);
    if (op) return tc_op_error(op, objection, "is left at the end, and breaks the property '%s'", goal);
  }
  return true;
}

static bool keeps_meaning(const TcExperiment *experiment, TcError *objection) {
  TcText text = {0};
  tc_print(&text, experiment->module, (TcPrintOptions){.locations = true});
  TcSource source = {.file = "<compiled>", .text = {text.bytes, text.length}};
  bool ok = tc_differ_check(experiment->differ, (TcStepName){"reordered", 1}, source, objection);
  tc_text_free(&text);
  if (!ok) return false;
  const TcReport *report = tc_differ_report(experiment->differ);
  TcVerdict verdict = tc_report_verdict(report);
  if (verdict == TC_VERDICT_IDENTICAL || verdict == TC_VERDICT_ROUNDING) return true;
  const char *message = report->steps.count > 0 ? report->steps.items[0].message : NULL;
  return tc_error(objection, "the result is `%s`: %s", tc_verdict_name(verdict), message ? message : "it was not run");
}

// Shared with the worker.
typedef struct Outcome {
  TcExperiment *experiment;
  TcMove move;
  TcError objection;
  bool has_ended;
} Outcome;

static void try_in_worker(void *state) {
  Outcome *outcome = state;
  tc_limit_time(0, SECONDS_LIMIT);
  TcExperiment *experiment = outcome->experiment;
  TcPipeline pipeline = reordered(experiment, outcome->move);
  TcPipelineOptions options = {.ignore_declarations = true};
  bool ok = tc_pipeline_run(&pipeline, experiment->module, &options, &outcome->objection) &&
            reaches_goals(experiment, &outcome->objection) && keeps_meaning(experiment, &outcome->objection);
  if (ok) outcome->objection.kind = TC_ERROR_NONE;
  outcome->has_ended = true;
}

// A pass that lacks what it needs may do anything, so it runs in a process of its own.
bool tc_experiment_try(TcExperiment *experiment, TcMove move, TcError *objection) {
  Outcome *outcome = tc_map_shared(sizeof *outcome);
  *outcome = (Outcome){.experiment = experiment, .move = move};
  TcSandbox worker = {0};
  if (tc_sandbox_start(&worker, try_in_worker, outcome, &outcome->objection)) {
    int status = tc_sandbox_finish(&worker, NULL);
    if (!outcome->has_ended) {
      outcome->objection = (TcError){0};
      tc_error(&outcome->objection, "the compiler stopped: %s",
               WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited");
    }
  }
  *objection = outcome->objection;
  tc_unmap_shared(outcome, sizeof *outcome);
  return objection->kind == TC_ERROR_NONE;
}
