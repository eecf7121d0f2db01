#include <unistd.h>

#include "conformance/explain/explain.h"
#include "conformance/harness/case.h"
#include "conformance/harness/own_passes.h"
#include "conformance/logs/check.h"
#include "ir/support/file.h"
#include "tools/cli/launch_flags.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--log", .value = "FILE|DIR", .help = "check the passes in another compiler's IR dump log"},
    {.name = "--with", .value = "COMMAND", .help = "run another compiler, and check the log that it gives"},
    {.name = "--passes", .value = "LIST", .help = "the passes of our compiler to check; default: all"},
    {.name = "--on", .value = "cpu", .help = "after the passes, check the compiled program too"},
    {.name = "--exact", .help = "accept no rounding"},
    {.name = "--rtol", .value = "X", .help = "accept floats within this relative distance, in place of error bounds"},
    {.name = "--atol", .value = "X", .help = "likewise, an absolute distance"},
    {.name = "--save", .value = "DIR", .help = "save the first finding as a case folder that replays it"},
    {.name = "--html", .value = "FILE", .help = "write a page that shows the result"},
    {.name = "--junit", .value = "FILE", .help = "write JUnit XML, with a test case for each step"},
    {0},
};

typedef struct Diff {
  TcCall *call;
  TcLaunchFlags flags;
  TcDifferOptions options;
  TcDiffer *differ; // NULL for a log, which has a report of its own.
  TcReport log_report;
  TcExplainer explainer;
  TcText text; // Of the first program.
  TcSource source;
  bool shows_progress;
} Diff;

static bool read_source(const char *path, TcText *text, TcSource *source, TcError *error) {
  if (!tc_read_file(path, TC_MAX_TEXT_SIZE, text, error)) return false;
  *source = (TcSource){.file = strcmp(path, "-") == 0 ? "<stdin>" : path, .text = {tc_text_string(text), text->length}};
  return true;
}

static bool read_tolerance(const TcCall *call, TcTolerance *tolerance, TcError *error) {
  if (tc_has_flag(call, "--exact")) tolerance->mode = TC_TOLERATE_NOTHING;
  if (tc_has_flag(call, "--rtol") || tc_has_flag(call, "--atol")) tolerance->mode = TC_TOLERATE_DISTANCE;
  return tc_flags_exclude(call, "--exact", "--rtol", error) && tc_flags_exclude(call, "--exact", "--atol", error) &&
         tc_flag_size(call, "--rtol", &tolerance->relative, error) &&
         tc_flag_size(call, "--atol", &tolerance->absolute, error);
}

static void clear_progress(const Diff *diff) {
  if (diff->shows_progress) fputs("\r\033[K", stderr);
}

static void show_step(void *state, const TcReportStep *step) {
  const Diff *diff = state;
  clear_progress(diff);
  if (!tc_has_flag(diff->call, "--json")) {
    TcText line = {0};
    tc_report_print_step(&line, step);
    tc_flush_text(&line, stdout);
  }
  if (diff->shows_progress) fprintf(stderr, "checking, past step %d", step->name.header);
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
  if (program && !read_source(program, &diff->text, &log.source, error)) return false;
  return tc_check_log(&log, &diff->options, &diff->log_report, error);
}

static bool diff_two_programs(Diff *diff, const char *after, TcError *error) {
  if (tc_has_flag(diff->call, "--passes") || tc_has_flag(diff->call, "--on")) {
    return tc_error(error, "--passes and --on take one program, not two");
  }
  TcText text = {0};
  TcSource source;
  diff->differ = tc_differ_create(&diff->options);
  bool ok = read_source(after, &text, &source, error) && tc_differ_start(diff->differ, diff->source, error) &&
            tc_differ_check(diff->differ, (TcStepName){source.file, 1}, source, error);
  tc_text_free(&text);
  return ok;
}

static bool diff_own_passes(Diff *diff, TcError *error) {
  const char *passes = tc_flag_text(diff->call, "--passes");
  TcOwnPasses options = {.passes = passes ? passes : "default", .extra_passes = diff->call->extra_passes};
  diff->differ = tc_differ_create(&diff->options);
  return tc_read_target_flag(diff->call, &options.target, error) &&
         tc_diff_own_passes(diff->differ, diff->source, &options, error);
}

// The second operand, or the after.mlir of a saved failure. NULL if there is neither.
static const char *second_program(TcCall *call) {
  if (call->operands.count == 2) return tc_program_path(&call->arena, call->operands.items[1]);
  const char *saved = tc_arena_format(&call->arena, "%s/after.mlir", call->operands.items[0]);
  return tc_path_exists(saved) && !tc_has_flag(call, "--passes") && !tc_has_flag(call, "--on") ? saved : NULL;
}

static bool check(Diff *diff, TcError *error) {
  if (tc_has_flag(diff->call, "--log")) return diff_log(diff, "--log", error);
  if (tc_has_flag(diff->call, "--with")) return diff_log(diff, "--with", error);
  if (!diff->flags.program) return tc_error(error, "diff needs a program or --log; see `tilecheck diff --help`");
  if (!read_source(diff->flags.program, &diff->text, &diff->source, error)) return false;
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
  const TcReport *report = diff->differ ? tc_differ_report(diff->differ) : &diff->log_report;
  const char *page = tc_flag_text(diff->call, "--html");
  if (page && !tc_write_page(&diff->explainer, report, subject(diff->call), page, error)) return false;
  if (!write_junit(diff, report, error)) return false;
  diff->call->verdict = tc_report_verdict(report);
  if (tc_has_flag(diff->call, "--json")) {
    tc_flush_json(tc_report_json(report));
  } else {
    TcText summary = {0};
    tc_report_print_summary(&summary, report);
    tc_flush_text(&summary, stdout);
  }
  return true;
}

static bool diff_command(TcCall *call, TcError *error) {
  Diff diff = {
      .call = call,
      .explainer = {.save_folder = tc_flag_text(call, "--save"), .wants_page = tc_has_flag(call, "--html")},
      .shows_progress = isatty(STDERR_FILENO),
  };
  if (!tc_read_launch_flags(call, &diff.flags, error)) return false;
  diff.options = (TcDifferOptions){
      .inputs = diff.flags.inputs,
      .run = diff.flags.run,
      .threads = diff.flags.threads,
      .schedules = diff.flags.schedules,
      .on_step = show_step,
      .on_failure = explain,
      .state = &diff,
  };
  bool ok = read_tolerance(call, &diff.options.tolerance, error) && check(&diff, error);
  clear_progress(&diff);
  ok = ok && conclude(&diff, error);
  tc_differ_destroy(diff.differ);
  tc_arena_free(&diff.log_report.arena);
  tc_explainer_free(&diff.explainer);
  tc_text_free(&diff.text);
  return ok;
}

const TcCommand tc_command_diff = {
    .name = "diff",
    .summary = "Run a program after each pass, and name the first that changed what it computes.",
    .usage = "[PROGRAM] --log FILE|DIR\n[PROGRAM] --with COMMAND\nPROGRAM [--passes LIST] [--on cpu]\nBEFORE AFTER",
    .examples = "--log passes.log\nprogram.mlir --with 'mlir-opt --canonicalize --cse'\n"
                "examples/softmax --on cpu\nbefore.mlir after.mlir --arg x.npy --arg 4096",
    .most_operands = 2,
    .flags = {flags, tc_plugin_flags, tc_launch_flags},
    .run = diff_command,
};
