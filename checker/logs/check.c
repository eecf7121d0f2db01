#include "checker/logs/check.h"

#include <stdio.h>

#include "checker/logs/iree_launcher.h"
#include "checker/logs/relevance.h"
#include "checker/logs/scan.h"

typedef struct Checker {
  const TcDifferOptions *options;
  TcDifferOptions own_options; // The same, with hooks that gather each kernel's steps into the one report.
  TcReport *report;
  const TcLogEvent *event;
  const char *source_file; // Of the program that the user gave; may be NULL.

  TcDiffer *differ;        // NULL while this pipeline has no reference.
  TcOtherFunctions others; // Of this pipeline.
  TcRelevance relevance;   // Likewise.
  int first_step;          // Likewise.
  int first_suspect;       // Earlier than that if the reference is the user's program, and steps came before it ran.
  TcReportStep gap;        // The verdict and message of its steps until then.
  bool has_had_a_reference;
  TcError refusal; // Why the first program that was refused as a reference was.
  bool has_failed;
} Checker;

// A pass that ran around others was first known by its Before header. Its After header now takes over.
static void renumber(TcReport *report, int opening_header, int header) {
  for (int i = report->steps.count - 1; i >= 0; i--) {
    TcReportStep *step = &report->steps.items[i];
    if (step->name.header != opening_header) continue;
    step->name.header = header;
    if (step->verdict != TC_VERDICT_IDENTICAL) continue;
    memmove(step, step + 1, sizeof *step * (size_t)(--report->steps.count - i));
    report->guilty -= report->guilty > i;
    report->first_suspect -= report->first_suspect > i;
  }
}

static void on_step(void *state, const TcReportStep *of_entry) {
  Checker *checker = state;
  TcReport *report = checker->report;
  TcReportStep own = *of_entry;
  if (checker->event->kind == TC_LOG_ELSEWHERE) {
    own.is_unchanged = false;
    own.message = tc_arena_format(&report->arena, "not run, since no checked function reaches @%.*s",
                                  TC_SPAN_ARGS(checker->event->function));
  }
  TcReportStep worst = tc_worst_of_functions(&checker->others, own);
  const TcReportStep *step = &worst;
  if (checker->event->is_interim && step->verdict == TC_VERDICT_IDENTICAL) return;
  if (checker->event->opening_header) renumber(report, checker->event->opening_header, step->name.header);
  TC_PUSH(&report->arena, &report->steps, tc_report_keep_step(report, *step));
  if (checker->options->on_step) checker->options->on_step(checker->options->state, step);
  if (report->guilty < 0 && tc_verdict_is_finding(step->verdict))
    report->guilty = report->first_suspect = report->steps.count - 1;
}

static void on_failure(void *state, const TcFailure *failure, TcReport *own) {
  Checker *checker = state;
  TcReport *report = checker->report;
  if (report->guilty != report->steps.count - 1) return;
  // Interim steps are counted in the one report and not in the other.
  int first_suspect = report->guilty - (own->guilty - own->first_suspect);
  report->first_suspect =
      first_suspect > checker->first_step || checker->first_step > report->guilty ? first_suspect : checker->first_step;
  if (own->first_suspect == 0 && checker->first_suspect < checker->first_step)
    report->first_suspect = checker->first_suspect;
  if (checker->options->on_failure) checker->options->on_failure(checker->options->state, failure, report);
}

// NULL unless a scatter of IREE's had an index out of range in the last version that was checked.
static const TcFinding *find_stray_update(const Checker *checker) {
  const TcVersion *version = checker->differ ? tc_differ_last_checked(checker->differ) : NULL;
  for (int i = 0; version && i < version->trials.count; i++) {
    const TcFinding *warning = &version->trials.items[i].result.warnings[TC_FINDING_STRAY_UPDATE - TC_FIRST_WARNING];
    if (warning->kind) return warning;
  }
  return NULL;
}

static void drop_differs(Checker *checker) {
  tc_differ_destroy(checker->differ);
  checker->differ = NULL;
  tc_other_functions_end(&checker->others);
}

