#include "checker/logs/other_functions.h"

enum { MOST_OTHER_FUNCTIONS = 32 };

static TcStringList public_functions(TcArena *arena, const TcOp *module) {
  TcStringList names = {0};
  TcOpList ops = tc_op_collect(arena, module);
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (!tc_op_has_trait(op, TC_FUNCTION) || !tc_op_body(op, 0)) continue;
    if (tc_op_is(tc_op_parent(tc_op_parent(op)), TC_OP_FLOW_EXECUTABLE)) continue; // Its dispatches run it.
    const char *visibility = tc_op_string(op, "sym_visibility");
    if (!visibility || strcmp(visibility, "public") == 0)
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
static TcDiffer *start_first(TcArena *arena, TcSource program, TcDifferOptions options, TcError *error) {
  TcVersion *version = tc_version_parse(program, &(TcError){0});
  TcStringList names = version ? public_functions(arena, version->module) : (TcStringList){0};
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
  TcDiffer *differ = others->functions.count < MOST_OTHER_FUNCTIONS ? start(program, &options, &error) : NULL;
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

TcDiffer *tc_start_all_functions(TcOtherFunctions *others, TcSource program, const TcDifferOptions *options,
                                 TcReport *report, TcError *error) {
  const TcInputRequest *inputs = &options->inputs;
  TcDiffer *differ = start(program, options, error);
  if (inputs->entry || inputs->arguments.count > 0 || inputs->set_count > 0) return differ;
  if (!differ) differ = start_first(&others->arena, program, *options, error);
  if (!differ) {
    tc_other_functions_end(others);
    return NULL;
  }
  const TcVersion *source = tc_differ_last_checked(differ);
  TcStringList names = public_functions(&others->arena, source->module);
  TcMap called = tc_called_functions(tc_op_collect(&others->arena, source->module));
  for (int i = 0; i < names.count; i++) {
    if (strcmp(names.items[i], tc_op_string(source->entry, "sym_name")) == 0) continue;
    const char *message = start_other(others, names.items[i], program, *options);
    if (!message) continue;
    tc_report_add(report, &report->warnings, "%s", message);
    const TcOp *function = tc_symbol_lookup(source->entry, names.items[i]);
    if (!others->left_out && !(function && tc_map_get(&called, tc_span(names.items[i])))) others->left_out = message;
  }
  tc_map_free(&called);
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
