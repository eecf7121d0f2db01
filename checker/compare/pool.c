#include "checker/compare/pool.h"

#include <math.h>
#include <stdlib.h>

#include "checker/cases/values.h"
#include "checker/compare/schedules.h"
#include "checker/inputs/directed.h"

// A declaration that a pass adds stands for an op, so what it does cannot be made up.
static void trace_declarations(TcPool *pool, const TcOp *entry) {
  TC_EACH_OP (op, entry->block) {
    if (!tc_op_has_trait(op, TC_FUNCTION) || tc_op_body(op, 0)) continue;
    const char *name = tc_op_string(op, "sym_name");
    TC_PUSH(&pool->arena, &pool->options.run.traced_functions, tc_arena_string(&pool->arena, name, strlen(name)));
  }
}

static bool is_moderate(const TcArray *array) {
  for (int64_t i = 0, count = array->element.format ? tc_array_count(array) : 0; i < count; i++) {
    if (!(fabs(tc_float_decode(array->element.format, (uint64_t)tc_array_get(array, i))) <= 100)) return false;
  }
  return true;
}

static bool is_wanted(const TcPool *pool, const TcInputSet *set) {
  if (!pool->options.inputs.avoids_extremes || pool->sets.count == 0) return true;
  for (int i = 0; i < set->arguments.count; i++) {
    if (!is_moderate(&set->arguments.items[i])) return false;
  }
  return !set->is_extreme;
}

bool tc_pool_fill(TcPool *pool, const TcVersion *source, TcError *error) {
  pool->options.run.traces_effects = true;
  trace_declarations(pool, source->entry);
  if (!tc_make_inputs(source->entry, &pool->options.inputs, &pool->options.run, &pool->inputs, error)) return false;
  for (int i = 0; i < pool->inputs.set_count; i++) {
    const TcInputSet *set = tc_input_set(&pool->inputs, i);
    if (is_wanted(pool, set)) TC_PUSH(&pool->arena, &pool->sets, *set);
  }
  pool->generated_count = pool->inputs.generated.sets.count;
  return true;
}

void tc_pool_free(TcPool *pool) {
  tc_inputs_free(&pool->inputs);
  tc_arena_free(&pool->arena);
  pool->options.run.traced_functions = (TcFunctionNames){0};
  *pool = (TcPool){.options = pool->options};
}

const TcRunResult *tc_pool_run(const TcPool *pool, TcVersion *version, int set, const TcRunResult *model,
                               int64_t step_limit) {
  TcTrial trial = {.launch = tc_launch_on(version->entry, &pool->sets.items[set], pool->options.threads),
                   .may_be_on_gpu = version->has_lowered_kernel};
  TcRunOptions options = pool->options.run;
  if (step_limit) options.step_limit = step_limit;
  options.printed = &trial.printed;
  // The source's own endless loop is no pass's fault, and stays a matter of the step limit.
  options.finds_endless_loops = model != NULL;
  if (version->goals.module) {
    options.reached = version->goals.reached;
    tc_goals_watch(&version->goals, &options);
  }
  tc_interpret_as_source(version->signature, &trial.launch, model, &options, &trial.result);
  tc_goals_keep_run(&version->goals);
  options.inspector = NULL;
  tc_try_schedules(version->signature, &trial.launch, &options, pool->options.schedules, &trial.result);

  if (set == version->trials.count) TC_PUSH(NULL, &version->trials, (TcTrial){0});
  tc_trial_free(&version->trials.items[set]);
  version->trials.items[set] = trial;
  return &version->trials.items[set].result;
}

typedef struct Probe {
  const TcVersion *source;
  const TcVersion *later;
} Probe;

static bool run_later(void *state, const TcGeneratedSet *set, const TcRunOptions *options) {
  enum { PATIENCE = 16 };
  const Probe *probe = state;
  TcRunOptions own = *options;
  own.step_limit *= PATIENCE;
  TcRunResult model = {0};
  TcRunResult result = {0};
  TcLaunch launch = tc_launch_on(probe->source->entry, set, 1);
  if (tc_signature_needs_model(probe->later->signature))
    tc_interpret(
        &launch,
        &(TcRunOptions){.zero_masked_loads = options->zero_masked_loads, .traced_functions = options->traced_functions},
        &model);
  launch.entry = probe->later->entry;
  tc_interpret_as_source(probe->later->signature, &launch, &model, &own, &result);
  bool is_defined = result.status != TC_RUN_UNDEFINED;
  tc_run_result_free(&model);
  tc_run_result_free(&result);
  return is_defined;
}