static void end_pipeline(Checker *checker) {
  if (!checker->differ) return;
  TcReport *report = checker->report;
  const TcFinding *stray = find_stray_update(checker);
  if (stray) tc_report_add(report, &report->warnings, "%s", stray->message);
  const TcReport *own = tc_differ_report(checker->differ);
  for (int i = 0; i < own->warnings.count; i++) tc_report_add(report, &report->warnings, "%s", own->warnings.items[i]);
  if (report->source.verdict == TC_VERDICT_OK) report->source = tc_report_keep_step(report, own->source);
  report->input_set_count += own->input_set_count;
  drop_differs(checker);
}

static void set_gap(Checker *checker, TcVerdict verdict, const char *message) {
  checker->gap = tc_report_keep_step(checker->report, (TcReportStep){.verdict = verdict, .message = message});
}

static bool is_users_program(const Checker *checker, TcSource program) {
  return checker->source_file && strcmp(program.file, checker->source_file) == 0;
}

static void refuse_reference(Checker *checker, TcSource program, const TcError *error) {
  const char *entry = checker->options->inputs.entry;
  bool is_other_kernel = entry && !tc_defines_symbol(program.text.start, tc_span(entry));
  bool is_users = is_users_program(checker, program);
  if (checker->refusal.kind == TC_ERROR_NONE || is_users) checker->refusal = *error;
  checker->has_failed = is_users && error->kind != TC_ERROR_UNSUPPORTED;
  if (is_other_kernel) {
    set_gap(checker, TC_VERDICT_SKIPPED, "the program lacks the entry");
  } else {
    const char *message = tc_arena_format(&checker->report->arena, "its input is no reference: %s\n  at %s:%d:%d",
                                          error->message, program.file, error->line, error->column);
    set_gap(checker, TC_VERDICT_UNCHECKED, message);
  }
}

// Its callers, which the log has yet to show, may never give it inputs like the generated ones.
static bool is_private_and_undefined(const Checker *checker) {
  return tc_verdict_is_finding(tc_differ_report(checker->differ)->source.verdict) && !checker->options->inputs.entry &&
         !tc_is_public(tc_differ_last_checked(checker->differ)->entry);
}

static void start_differ(Checker *checker, TcSource program) {
  TcError error = {0};
  bool is_partial = checker->event->is_partial;
  checker->differ =
      tc_start_all_functions(&checker->others, program, is_partial, &checker->own_options, checker->report, &error);
  if (checker->differ && is_partial && is_private_and_undefined(checker)) {
    drop_differs(checker);
    set_gap(checker, TC_VERDICT_UNCHECKED, "a private function is undefined on generated inputs; give PROGRAM");
    return;
  }
  checker->first_step = checker->report->steps.count;
  bool precedes_all_steps = is_users_program(checker, program) && !checker->has_had_a_reference;
  checker->first_suspect = precedes_all_steps ? 0 : checker->first_step;
  if (checker->differ) {
    checker->has_had_a_reference = true;
    return;
  }
  if (!checker->event->is_lowered || is_users_program(checker, program)) {
    refuse_reference(checker, program, &error);
  } else if (checker->gap.verdict != TC_VERDICT_UNCHECKED) {
    set_gap(checker, TC_VERDICT_SKIPPED, "its input is below tile level, and the log has no earlier form to run");
  }
}

static TcVerdict verdict_of_gap(const TcLogEvent *event) {
  return event->kind == TC_LOG_SKIPPED ? TC_VERDICT_SKIPPED : TC_VERDICT_UNCHECKED;
}

// Each program is tried as the reference, until one serves.
static void handle_without_reference(Checker *checker, const TcLogEvent *event) {
  if (event->reason) set_gap(checker, verdict_of_gap(event), event->reason);
  TcReportStep step = checker->gap;
  step.name = (TcStepName){event->pass, event->header};
  step.has_output = event->has_output || (event->is_lowered && step.verdict == TC_VERDICT_SKIPPED);
  if (event->pass && !event->is_interim) on_step(checker, &step);
  if (event->kind == TC_LOG_PROGRAM && !tc_is_ptx(event->program.text.start)) start_differ(checker, event->program);
}

static void suggest_module_scope(TcError *error) {
  size_t length = strlen(error->message);
  snprintf(error->message + length, sizeof error->message - length,
           "; if the function does not fit the last module, add --mlir-print-ir-module-scope --mlir-disable-threading");
}

