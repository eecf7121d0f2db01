#include "conformance/order/experiment.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/facts.h"
#include "compiler/names.h"
#include "compiler/property.h"
#include "conformance/harness/case.h"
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

static void try_in_child(TcExperiment *experiment, TcMove move, int channel) {
  alarm(SECONDS_LIMIT);
  TcError objection = {0};
  TcPipeline pipeline = reordered(experiment, move);
  bool ok =
      tc_pipeline_run(&pipeline, experiment->module, &(TcPipelineOptions){.ignore_declarations = true}, &objection) &&
      reaches_goals(experiment, &objection) && keeps_meaning(experiment, &objection);
  if (ok) objection.kind = TC_ERROR_NONE;
  _exit(write(channel, &objection, sizeof objection) != sizeof objection);
}

// A pass that lacks what it needs may do anything, so it runs in a process of its own.
bool tc_experiment_try(TcExperiment *experiment, TcMove move, TcError *objection) {
  int channel[2];
  if (pipe(channel) != 0) return tc_error_unsupported(objection, "cannot make a pipe: %s", strerror(errno));
  pid_t child = fork();
  if (child == 0) try_in_child(experiment, move, channel[1]);
  close(channel[1]);
  bool has_answer = read(channel[0], objection, sizeof *objection) == sizeof *objection;
  close(channel[0]);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) return tc_error_unsupported(objection, "cannot run a child process");
  if (has_answer) return objection->kind == TC_ERROR_NONE;
  *objection = (TcError){0};
  return tc_error(objection, "the compiler stopped: %s",
                  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited");
}
