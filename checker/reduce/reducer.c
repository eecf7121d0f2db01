#include "checker/reduce/reducer.h"

#include <stdio.h>
#include <xxhash.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/temporary.h"
#include "checker/cases/case.h"
#include "checker/cases/runner.h"
#include "checker/logs/check.h"
#include "checker/reduce/pass_list.h"
#include "checker/report/explain/save.h"

const char *tc_pass_list_of(const TcSubject *subject) {
  return subject->command ? subject->command : subject->own.passes;
}

TcReproducer tc_copy_reproducer(const TcReproducer *reproducer) {
  TcReproducer copy = *reproducer;
  copy.specimen = tc_copy_specimen(&reproducer->specimen);
  copy.output = (TcText){0};
  tc_text_add(&copy.output, tc_text_string(&reproducer->output));
  return copy;
}

void tc_reproducer_free(TcReproducer *reproducer) {
  tc_specimen_free(&reproducer->specimen);
  tc_text_free(&reproducer->output);
}

bool tc_reducer_has_time(const TcReducer *reducer) {
  reducer->reduction->ran_out_of_time |= tc_monotonic_seconds() > reducer->deadline || tc_is_interrupted();
  return !reducer->reduction->ran_out_of_time;
}

static TcDifferOptions options_for(const TcReducer *reducer, const TcSpecimen *specimen) {
  TcDifferOptions options = reducer->options->differ;
  options.inputs = (TcInputRequest){.entry = reducer->reduction->entry, .sets = &specimen->inputs, .set_count = 1};
  options.threads = 1;
  return options;
}

// The cheap tests

typedef enum Health { SICK, TOO_SLOW, HAS_POISON, HEALTHY } Health;

static Health examine(const TcDraft *draft) {
  TcLaunch launch = tc_draft_launch(draft);
  TcRunResult result = {0};
  TcFinding poison;
  tc_interpret(&launch, draft->run, &result);
  Health health = result.status == TC_RUN_UNCHECKED && result.finding.kind == TC_FINDING_STEP_LIMIT ? TOO_SLOW : SICK;
  if (result.status == TC_RUN_OK) health = tc_find_poison_output(&launch, &result, &poison) ? HAS_POISON : HEALTHY;
  tc_run_result_free(&result);
  return health;
}

// `bound` may be NULL.
static bool is_worth_trying(const TcReducer *reducer, TcReproducer *candidate, const TcSize *bound) {
  TcDraft draft;
  bool ok = tc_draft_open(&draft, &candidate->specimen, reducer->reduction->entry, &reducer->run);
  if (ok) candidate->size = tc_size_of(&draft);
  ok = ok && (!bound || tc_is_smaller(&candidate->size, bound)) &&
       examine(&draft) >= (reducer->source_has_poison ? HAS_POISON : HEALTHY);
  tc_draft_free(&draft);
  return ok;
}

static uint64_t hash_of(const TcReproducer *candidate) {
  const TcSpecimen *specimen = &candidate->specimen;
  const char *list = tc_pass_list_of(&candidate->subject);
  uint64_t hash = XXH3_64bits_withSeed(list, strlen(list), XXH3_64bits(specimen->text.bytes, specimen->text.length));
  hash = XXH3_64bits_withSeed(specimen->inputs.grid, sizeof specimen->inputs.grid, hash);
  for (int i = 0; i < specimen->inputs.arguments.count; i++) {
    const TcArray *array = &specimen->inputs.arguments.items[i];
    hash = XXH3_64bits_withSeed(array->bytes, tc_array_size(array), hash);
  }
  return hash;
}

// The subject

static void attempt(const TcReducer *reducer, TcAttempt request, TcReproducer *candidate) {
  TcText path = {0};
  tc_text_format(&path, "%s/after.mlir", reducer->folder);
  remove(path.bytes);
  request.save_folder = reducer->folder;
  request.is_stepwise = !request.skips_blame;
  reducer->reduction->attempts++;
  tc_attempt(&candidate->subject, &request, &candidate->outcome);
  // The subject was stopped, which is no crash of its own.
  if (tc_is_interrupted()) tc_outcome_set(&candidate->outcome, TC_OUTCOME_UNCHECKED, "it was interrupted");
  TcError absent = {0};
  tc_read_file(path.bytes, TC_MAX_TEXT_SIZE, &candidate->output, &absent);
  tc_text_free(&path);
}

