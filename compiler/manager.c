// The pass manager: runs the passes of a pipeline, and holds each to what it declares.
#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "compiler/facts.h"
#include "compiler/names.h"
#include "compiler/property.h"
#include "compiler/refusals.h"
#include "ir/print.h"
#include "ir/verify.h"

typedef struct Timing {
  const TcStage *stage;
  int depth;
  double seconds;
} Timing;

typedef struct TcManager {
  const TcPipeline *pipeline;
  const TcPipelineOptions *options;
  TcOp *module;
  TcError *error;
  TcArena arena;
  int depth;
  bool is_stopped; // By the hook.
  bool has_culprit;
  double overhead; // The seconds spent between passes so far.
  TC_LIST(Timing) timings;
} TcManager;

// Names the pass in the error. Only the innermost pass is blamed.
static bool blame(TcManager *manager, const TcPass *pass, const char *what) {
  if (manager->is_stopped || manager->has_culprit) return false;
  manager->has_culprit = true;
  if (manager->options->failed_pass) *manager->options->failed_pass = pass;
  TcError *error = manager->error;
  if (manager->options->reason) *manager->options->reason = *error;
  const char *message = tc_arena_format(&manager->arena, "pass '%s' %s: %s", pass->name, what, error->message);
  size_t length = strnlen(message, sizeof error->message - 1);
  memcpy(error->message, message, length);
  error->message[length] = '\0';
  if (error->kind == TC_ERROR_NONE) error->kind = TC_ERROR_INVALID;
  return false;
}

static bool decline(TcManager *manager, const TcPass *pass, const char *what) {
  bool is_first = !manager->is_stopped && !manager->has_culprit;
  if (is_first && manager->options->has_declined) *manager->options->has_declined = true;
  return blame(manager, pass, what);
}

static bool verify_properties(const TcManager *manager, TcNameList properties, const TcCensus *census) {
  for (int i = 0; i < properties.count && !manager->options->ignore_declarations; i++) {
    const TcOp *op = tc_property_violation_in(properties.items[i], census);
    if (op) return tc_op_error(op, manager->error, "breaks the property '%s'", properties.items[i]);
  }
  return true;
}

static bool is_of_any(const TcOp *op, TcNameList dialects) {
  for (int i = 0; i < dialects.count; i++) {
    if (tc_name_is_in(tc_op_name(op), dialects.items[i])) return true;
  }
  return false;
}

// Those that the pass declares, and those of the ops that it may copy.
static TcNameList allowed_dialects(const TcPassRun *run, TcOpList ops) {
  TcNameList dialects = {run->stage->creates.items, run->stage->creates.count, 0};
  for (int i = 0; i < ops.count; i++) {
    if (is_of_any(ops.items[i], dialects)) continue;
    const char *name = tc_op_name(ops.items[i]);
    TC_PUSH(run->scratch, &dialects, tc_arena_string(run->scratch, name, strcspn(name, ".")));
  }
  return dialects;
}

static bool verify_dialects(const TcPassRun *run, TcOpList ops, TcNameList allowed) {
  for (int i = 0; i < ops.count; i++) {
    if (is_of_any(ops.items[i], allowed)) continue;
    return tc_op_error(ops.items[i], run->error, "is of a dialect that is not among those it creates");
  }
  return true;
}

// The header of MLIR's logs: "IR Dump After TritonToTile (triton-to-tile)".
static void dump_ir(TcText *out, const TcPass *pass, const TcOp *module) {
  tc_text_add(out, "// -----// IR Dump After ");
  for (const char *at = pass->name; *at; at++) {
    bool starts_word = at == pass->name || at[-1] == '-';
    if (*at != '-') tc_text_add_char(out, (char)(starts_word ? toupper((unsigned char)*at) : *at));
  }
  tc_text_format(out, " (%s) //----- //\n", pass->name);
  tc_print(out, module, (TcPrintOptions){0});
  tc_text_add_char(out, '\n');
}

// A nested stage may run many times, and has one row.
static int timing_row(TcManager *manager, const TcStage *stage) {
  for (int i = 0; i < manager->timings.count; i++) {
    if (manager->timings.items[i].stage == stage) return i;
  }
  TC_PUSH(&manager->arena, &manager->timings, (Timing){.stage = stage, .depth = manager->depth});
  return manager->timings.count - 1;
}

static void print_timings(TcText *out, const TcManager *manager) {
  double total = 0;
  for (int i = 0; i < manager->timings.count; i++) {
    const Timing *row = &manager->timings.items[i];
    tc_text_format(out, "%10.3f ms  %*s%s\n", row->seconds * 1e3, row->depth * 2, "", row->stage->pass->name);
    if (row->depth == 0) total += row->seconds;
  }
  tc_text_format(out, "%10.3f ms  total\n", total * 1e3);
}