static bool has_tried(const TcPool *pool, const TcChoices *choices) {
  for (int i = 0; i < pool->tried_choices.count; i++) {
    if (memcmp(&pool->tried_choices.items[i], choices, sizeof *choices) == 0) return true;
  }
  return false;
}

TcInputSetList tc_pool_propose(TcPool *pool, const TcVersion *source, const TcVersion *earlier, TcVersion *later) {
  TcGenerated *generated = &pool->inputs.generated;
  // The search steers by what ops see, and threads show it nothing.
  if (generated->search && !later->has_lowered_kernel) {
    Probe probe = {source, later};
    tc_direct_at_version(generated->search, &(TcLaterVersion){&later->goals, run_later, &probe}, earlier->module);
  }
  TcInputSetList proposals = {0};
  while (pool->generated_count < generated->sets.count) {
    const TcInputSet *set = &generated->sets.items[pool->generated_count++];
    if (is_wanted(pool, set)) TC_PUSH(&pool->arena, &proposals, *set);
  }

  for (int set = 0; set < later->trials.count && !pool->has_reordered_copies; set++) {
    TcInputSet reordered = pool->sets.items[set];
    if (!later->trials.items[set].result.has_unequal_copies || !tc_choices_are_plain(&reordered.choices)) continue;
    reordered.choices.order = 1;
    TC_PUSH(&pool->arena, &proposals, reordered);
    pool->has_reordered_copies = true;
  }

  TcInputSet first = pool->sets.items[0];
  if (!tc_choices_are_plain(&first.choices)) return proposals;
  TcChoicesList choices = tc_choices_to_try(&pool->arena, source ? source->entry : NULL, later->entry,
                                            &later->trials.items[0].launch, pool->options.inputs.may_alias);
  for (int i = 0; i < choices.count; i++) {
    if (has_tried(pool, &choices.items[i])) continue;
    TC_PUSH(&pool->arena, &pool->tried_choices, choices.items[i]);
    first.choices = choices.items[i];
    TC_PUSH(&pool->arena, &proposals, first);
  }
  return proposals;
}

int tc_pool_plain_count(const TcPool *pool) {
  int count = 0;
  for (int i = 0; i < pool->sets.count; i++) count += i == 0 || tc_choices_are_plain(&pool->sets.items[i].choices);
  return count;
}

static void describe_lost_assertion(TcText *out, const TcOp *assertion, const TcInputSet *set) {
  tc_text_add(out, "an assertion that failed no longer does\n  it was at ");
  tc_origin_print(out, assertion->context, assertion->origin);
  const char *separator = ", and failed with";
  for (int i = 0; i < set->arguments.count; i++) {
    if (set->arguments.items[i].rank > 0) continue;
    tc_text_format(out, "%s arg%d = ", separator, i);
    tc_element_print(out, &(TcOutput){.array = set->arguments.items[i]}, 0);
    separator = ",";
  }
}

bool tc_pool_finds_lost_assertion(TcPool *pool, const TcVersion *version, TcText *out) {
  TcGenerated *generated = &pool->inputs.generated;
  for (int i = 0; i < generated->failing_sets.count; i++) {
    TcOp **assertion = &generated->search->failed_assertions.items[i];
    if (!*assertion) continue;
    TcLaunch launch = tc_launch_on(version->entry, &generated->failing_sets.items[i], 1);
    TcRunOptions options = pool->options.run;
    options.step_limit = TC_IMPATIENT_STEP_LIMIT;
    TcRunResult result = {0};
    tc_interpret_as_source(version->signature, &launch, NULL, &options, &result);

    bool is_lost = result.status == TC_RUN_OK;
    tc_run_result_free(&result);
    if (!is_lost) continue;
    describe_lost_assertion(out, *assertion, &generated->failing_sets.items[i]);
    *assertion = NULL;
    return true;
  }
  return false;
}
