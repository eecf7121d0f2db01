#include "checker/logs/other_functions.h"

#include "checker/logs/event.h"

static TcStringList functions_to_check(TcArena *arena, const TcOp *module, bool is_partial) {
  TcStringList names = {0};
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (!tc_op_has_trait(op, TC_FUNCTION) || !tc_op_body(op, 0)) continue;
    if (tc_op_is(tc_op_parent(tc_op_parent(op)), TC_OP_FLOW_EXECUTABLE)) continue; // Its dispatches run it.
    if (is_partial || tc_is_public(op))
      TC_PUSH(arena, &names, tc_arena_format(arena, "%s", tc_op_string(op, "sym_name")));
  }
  return names;
}

static TcDiffer *start(TcSource program, const TcDifferOptions *options, TcError *error) {
  TcDiffer *differ = tc_differ_create(options);
  if (tc_differ_start(differ, program, error)) return differ;
  tc_differ_destroy(differ);
  return NULL;
}

// With several that nothing calls, and no arguments that would say which is meant, the first serves as the entry.
static TcDiffer *start_first(TcArena *arena, TcSource program, bool is_partial, TcDifferOptions options,
                             TcError *error) {
  TcVersion *version = tc_version_parse(program, &(TcError){0});
  TcStringList names = version ? functions_to_check(arena, version->module, is_partial) : (TcStringList){0};
  tc_version_destroy(version);
  TcDiffer *differ = NULL;
  for (int i = 0; names.count > 1 && i < names.count && !differ; i++) {
    options.inputs.entry = names.items[i];
    differ = start(program, &options, error);
  }
  return differ;
}

// Gives why it cannot be checked, or NULL.
static const char *start_other(TcOtherFunctions *others, const char *name, TcSource program, TcDifferOptions options) {
  options.inputs =
      (TcInputRequest){.entry = name, .ranks = options.inputs.ranks, .may_alias = options.inputs.may_alias};
  options.on_step = NULL;
  options.on_failure = NULL;
  TcError error = {0};
  TcDiffer *differ = others->functions.count + 1 < TC_MOST_CHECKED_FUNCTIONS ? start(program, &options, &error) : NULL;
  const TcReportStep *source = differ ? &tc_differ_report(differ)->source : NULL;
  if (source && source->verdict == TC_VERDICT_OK) {
    TC_PUSH(&others->arena, &others->functions, (TcOtherFunction){name, differ});
    return NULL;
  }
  const char *reason = source       ? source->message
                       : error.kind ? error.message
                                    : "there are too many functions; give it as --entry";
  const char *message = tc_arena_format(&others->arena, "@%s was not checked on its own: %s", name, reason);
  tc_differ_destroy(differ);
  return message;
}

// Adds the names of the function and of those that it calls, at any depth.
static void add_reached(TcArena *arena, TcMap *reached, const TcOp *function) {
  TC_LIST(const TcOp *) pending = {0};
  TC_PUSH(arena, &pending, function);
  tc_map_put(reached, tc_span(tc_op_string(function, "sym_name")), function);
  while (pending.count > 0) {
    TcOpList ops = tc_op_collect(arena, pending.items[--pending.count]);
    for (int i = 0; i < ops.count; i++) {
      const char *name = tc_op_has_trait(ops.items[i], TC_CALL) ? tc_op_string(ops.items[i], "callee") : NULL;
      const TcOp *callee = name && !tc_map_get(reached, tc_span(name)) ? tc_symbol_lookup(ops.items[i], name) : NULL;
      if (!callee) continue;
      tc_map_put(reached, tc_span(name), callee);
      TC_PUSH(arena, &pending, callee);
    }
  }
}

TcDiffer *tc_start_all_functions(TcOtherFunctions *others, TcSource program, bool is_partial,
                                 const TcDifferOptions *options, TcReport *report, TcError *error) {
  const TcInputRequest *inputs = &options->inputs;
  TcDiffer *differ = start(program, options, error);
  if (inputs->entry || inputs->arguments.count > 0 || inputs->set_count > 0) return differ;
  if (!differ) differ = start_first(&others->arena, program, is_partial, *options, error);
  if (!differ) {
    tc_other_functions_end(others);
    return NULL;
  }
  const TcVersion *source = tc_differ_last_checked(differ);
  TcStringList names = functions_to_check(&others->arena, source->module, is_partial);
  TcStringList refusals = {0}; // For each name; NULL if it is checked.
  for (int i = 0; i < names.count; i++) {
    bool is_entry = strcmp(names.items[i], tc_op_string(source->entry, "sym_name")) == 0;
    const char *refusal = is_entry ? NULL : start_other(others, names.items[i], program, *options);
    TC_PUSH(&others->arena, &refusals, refusal);
  }
  TcMap reached = {0};
  add_reached(&others->arena, &reached, source->entry);
  for (int i = 0; i < others->functions.count; i++)
    add_reached(&others->arena, &reached, tc_differ_last_checked(others->functions.items[i].differ)->entry);
  for (int i = 0; i < names.count; i++) {
    if (!refusals.items[i]) continue;
    tc_report_add(report, &report->warnings, "%s", refusals.items[i]);
    // A function of another module is not the one of its name that the entry calls.
    bool is_reached = tc_symbol_lookup(source->entry, names.items[i]) && tc_map_get(&reached, tc_span(names.items[i]));
    if (!others->left_out && !is_reached) others->left_out = refusals.items[i];
  }
  tc_map_free(&reached);
  return differ;
}

void tc_other_functions_end(TcOtherFunctions *others) {
  for (int i = 0; i < others->functions.count; i++) tc_differ_destroy(others->functions.items[i].differ);
  tc_arena_free(&others->arena);
  *others = (TcOtherFunctions){0};
}

TcReportStep tc_worst_of_functions(TcOtherFunctions *others, TcReportStep of_entry) {
  TcReportStep worst = of_entry;
  for (int i = 0; i < others->functions.count && !tc_verdict_is_finding(worst.verdict); i++) {
    const TcOtherFunction *function = &others->functions.items[i];
    const TcReport *report = tc_differ_report(function->differ);
    TcReportStep step = report->steps.items[report->steps.count - 1];
    if (!tc_verdict_outranks(step.verdict, worst.verdict)) continue;
    worst = step;
    if (step.message)
      worst.message = tc_arena_format(&others->arena, "in @%s, %s\n  --entry %s checks that function alone",
                                      function->name, step.message, function->name);
  }
  if (others->left_out && worst.verdict <= TC_VERDICT_ROUNDING && !worst.is_unchanged)
    return (TcReportStep){.name = worst.name, .verdict = TC_VERDICT_UNCHECKED, .message = others->left_out};
  return worst;
}