// Blame takes a second run of a command, which is needless if it runs the guilty pass and no other.
static bool needs_blame(const TcReducer *reducer, const char *command) {
  const char *pass = reducer->best->outcome.pass;
  if (!pass[0]) return false;
  TcArena arena = {0};
  bool is_alone = tc_pass_list_is_only(&arena, command, pass);
  tc_arena_free(&arena);
  return !is_alone;
}

static bool fails_alike(TcReducer *reducer, TcReproducer *candidate) {
  uint64_t hash = hash_of(candidate);
  TcSpan key = {(const char *)&hash, sizeof hash};
  if (tc_map_get(&reducer->rejected, key)) return false;
  const TcOutcome *wanted = &reducer->best->outcome;
  TcAttempt request = {
      .source = tc_specimen_source(&candidate->specimen),
      .options = options_for(reducer, &candidate->specimen),
      .skips_blame = candidate->subject.command && !needs_blame(reducer, candidate->subject.command),
  };
  attempt(reducer, request, candidate);
  if (request.skips_blame) memcpy(candidate->outcome.pass, wanted->pass, sizeof wanted->pass);
  if (tc_same_signature(&candidate->outcome, wanted)) return true;
  key.start = tc_arena_copy(&reducer->reduction->arena, &hash, sizeof hash);
  tc_map_put(&reducer->rejected, key, key.start);
  return false;
}

// Only a wrong result depends on the inputs.
static bool replays_alike(const TcReducer *reducer, TcReproducer *candidate) {
  const TcReproducer *best = reducer->best;
  candidate->outcome = best->outcome;
  tc_text_add(&candidate->output, tc_text_string(&best->output));
  if (best->outcome.kind != TC_OUTCOME_WRONG) return true;
  TcDifferOptions options = options_for(reducer, &candidate->specimen);
  TcDiffer *differ = tc_differ_create(&options);
  TcSource output = {.file = "after.mlir", .text = tc_span(tc_text_string(&best->output))};
  TcError error = {0};
  bool ok = tc_differ_start(differ, tc_specimen_source(&candidate->specimen), &error) &&
            tc_differ_check(differ, (TcStepName){best->outcome.pass, 1}, output, &error);
  const TcReportStep *step = tc_differ_report(differ)->steps.items;
  ok = ok && step->verdict == best->outcome.verdict &&
       (!step->kind || strcmp(tc_finding_kind_name(step->kind), best->outcome.symptom) == 0);
  tc_differ_destroy(differ);
  return ok;
}

static bool try_candidate(TcReducer *reducer, TcSpecimen specimen, const char *pass_list, const TcSize *bound) {
  TcReproducer candidate = {.specimen = specimen, .subject = reducer->best->subject};
  *(candidate.subject.command ? &candidate.subject.command : &candidate.subject.own.passes) = pass_list;
  bool ok = is_worth_trying(reducer, &candidate, bound) &&
            (reducer->is_replaying ? replays_alike(reducer, &candidate) : fails_alike(reducer, &candidate));
  tc_reproducer_free(ok ? reducer->best : &candidate);
  if (ok) *reducer->best = candidate;
  if (ok && reducer->options->on_progress) reducer->options->on_progress(reducer->best);
  return ok;
}

bool tc_try_smaller(TcReducer *reducer, TcSpecimen candidate) {
  return try_candidate(reducer, candidate, tc_pass_list_of(&reducer->best->subject), &reducer->best->size);
}

bool tc_try_any_size(TcReducer *reducer, TcSpecimen candidate, const char *pass_list) {
  return try_candidate(reducer, candidate, pass_list, NULL);
}

bool tc_try_pass_list(TcReducer *reducer, const char *pass_list) {
  return try_candidate(reducer, tc_copy_specimen(&reducer->best->specimen), pass_list, NULL);
}

// Saved findings

