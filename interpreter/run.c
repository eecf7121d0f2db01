// One run of a launch may take several attempts: in lockstep, on threads, in order, and with exact race checks.
#include "interpreter/run.h"

#include <stdlib.h>

#include "base/cores.h"
#include "interpreter/machine.h"

enum { MAX_THREADS = 256 };

typedef struct Attempt {
  int threads;
  bool is_in_lockstep; // Afterwards, whether it was.
  TcByteRange *contested;
  bool checks_exactly;
  uint64_t watched_address;
  TcRacingLoads racing_loads;

  bool has_stopped;
  bool may_race;
  uint64_t address_to_watch;
} Attempt;

static void free_outputs(TcOutputList *outputs) {
  for (int i = 0; i < outputs->count; i++) {
    tc_array_free(&outputs->items[i].array);
    free(outputs->items[i].poison);
    free(outputs->items[i].shadows);
  }
  free(outputs->items);
  *outputs = (TcOutputList){0};
}

void tc_run_result_free(TcRunResult *result) {
  free_outputs(&result->outputs);
  for (int i = 0; i < TC_EFFECT_COUNT; i++) free_outputs(&result->effects[i]);
  *result = (TcRunResult){0};
}

static int compare_outputs(const void *first, const void *second) {
  const TcOutput *a = first;
  const TcOutput *b = second;
  if (a->rank != b->rank) return a->rank - b->rank;
  return a->is_result != b->is_result ? a->is_result - b->is_result : a->index - b->index;
}

static void run_attempt(const TcLaunch *launch, const TcRunOptions *options, Attempt *attempt, TcRunResult *result) {
  tc_run_result_free(result);
  result->zeroed_masked_loads = options->zero_masked_loads;
  TcMachine machine = {
      .launch = launch,
      .options = options,
      .result = result,
      .memory_left = options->memory_limit > 0 ? options->memory_limit : TC_DEFAULT_MEMORY_LIMIT,
      .program_count = tc_shape_element_count(3, launch->grid),
      .is_distributed = launch->ranks > 0,
      .is_traced = options->reached || options->observer || options->inspector,
      .may_run_in_lockstep = attempt->is_in_lockstep,
      .contested = attempt->checks_exactly ? attempt->contested : NULL,
      .racing_loads = &attempt->racing_loads,
      .watched_address = attempt->watched_address,
  };
  tc_prepare(&machine);
  attempt->may_race = tc_run_grid(&machine, attempt->threads, attempt->contested);
  attempt->is_in_lockstep = machine.has_run_in_lockstep;
  attempt->has_stopped = machine.has_stopped;
  attempt->address_to_watch = machine.address_to_watch;

  for (int i = 0; i < machine.results.count; i++) TC_PUSH(NULL, &result->outputs, machine.results.items[i]);
  if (machine.has_stopped) free_outputs(&result->outputs);
  result->steps = machine.steps;
  result->unfreed_buffers = machine.unfreed_buffers;
  result->products = machine.products;
  if (result->outputs.count > 1)
    qsort(result->outputs.items, (size_t)result->outputs.count, sizeof(TcOutput), compare_outputs);
  free(machine.results.items);
  for (int i = 0; i < machine.arguments.count; i++) tc_buffer_destroy(&machine, machine.arguments.items[i]);
  for (int i = 0; i < machine.globals.count; i++) tc_buffer_destroy(&machine, machine.globals.items[i]);
  tc_team_free(machine.team);
  tc_map_free(&machine.release_clocks);
  tc_arena_free(&machine.arena);
}

static int choose_threads(const TcLaunch *launch, const TcRunOptions *options, int64_t programs) {
  bool is_perturbed = options->perturbation.scale != 0;
  if (options->wide || is_perturbed || options->inspector || options->observer || options->watch.is_on) return 1;
  int64_t threads = launch->threads > 0 ? launch->threads : tc_core_count();
  if (threads > programs) threads = programs;
  return threads > MAX_THREADS ? MAX_THREADS : threads < 1 ? 1 : (int)threads;
}

static bool wants_values_alone(const TcLaunch *launch, const TcRunOptions *options) {
  bool is_watched = options->reached || options->inspector || options->observer || options->watch.is_on;
  return !is_watched && !options->wide && options->perturbation.scale == 0 && !options->flushing &&
         tc_choices_are_plain(&launch->choices);
}

void tc_interpret(const TcLaunch *launch, const TcRunOptions *options, TcRunResult *result) {
  *result = (TcRunResult){0};
  int64_t programs = tc_shape_element_count(3, launch->grid);
  if (programs < 0 || programs > INT32_MAX) {
    result->status = TC_RUN_UNCHECKED;
    result->finding = (TcFinding){.kind = TC_FINDING_STEP_LIMIT,
                                  .message = "the grid has more programs than the limit of 2^31 - 1",
                                  .argument = -1};
    return;
  }
  size_t contested_size = (size_t)launch->arguments.count * sizeof(TcByteRange);
  Attempt attempt = {.threads = choose_threads(launch, options, programs),
                     .is_in_lockstep = wants_values_alone(launch, options),
                     .contested = tc_allocate(contested_size)};
  run_attempt(launch, options, &attempt, result);
  if (attempt.is_in_lockstep && (attempt.has_stopped || attempt.may_race)) {
    attempt.is_in_lockstep = false;
    memset(attempt.contested, 0, contested_size);
    run_attempt(launch, options, &attempt, result);
  }
  if (attempt.threads > 1 && (attempt.has_stopped || attempt.may_race)) {
    attempt.threads = 1;
    memset(attempt.contested, 0, contested_size);
    run_attempt(launch, options, &attempt, result);
  }

  // From here on the run only repeats itself, so there is nothing new to print or observe.
  TcRunOptions quiet = *options;
  quiet.printed = NULL;
  quiet.observer = NULL;
  quiet.inspector = NULL;
  if (attempt.may_race || attempt.racing_loads.has_grown) {
    attempt.checks_exactly = attempt.may_race;
    run_attempt(launch, &quiet, &attempt, result);
  }
  if (attempt.address_to_watch) {
    attempt.watched_address = attempt.address_to_watch;
    run_attempt(launch, &quiet, &attempt, result);
  }
  tc_map_free(&attempt.racing_loads.by_place);
  tc_arena_free(&attempt.racing_loads.arena);
  free(attempt.contested);
}
