#include "conformance/explain/explain.h"
#include "conformance/harness/case.h"
#include "conformance/harness/own_passes.h"
#include "conformance/harness/recorded.h"
#include "conformance/lit/functions.h"
#include "conformance/logs/check.h"
#include "ir/support/file.h"
#include "tools/cli/launch_flags.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--log", .value = "FILE|DIR", .help = "check the passes in another compiler's IR dump log"},
    {.name = "--with", .value = "COMMAND", .help = "run another compiler, and check the log that it gives"},
    {.name = "--passes", .value = "LIST", .help = "the passes of our compiler to check; default: all"},
    {.name = "--on", .value = "cpu|cuda", .help = "after the passes, check the compiled program too"},
    {.name = "--outputs",
     .value = "DIR",
     .help = "check the argN.npy and resultN.npy of a run that took place elsewhere"},
    {.name = "--save", .value = "DIR", .help = "save the first finding as a case folder that replays it"},
    {.name = "--html", .value = "FILE", .help = "write a page that shows the result"},
    {.name = "--junit", .value = "FILE", .help = "write JUnit XML, with a test case for each step"},
    {0},
};

typedef struct Diff {
  TcCall *call;
  TcLaunchFlags flags;
  TcDifferOptions options;
  TcDiffer *differ; // NULL for a log or for several functions, whose steps are gathered into one report.
  TcReport gathered;
  TcExplainer explainer;
  TcText text; // Of the first program.
  TcSource source;
  bool shows_progress;
  int shown_count;
} Diff;

static void clear_progress(const Diff *diff) {
  if (diff->shows_progress) fputs("\r\033[K", stderr);
}

static void show_step(void *state, const TcReportStep *step) {
  Diff *diff = state;
  clear_progress(diff);
  if (!tc_has_flag(diff->call, "--json")) {
    TcText line = {0};
    tc_report_print_step(&line, step);
    tc_flush_verdict(&line, step->verdict, stdout);
  }
  if (diff->shows_progress) fprintf(stderr, "checking, past step %d", ++diff->shown_count);
}

static void explain(void *state, const TcFailure *failure, TcReport *report) {
  Diff *diff = state;
  tc_explain_failure(&diff->explainer, failure, report);
}

static bool diff_log(Diff *diff, const char *flag, TcError *error) {
  const TcCall *call = diff->call;
  TcLogOptions log = {.path = tc_flag_text(call, "--log"), .command = tc_flag_text(call, "--with")};
  if (!tc_flags_exclude(call, "--log", "--with", error) || !tc_flags_exclude(call, flag, "--passes", error) ||
      !tc_flags_exclude(call, flag, "--on", error)) {
    return false;
  }
  if (call->operands.count > 1) return tc_error(error, "%s takes one program at most", flag);
  const char *program = diff->flags.program;
  if (program && log.path && strcmp(program, "-") == 0 && strcmp(log.path, "-") == 0) {
    return tc_error(error, "the program and the log cannot both be standard input");
  }
  if (program && !tc_read_source(program, &diff->text, &log.source, error)) return false;
  return tc_check_log(&log, &diff->options, &diff->gathered, error);
}

static bool diff_sources(Diff *diff, TcSource after, TcError *error) {
  if (!tc_is_folder(diff->call->operands.items[0]) && tc_has_several_functions(diff->source, &diff->flags.inputs)) {
    return tc_diff_functions(diff->source, after, &diff->options, &diff->gathered, error);
  }
  diff->differ = tc_differ_create(&diff->options);
  return tc_differ_start(diff->differ, diff->source, error) &&
         tc_differ_check(diff->differ, (TcStepName){after.file, 1}, after, error);
}

static bool diff_two_programs(Diff *diff, const char *after, TcError *error) {
  if (tc_has_flag(diff->call, "--passes") || tc_has_flag(diff->call, "--on")) {
    return tc_error(error, "--passes and --on take one program, not two");
  }
  TcText text = {0};
  TcSource source;
  bool ok = tc_read_source(after, &text, &source, error) && tc_require_output(source, error) &&
            diff_sources(diff, source, error);
  tc_text_free(&text);
  return ok;
}

static bool diff_own_passes(Diff *diff, TcError *error) {
  TcOwnPasses options = {.passes = tc_flag_text(diff->call, "--passes"), .extra_passes = diff->call->extra_passes};
  diff->differ = tc_differ_create(&diff->options);
  return tc_read_target_flag(diff->call, &options.target, error) &&
         tc_diff_own_passes(diff->differ, diff->source, &options, error);
}

static bool diff_recorded_outputs(Diff *diff, TcError *error) {
  const TcCall *call = diff->call;
  static const char *const others[] = {"--log", "--with", "--passes", "--on"};
  for (int i = 0; i < TC_COUNT(others); i++) {
    if (!tc_flags_exclude(call, "--outputs", others[i], error)) return false;
  }
  if (call->operands.count != 1) return tc_error(error, "--outputs takes one program");
  diff->differ = tc_differ_create(&diff->options);
  return tc_read_source(diff->flags.program, &diff->text, &diff->source, error) &&
         tc_diff_recorded_outputs(diff->differ, diff->source, tc_flag_text(call, "--outputs"), error);
}

