#include "checker/lit/functions.h"

#include "checker/lit/parts.h"
#include "checker/logs/outline.h"
#include "ir/splits.h"

// A symbol of a part that holds code, or declares some.
typedef struct Function {
  const TcOp *op;
  const char *name;      // NULL for an op that could not be read, and has none.
  const char *exemption; // Why it needs no check of its own; else NULL.
} Function;

typedef TC_LIST(Function) Functions;

typedef struct Checker {
  const TcDifferOptions *options;
  TcReport *report;
  TcArena arena;
  TcStepName name; // Of the function at hand.
} Checker;

// A pass may specialise a private function for its callers, so other inputs would prove nothing.
static const char *exemption_of(const TcOp *op, const TcMap *called) {
  if (!op->info->dialect) return NULL;
  if (!tc_op_body(op, 0)) return "a declaration has no body";
  const char *name = tc_op_string(op, "sym_name");
  return !tc_is_public(op) && name && tc_map_get(called, tc_span(name)) ? "private, so it is run through its callers"
                                                                        : NULL;
}

// A transform script tells the tool what to do, and is no part of the program.
static bool is_function(const TcOp *op) {
  if (op->unread_text) return !tc_starts_with(op->unread_text, "transform.");
  return tc_op_has_trait(op, TC_FUNCTION) ||
         (!op->info->dialect && op->regions.count > 0 && !tc_starts_with(tc_op_name(op), "transform.") &&
          tc_op_has_trait(tc_op_parent(op), TC_SYMBOL_TABLE));
}

static Functions list_functions(TcArena *arena, const TcOp *module) {
  Functions functions = {0};
  TcOpList ops = tc_op_collect(arena, module);
  TcMap called = tc_called_functions(ops);
  for (int i = 1; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    if (!is_function(op)) continue;
    TC_PUSH(arena, &functions, (Function){op, tc_op_string(op, "sym_name"), exemption_of(op, &called)});
  }
  tc_map_free(&called);
  return functions;
}

// From each name to how many of the functions have it.
static TcMap count_names(TcArena *arena, Functions functions) {
  TcMap counts = {0};
  for (int i = 0; i < functions.count; i++) {
    if (!functions.items[i].name) continue;
    TcSpan name = tc_span(functions.items[i].name);
    if (!tc_map_get(&counts, name)) tc_map_put(&counts, name, TC_NEW(arena, int));
    ++*(int *)tc_map_get(&counts, name);
  }
  return counts;
}

static int count_named(const TcMap *counts, const char *name) {
  const int *count = tc_map_get(counts, tc_span(name));
  return count ? *count : 0;
}

static bool is_blank(TcSource source) {
  return strspn(source.text.start, " \t\r\n") == source.text.length;
}

bool tc_has_several_functions(TcSource source, const TcInputRequest *inputs) {
  if (inputs->entry || inputs->arguments.count > 0 || inputs->set_count > 0) return false;
  if (tc_find_split(source.text.start, (char *)source.text.start)) return true;
  TcError error;
  TcVersion *version = tc_version_parse(source, &error);
  Functions functions = version ? list_functions(&version->context->arena, version->module) : (Functions){0};
  int count = 0;
  for (int i = 0; i < functions.count; i++) count += !functions.items[i].exemption;
  tc_version_destroy(version);
  return count > 1;
}

bool tc_require_output(TcSource after, TcError *error) {
  return !is_blank(after) || tc_error_in_file(error, after.file, "it is empty; did the tool that writes it fail?");
}

// Steps

static void add_step(Checker *checker, TcReportStep step) {
  step.name = checker->name;
  TC_PUSH(&checker->report->arena, &checker->report->steps, tc_report_keep_step(checker->report, step));
  if (checker->options->on_step) checker->options->on_step(checker->options->state, &step);
  if (checker->report->guilty >= 0 || !tc_verdict_is_finding(step.verdict)) return;
  checker->report->guilty = checker->report->first_suspect = checker->report->steps.count - 1;
}

static void pass_over(Checker *checker, TcVerdict verdict, const char *reason) {
  add_step(checker, (TcReportStep){.verdict = verdict, .message = reason});
}

static void pass_over_error(Checker *checker, const TcError *error) {
  const char *message = tc_error_with_place(&checker->arena, error);
  add_step(checker,
           (TcReportStep){.verdict = TC_VERDICT_UNCHECKED, .cause = tc_cause_of_error(error), .message = message});
}

static void on_step(void *state, const TcReportStep *step) {
  add_step(state, *step);
}

static void on_failure(void *state, const TcFailure *failure, TcReport *own) {
  (void)own;
  Checker *checker = state;
  TcReport *report = checker->report;
  if (report->guilty != report->steps.count - 1) return;
  if (checker->options->on_failure) checker->options->on_failure(checker->options->state, failure, report);
}

// A test of what a pass prints often has no meaning, and that is no fault of the pass.
static void pass_over_source(Checker *checker, const TcReportStep *source) {
  const char *prefix = source->verdict == TC_VERDICT_UNDEFINED ? "the source is undefined: " : "";
  const char *message = tc_arena_format(&checker->arena, "%s%s", prefix, source->message);
  add_step(checker, (TcReportStep){.verdict = TC_VERDICT_UNCHECKED, .cause = source->cause, .message = message});
}