static void handle_step(TcDiffer *differ, const TcLogEvent *event) {
  TcStepName name = {event->pass, event->header};
  TcError error = {0};
  tc_differ_allow_skips(differ, event->is_lowered);
  if (event->kind == TC_LOG_UNCHANGED || event->kind == TC_LOG_ELSEWHERE) {
    tc_differ_unchanged(differ, name);
  } else if (event->kind != TC_LOG_PROGRAM) {
    tc_differ_add_gap(
        differ, (TcReportStep){name, verdict_of_gap(event), .message = event->reason, .has_output = event->has_output});
  } else if (!tc_differ_check(differ, name, event->program, &error)) {
    if (event->is_spliced) suggest_module_scope(&error);
    // The user named this file, so it is not passed over quietly if it is another kernel's, or no PTX at all.
    if (event->header == 0 && error.kind != TC_ERROR_UNSUPPORTED) tc_differ_allow_skips(differ, false);
    tc_differ_pass_over_error(differ, name, &error);
  }
}

// The state is a checker for each scope.
static void handle_event(void *state, const TcLogEvent *event) {
  Checker *checker = (Checker *)state + event->scope;
  checker->event = event;
  if (event->scope == TC_LOG_DISPATCH) checker->own_options.run.drops_stray_updates = find_stray_update(state) != NULL;
  if (checker->has_failed) return;
  if (event->kind == TC_LOG_PROGRAM) tc_forget_relevance(&checker->relevance);
  if (event->kind == TC_LOG_PIPELINE) {
    end_pipeline(checker);
    checker->gap = (TcReportStep){.verdict = TC_VERDICT_SKIPPED, .message = "its input could not be run"};
  } else if (checker->differ) {
    for (int i = 0; i < checker->others.functions.count; i++)
      handle_step(checker->others.functions.items[i].differ, event);
    handle_step(checker->differ, event);
  } else {
    handle_without_reference(checker, event);
  }
}

static bool is_relevant(void *state, TcSpan function) {
  Checker *checker = state;
  return !checker->differ || tc_is_relevant(&checker->relevance, checker->differ, &checker->others, function);
}

// One kernel's source may be undefined while a pass is at fault in another. The finding comes first.
static void rank_findings(TcReport *report) {
  if (report->guilty < 0 || report->source.verdict == TC_VERDICT_OK) return;
  tc_report_add(report, &report->warnings, "another kernel could not be checked: %s", report->source.message);
  report->source = (TcReportStep){0};
}

bool tc_check_log(const TcLogOptions *log, const TcDifferOptions *options, TcReport *report, TcError *error) {
  report->guilty = report->first_suspect = -1;
  // The user's inputs are for the main program. The others' are generated, and ordinary: IREE's polynomials for
  // elementary functions turn a NaN into poison.
  TcDifferOptions scoped[TC_LOG_SCOPE_COUNT] = {*options, *options, *options};
  scoped[TC_LOG_CONSTANTS].inputs = (TcInputRequest){.set_limit = options->inputs.set_limit};
  scoped[TC_LOG_DISPATCH].inputs =
      (TcInputRequest){.entry = TC_LAUNCHER_NAME, .avoids_extremes = true, .set_limit = options->inputs.set_limit};
  Checker checkers[TC_LOG_SCOPE_COUNT];
  for (int i = 0; i < TC_LOG_SCOPE_COUNT; i++) {
    checkers[i] =
        (Checker){.options = &scoped[i], .own_options = scoped[i], .report = report, .source_file = log->source.file};
    checkers[i].own_options.on_step = on_step;
    checkers[i].own_options.on_failure = on_failure;
    checkers[i].own_options.state = &checkers[i];
  }
  TcLogEntry entry = {options->inputs.entry, options->inputs.arguments.count > 0 || options->inputs.set_count > 0};
  bool ok = tc_read_log(log, entry, handle_event, is_relevant, checkers, error);
  tc_forget_relevance(&checkers[TC_LOG_MAIN].relevance);
  for (int i = 0; i < TC_LOG_SCOPE_COUNT; i++) end_pipeline(&checkers[i]);
  const Checker checker = checkers[TC_LOG_MAIN];
  rank_findings(report);
  bool lacks_reference = !checker.has_had_a_reference && checker.refusal.kind != TC_ERROR_NONE;
  if (!ok || !(checker.has_failed || lacks_reference)) return ok;
  *error = checker.refusal;
  return false;
}