// The census is of the root, before the pass and again after it.
static bool run_pass(TcPassRun *run, TcOp *root, TcCensus *census, double *seconds) {
  TcManager *manager = run->manager;
  const TcPass *pass = run->stage->pass;
  if (manager->options->before_pass) manager->options->before_pass(manager->options->state, pass);
  if (pass->needs_module && root != manager->module) {
    tc_error(run->error, "it needs the whole module, and is nested on a function");
    return decline(manager, pass, "cannot run");
  }
  if (!verify_properties(manager, run->stage->needs, census)) return decline(manager, pass, "lacks what it needs");
  TcNameList dialects = allowed_dialects(run, census->kinds);

  double start = tc_monotonic_seconds() - manager->overhead;
  if (!pass->run(run, root)) return decline(manager, pass, "failed");
  *seconds = tc_monotonic_seconds() - manager->overhead - start;
  tc_census_free(census);
  *census = tc_census_take(root);
  return verify_dialects(run, census->kinds, dialects) || blame(manager, pass, "made an op that it does not declare");
}

static bool inspect_result(TcManager *manager, const TcPassEvent *event, const TcCensus *census, TcFacts facts) {
  const TcPipelineOptions *options = manager->options;
  if (options->ir_after_all) dump_ir(options->ir_after_all, event->pass, manager->module);
  if (manager->pipeline->verify_each) {
    if (!tc_verify(manager->module, manager->error)) return blame(manager, event->pass, "made invalid IR");
    if (!verify_properties(manager, facts.holding, census))
      return blame(manager, event->pass, "has a false declaration");
  }
  manager->is_stopped = options->after_pass && !options->after_pass(options->state, event);
  return !manager->is_stopped;
}

static bool run_stage(TcManager *manager, const TcStage *stage, TcOp *root, TcCensus *census, TcFacts *facts) {
  double start = tc_monotonic_seconds();
  double overhead = manager->overhead;
  int row = timing_row(manager, stage);
  TcArena scratch = {0};
  TcPassRun run = {root->context, &scratch, manager->error, stage, manager, facts};
  TcPassEvent event = {.pass = stage->pass, .module = manager->module, .depth = manager->depth};
  bool ok = run_pass(&run, root, census, &event.seconds);
  tc_arena_free(&scratch);

  manager->timings.items[row].seconds += event.seconds;
  *facts = tc_facts_after(&manager->arena, *facts, stage);
  ok = ok && inspect_result(manager, &event, census, *facts);
  manager->overhead = overhead + (tc_monotonic_seconds() - start - event.seconds);
  return ok;
}

static bool run_stages(TcManager *manager, TcStageList stages, TcOp *root, TcFacts facts) {
  TcCensus census = tc_census_take(root);
  bool ok = true;
  for (int i = 0; ok && i < stages.count; i++) ok = run_stage(manager, &stages.items[i], root, &census, &facts);
  tc_census_free(&census);
  return ok;
}

bool tc_pipeline_run(const TcPipeline *pipeline, TcOp *module, const TcPipelineOptions *options, TcError *error) {
  if (!tc_require_compilable(module, error)) return false;
  if (!options->ignore_declarations && !tc_pipeline_check(pipeline, module, error)) return false;
  *error = (TcError){0};
  TcManager manager = {.pipeline = pipeline, .options = options, .module = module, .error = error};
  bool ok = run_stages(&manager, pipeline->stages, module, (TcFacts){0}) || manager.is_stopped;
  if (ok && options->timing) print_timings(options->timing, &manager);
  tc_arena_free(&manager.arena);
  return ok && (pipeline->verify_each || tc_verify(module, error));
}

bool tc_pass_run_nested(TcPassRun *run, TcOp *root) {
  run->manager->depth++;
  bool ok = run_stages(run->manager, run->stage->nested, root, *run->facts);
  run->manager->depth--;
  return ok;
}

const char *tc_pass_option(const TcPassRun *run, const char *name) {
  for (int i = 0; i < run->stage->options.count; i++) {
    if (strcmp(run->stage->options.items[i].name, name) == 0) return run->stage->options.items[i].value;
  }
  assert(false && "the pass does not declare this option");
  return "";
}

int64_t tc_pass_int_option(const TcPassRun *run, const char *name) {
  return strtoll(tc_pass_option(run, name), NULL, 10);
}

bool tc_pass_flag(const TcPassRun *run, const char *name) {
  return strcmp(tc_pass_option(run, name), "true") == 0;
}

void tc_pass_remark(const TcPassRun *run, const TcOp *op, const char *format, ...) {
  TcText *out = run->manager->options->remarks;
  if (!out) return;
  tc_origin_print(out, op->context, op->origin);
  tc_text_add(out, ": remark: ");
  va_list arguments;
  va_start(arguments, format);
  tc_text_format_arguments(out, format, arguments);
  va_end(arguments);
  tc_text_format(out, " [%s]\n", run->stage->pass->name);
}