static void compare(Checker *checker, const TcPartPair *part, const char *name) {
  TcDifferOptions options = *checker->options;
  options.inputs.entry = name;
  options.on_step = on_step;
  options.on_failure = on_failure;
  options.state = checker;
  TcDiffer *differ = tc_differ_create(&options);
  const TcReport *own = tc_differ_report(differ);
  TcError error = {0};
  bool ok = tc_differ_start(differ, part->before, &error);
  if (ok && own->source.verdict != TC_VERDICT_OK) {
    pass_over_source(checker, &own->source);
  } else if (!ok || !tc_differ_check(differ, checker->name, part->after, &error)) {
    pass_over_error(checker, &error);
  }
  TcReport *report = checker->report;
  for (int i = 0; i < own->warnings.count; i++) {
    tc_report_add(report, &report->warnings, "%s: %s", checker->name.pass, own->warnings.items[i]);
  }
  report->input_set_count += own->input_set_count;
  tc_differ_destroy(differ);
}

typedef struct Side {
  TcSource source;
  Functions functions;
  TcMap counts;
  TcOutline outline;
} Side;

// A part and its output. `problem` is set if that cannot be read.
typedef struct Sides {
  Side before;
  Side after;
  TcError problem;
} Sides;

static void open_side(TcArena *arena, Side *side, const TcOp *module) {
  side->functions = list_functions(arena, module);
  side->counts = count_names(arena, side->functions);
  tc_outline_module(&side->outline, module);
}

static void close_side(Side *side) {
  tc_map_free(&side->counts);
  tc_outline_free(&side->outline);
}

// An outline does not reach into such ops as gpu.module.
static TcSource slice(Side *side, const char *name, TcText *text) {
  return tc_map_get(&side->outline.by_name, tc_span(name)) ? tc_slice_module(&side->outline, name, text) : side->source;
}

// Each side is cut down to what the function needs, so that its check costs nothing for the other functions.
static void compare_slices(Checker *checker, Sides *sides, const char *name) {
  TcText before = {0};
  TcText after = {0};
  TcPartPair slices = {slice(&sides->before, name, &before), slice(&sides->after, name, &after)};
  compare(checker, &slices, name);
  tc_text_free(&before);
  tc_text_free(&after);
}

static void check_function(Checker *checker, Sides *sides, Function function) {
  if (function.exemption) {
    pass_over(checker, TC_VERDICT_SKIPPED, function.exemption);
  } else if (function.op->unread_reason) {
    pass_over_error(checker, function.op->unread_reason);
  } else if (!function.op->info->dialect) {
    pass_over(checker, TC_VERDICT_UNCHECKED,
              tc_arena_format(&checker->arena, "the op '%s' is not supported", tc_op_name(function.op)));
  } else if (sides->problem.kind != TC_ERROR_NONE) {
    pass_over_error(checker, &sides->problem);
  } else if (count_named(&sides->before.counts, function.name) > 1 ||
             count_named(&sides->after.counts, function.name) > 1) {
    pass_over(checker, TC_VERDICT_UNCHECKED, "another function has the same name");
  } else if (count_named(&sides->after.counts, function.name) == 1) {
    compare_slices(checker, sides, function.name);
  } else if (!tc_is_public(function.op)) {
    pass_over(checker, TC_VERDICT_SKIPPED, "private and never called, and the output lacks it");
  } else {
    pass_over(checker, TC_VERDICT_UNCHECKED, "the output has no function of this name");
  }
}

static void name_step(Checker *checker, const char *symbol, int line) {
  checker->name.pass = symbol ? tc_arena_format(&checker->arena, "@%s (line %d)", symbol, line)
                              : tc_arena_format(&checker->arena, "the part from line %d", line);
}

static void check_functions(Checker *checker, const TcPartPair *part, const TcOp *module) {
  Sides sides = {.before.source = part->before, .after.source = part->after};
  TcVersion *after =
      tc_require_output(part->after, &sides.problem) ? tc_version_parse(part->after, &sides.problem) : NULL;
  open_side(&checker->arena, &sides.before, module);
  if (after) open_side(&checker->arena, &sides.after, after->module);
  for (int i = 0; i < sides.before.functions.count; i++) {
    Function function = sides.before.functions.items[i];
    name_step(checker, function.name, function.op->origin.line);
    check_function(checker, &sides, function);
  }
  close_side(&sides.before);
  close_side(&sides.after);
  tc_version_destroy(after);
}

static bool has_loose_code(const TcOp *module) {
  TC_EACH_OP (op, tc_op_body(module, 0)) {
    if (op->results.count > 0 || (!tc_op_attr(op, "sym_name") && op->operands.count > 0)) return true;
  }
  return false;
}

static void check_part(Checker *checker, const TcPartPair *part) {
  name_step(checker, NULL, part->before.first_line);
  if (is_blank(part->after) && strstr(part->before.text.start, "expected-error")) {
    pass_over(checker, TC_VERDICT_SKIPPED, "it expects an error, so it has no output");
    return;
  }
  TcError error = {0};
  TcVersion *before = tc_version_parse(part->before, &error);
  if (!before) {
    pass_over_error(checker, &error);
    return;
  }
  if (tc_op_body(before->module, 0) && has_loose_code(before->module)) {
    pass_over(checker, TC_VERDICT_UNCHECKED, "it has ops outside any function");
  }
  check_functions(checker, part, before->module);
  tc_version_destroy(before);
}

bool tc_diff_functions(TcSource before, TcSource after, const TcDifferOptions *options, TcReport *report,
                       TcError *error) {
  report->guilty = report->first_suspect = -1;
  Checker checker = {.options = options, .report = report};
  TcPartPairs parts = {0};
  bool ok = tc_pair_parts(&checker.arena, before, after, &parts, error);
  for (int i = 0; i < parts.count; i++) check_part(&checker, &parts.items[i]);
  tc_arena_free(&checker.arena);
  return ok;
}