// The second operand, or the after.mlir of a saved failure. NULL if there is neither.
static const char *second_program(TcCall *call) {
  if (call->operands.count == 2) return tc_program_path(&call->arena, call->operands.items[1]);
  const char *saved = tc_arena_format(&call->arena, "%s/after.mlir", call->operands.items[0]);
  return tc_path_exists(saved) && !tc_has_flag(call, "--passes") && !tc_has_flag(call, "--on") ? saved : NULL;
}

static bool check(Diff *diff, TcError *error) {
  if (tc_has_flag(diff->call, "--outputs")) return diff_recorded_outputs(diff, error);
  if (tc_has_flag(diff->call, "--log")) return diff_log(diff, "--log", error);
  if (tc_has_flag(diff->call, "--with")) return diff_log(diff, "--with", error);
  if (!diff->flags.program) return tc_error(error, "diff needs a program or --log; see `tilecheck diff --help`");
  if (!tc_read_source(diff->flags.program, &diff->text, &diff->source, error)) return false;
  const char *after = second_program(diff->call);
  return after ? diff_two_programs(diff, after, error) : diff_own_passes(diff, error);
}

static const char *subject(const TcCall *call) {
  if (tc_has_flag(call, "--log")) return tc_flag_text(call, "--log");
  return call->operands.count > 0 ? call->operands.items[0] : tc_flag_text(call, "--with");
}

static bool write_junit(const Diff *diff, const TcReport *report, TcError *error) {
  const char *path = tc_flag_text(diff->call, "--junit");
  if (!path) return true;
  TcText xml = {0};
  tc_report_print_junit(&xml, report, subject(diff->call));
  bool ok = tc_write_text_file(path, &xml, error);
  tc_text_free(&xml);
  return ok;
}

static bool conclude(const Diff *diff, TcError *error) {
  const TcReport *report = diff->differ ? tc_differ_report(diff->differ) : &diff->gathered;
  const char *page = tc_flag_text(diff->call, "--html");
  if (page && !tc_write_page(&diff->explainer, report, subject(diff->call), page, error)) return false;
  if (!write_junit(diff, report, error)) return false;
  int checked_count = tc_report_count(report, TC_VERDICT_IDENTICAL) + tc_report_count(report, TC_VERDICT_ROUNDING);
  tc_conclude_checks(diff->call, tc_report_verdict(report), checked_count);
  TcText text = {0};
  if (tc_has_flag(diff->call, "--json")) {
    json_t *json = tc_report_json(report);
    tc_report_print(&text, report);
    json_object_set_new(json, "text", tc_json_text(tc_text_finish(&text, &diff->call->arena)));
    tc_flush_json(json);
  } else {
    tc_report_print_summary(&text, report);
    tc_flush_verdict(&text, tc_report_verdict(report), stdout);
  }
  return true;
}

// A command that is given no program is a script, which could not be run on the saved one.
static TcFoundWith found_with(const TcCall *call) {
  if (call->operands.count == 0) return (TcFoundWith){0};
  return (TcFoundWith){tc_flag_text(call, "--passes"), tc_flag_text(call, "--with"), tc_flag_text(call, "--on")};
}

static bool diff_command(TcCall *call, TcError *error) {
  Diff diff = {
      .call = call,
      .explainer.save_folder = tc_flag_text(call, "--save"),
      .explainer.found_with = found_with(call),
      .explainer.wants_page = tc_has_flag(call, "--html"),
      .shows_progress = tc_is_terminal(stderr),
  };
  if (!tc_read_launch_flags(call, &diff.flags, error)) return false;
  diff.options = tc_differ_options(&diff.flags);
  diff.options.on_step = show_step;
  diff.options.on_failure = explain;
  diff.options.state = &diff;
  bool ok = tc_read_tolerance(call, &diff.options.tolerance, error) && check(&diff, error);
  clear_progress(&diff);
  ok = ok && conclude(&diff, error);
  tc_differ_destroy(diff.differ);
  tc_arena_free(&diff.gathered.arena);
  tc_explainer_free(&diff.explainer);
  tc_text_free(&diff.text);
  return ok;
}

const TcCommand tc_command_diff = {
    .name = "diff",
    .summary = "Run a program after each pass, and name the first that changed what it computes.",
    .usage =
        "[PROGRAM] --log FILE|DIR\n[PROGRAM] --with COMMAND\nPROGRAM [--passes LIST] [--on cpu|cuda]\nBEFORE AFTER",
    .examples = "--log passes.log\nprogram.mlir --with 'mlir-opt --canonicalize --cse'\n"
                "examples/softmax --on cpu\nbefore.mlir after.mlir --arg x.npy --arg 4096\n"
                "test.mlir <(mlir-opt test.mlir --split-input-file --cse) --allow-unchecked",
    .most_operands = 2,
    .flags = {flags, tc_tolerance_flags, tc_unchecked_flags, tc_plugin_flags, tc_launch_flags},
    .run = diff_command,
};