static bool load_saved(const TcReducer *reducer, TcSpecimen *specimen, TcError *error) {
  TcCase saved;
  TcRunner runner = {0};
  bool ok = tc_case_read(&reducer->reduction->arena, reducer->folder, &saved, error) &&
            tc_runner_load(&runner, saved.program, &saved.inputs, &reducer->run, error);
  if (ok) {
    reducer->reduction->entry = saved.inputs.entry;
    specimen->inputs = tc_copy_inputs(tc_input_set(&runner.inputs, 0));
    tc_text_add(&specimen->text, runner.context->text);
  }
  tc_runner_free(&runner);
  return ok;
}

typedef struct Saving {
  const char *folder;
  bool is_saved;
} Saving;

static void save_earlier(void *state, const TcFailure *failure, TcReport *report) {
  Saving *saving = state;
  TcError error = {0};
  saving->is_saved = failure->later && tc_save_failure(failure, saving->folder, (TcFoundWith){0}, report, &error);
}

bool tc_input_of_guilty_pass(TcReducer *reducer, TcSpecimen *specimen) {
  const TcReproducer *best = reducer->best;
  // The subject runs in this process now, so it must be known to end well.
  if (best->outcome.kind != TC_OUTCOME_WRONG) return false;
  Saving saving = {.folder = reducer->folder};
  TcDifferOptions options = options_for(reducer, &best->specimen);
  options.on_failure = save_earlier;
  options.state = &saving;
  TcSource source = tc_specimen_source(&best->specimen);
  TcError error = {0};
  reducer->reduction->attempts++;
  if (best->subject.command) {
    TcReport report = {0};
    source.file = "<stdin>";
    tc_check_log(&(TcLogOptions){.command = best->subject.command, .source = source}, &options, &report, &error);
    tc_arena_free(&report.arena);
  } else {
    TcOwnPasses passes = best->subject.own;
    passes.target = TC_TARGET_INTERPRETER;
    TcDiffer *differ = tc_differ_create(&options);
    tc_diff_own_passes(differ, source, &passes, &error);
    tc_differ_destroy(differ);
  }
  return saving.is_saved && load_saved(reducer, specimen, &error);
}

// The start

static bool refuse(const TcOutcome *outcome, TcError *error) {
  if (outcome->kind == TC_OUTCOME_PASSED)
    return tc_error(error, "there is nothing to reduce: the verdict is %s", tc_verdict_name(outcome->verdict));
  if (outcome->kind == TC_OUTCOME_UNCHECKED)
    return tc_error_unsupported(error, "there is nothing to reduce: the output is unchecked: %s", outcome->message);
  const char *why = outcome->kind == TC_OUTCOME_REFUSED ? "the program was refused" : "the fault is the source's own";
  return tc_error(error, "there is nothing to reduce: %s: %s", why, outcome->message);
}

// An edit may make a loop endless, and the default limit takes seconds to reach.
static void survey_source(TcReducer *reducer) {
  enum { FIRST_LIMIT = 1 << 12, GROWTH = 8 };
  TcDraft draft;
  if (tc_draft_open(&draft, &reducer->best->specimen, reducer->reduction->entry, &reducer->run)) {
    Health health = TOO_SLOW;
    for (reducer->run.step_limit = FIRST_LIMIT; health == TOO_SLOW; reducer->run.step_limit *= GROWTH)
      health = examine(&draft);
    reducer->source_has_poison = health == HAS_POISON;
    reducer->best->size = tc_size_of(&draft);
  }
  tc_draft_free(&draft);
}

bool tc_reducer_start(TcReducer *reducer, TcSource source, TcError *error) {
  reducer->deadline = tc_monotonic_seconds() + reducer->options->seconds;
  reducer->run = reducer->options->differ.run;
  reducer->folder = tc_make_temporary_folder(&reducer->reduction->arena, "reduce", error);
  if (!reducer->folder) return false;
  attempt(reducer, (TcAttempt){.source = source, .options = reducer->options->differ}, reducer->best);
  if (!tc_outcome_is_finding(&reducer->best->outcome)) return refuse(&reducer->best->outcome, error);
  if (!load_saved(reducer, &reducer->best->specimen, error)) return false;
  survey_source(reducer);
  return true;
}

void tc_reducer_end(TcReducer *reducer) {
  if (reducer->folder) tc_remove_temporary_folder(reducer->folder);
  tc_map_free(&reducer->rejected);
}
