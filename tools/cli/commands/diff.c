#include <signal.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"
#include "checker/cases/case.h"
#include "checker/report/step_list.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"
#include "tools/flags/diffing.h"

static const TcFlag flags[] = {
    {.name = "--log", .value = "FILE|DIR", .help = "check the passes in another compiler's IR dump log"},
    {.name = "--with", .value = "COMMAND", .help = "run another compiler, and check the log that it gives"},
    {.name = "--ptx", .value = "FILE", .help = "after the log's passes, check the PTX of its last kernel"},
    {.name = "--passes", .value = "LIST", .help = "the passes of our compiler to check; default: all"},
    {.name = "--on", .value = "cpu|cuda", .help = "after the passes, check the compiled program too"},
    {.name = "--outputs",
     .value = "DIR",
     .help = "check the argN.npy and resultN.npy of a run that took place elsewhere"},
    {.name = "--strict", .help = "exit with 3 if a pass made ops that never ran, or IR that cannot be run"},
    {.name = "--alias", .help = "let generated pointer and memref arguments overlap"},
    {.name = "--save", .value = "DIR", .help = "save the first finding as a case folder that replays it"},
    {.name = "--html", .value = "FILE", .help = "write a page that shows the result"},
    {.name = "--junit", .value = "FILE", .help = "write JUnit XML, with a test case for each step"},
    {0},
};

typedef struct Diff {
  TcDiff work; // First, since the hooks are given its address.
  TcCall *call;
  TcLaunchFlags flags;
  TcText text; // Of the first program.
  TcSource source;
  TcStepList steps;
  int shown_count;
} Diff;

static bool goes_to_stdout(const TcCall *call, const char *flag) {
  return tc_has_flag(call, flag) && strcmp(tc_flag_text(call, flag), "-") == 0;
}

static FILE *stream_for_text(const TcCall *call) {
  return goes_to_stdout(call, "--html") || goes_to_stdout(call, "--junit") ? stderr : stdout;
}

static bool holds_other_than_markup(const char *path) {
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
  if (!file) return false;
  int first = fgetc(file);
  fclose(file);
  return first != EOF && first != '<';
}

// Whoever takes the flag for a switch gives it the name of a program.
static bool check_report_path(const TcCall *call, const char *flag, TcError *error) {
  const char *path = tc_flag_text(call, flag);
  if (!path || goes_to_stdout(call, flag)) return true;
  const char *suffix = strrchr(path, '.');
  bool is_named_as_report = suffix && (strncasecmp(suffix, ".htm", 4) == 0 || strcasecmp(suffix, ".xml") == 0);
  return is_named_as_report || !holds_other_than_markup(path) ||
         tc_error_in_file(error, path, "%s would overwrite this file, which is no earlier report", flag);
}

static bool check_report_paths(const TcCall *call, TcError *error) {
  if (goes_to_stdout(call, "--html") + goes_to_stdout(call, "--junit") + tc_has_flag(call, "--json") > 1)
    return tc_error(error, "only one of --json, --html and --junit can go to standard output");
  return check_report_path(call, "--html", error) && check_report_path(call, "--junit", error);
}

static void show_line(void *state, TcText *line, TcVerdict verdict) {
  tc_flush_verdict(line, verdict, stream_for_text(state));
}

static void show_step(void *state, const TcReportStep *step) {
  Diff *diff = state;
  tc_clear_progress();
  if (!tc_has_flag(diff->call, "--json")) tc_step_list_add(&diff->steps, step);
  tc_show_progress("checking, past step %d", ++diff->shown_count);
}

static bool read_ptx(const char *path, TcText *text, TcSource *source, TcError *error) {
  return tc_read_source(path, text, source, error) &&
         (tc_is_ptx(source->text.start) || tc_error_in_file(error, path, "this is no PTX, which starts with .version"));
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
  TcText ptx = {0};
  const char *ptx_path = tc_flag_text(call, "--ptx");
  bool ok = !ptx_path || read_ptx(ptx_path, &ptx, &log.ptx, error);
  ok = ok && tc_diff_log(&diff->work, &log, error);
  tc_text_free(&ptx);
  return ok;
}

static bool diff_two_programs(Diff *diff, const char *after, TcError *error) {
  if (tc_has_flag(diff->call, "--passes") || tc_has_flag(diff->call, "--on")) {
    return tc_error(error, "--passes and --on take one program, not two");
  }
  TcText text = {0};
  TcSource source;
  bool is_case = tc_is_folder(diff->call->operands.items[0]);
  bool ok = tc_read_source(after, &text, &source, error) &&
            tc_diff_programs(&diff->work, diff->source, source, !is_case, error);
  tc_text_free(&text);
  return ok;
}

static bool diff_own_passes(Diff *diff, TcError *error) {
  TcOwnPasses options = {.passes = tc_flag_text(diff->call, "--passes"), .extra_passes = diff->call->extra_passes};
  return tc_read_target_flag(diff->call, &options.target, error) &&
         tc_diff_passes(&diff->work, diff->source, &options, error);
}

static bool diff_recorded_outputs(Diff *diff, TcError *error) {
  const TcCall *call = diff->call;
  static const char *const others[] = {"--log", "--with", "--passes", "--on"};
  for (int i = 0; i < TC_COUNT(others); i++) {
    if (!tc_flags_exclude(call, "--outputs", others[i], error)) return false;
  }
  if (call->operands.count != 1) return tc_error(error, "--outputs takes one program");
  return tc_read_source(diff->flags.program, &diff->text, &diff->source, error) &&
         tc_diff_outputs(&diff->work, diff->source, tc_flag_text(call, "--outputs"), error);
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
  if (tc_has_flag(diff->call, "--ptx")) return tc_error(error, "--ptx goes with a log; else give the PTX as AFTER");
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
  const TcReport *report = tc_diff_report(&diff->work);
  const char *page = tc_flag_text(diff->call, "--html");
  if (page && !tc_write_page(&diff->work.explainer, report, subject(diff->call), page, error)) return false;
  if (!write_junit(diff, report, error)) return false;
  int checked_count = tc_report_count(report, TC_VERDICT_IDENTICAL) + tc_report_count(report, TC_VERDICT_ROUNDING);
  tc_conclude_checks(diff->call, tc_report_verdict(report), checked_count);
  if (tc_has_flag(diff->call, "--json")) {
    tc_flush_json(tc_diff_json(&diff->work));
  } else {
    TcText text = {0};
    tc_report_print_summary(&text, report);
    tc_flush_verdict(&text, tc_report_verdict(report), stream_for_text(diff->call));
  }
  return true;
}

// Unlike SIG_IGN, a handler does not pass to the commands that we start.
static void carry_on(int number) {
  (void)number;
}

static bool diff_command(TcCall *call, TcError *error) {
  // The files are still wanted after the reader of our output, such as `head`, has left.
  if (tc_has_flag(call, "--html") || tc_has_flag(call, "--junit") || tc_has_flag(call, "--save"))
    signal(SIGPIPE, carry_on);
  Diff diff = {.call = call, .steps = {.handler = show_line, .state = call}};
  if (!check_report_paths(call, error)) return false;
  bool ok = tc_read_launch_flags(call, &diff.flags, error) && tc_diff_begin(&diff.work, call, &diff.flags, error);
  tc_show_warning(diff.flags.warning);
  diff.work.options.on_step = show_step;
  diff.work.options.inputs.may_alias = tc_has_flag(call, "--alias");
  ok = ok && tc_flags_exclude(call, "--strict", "--allow-unchecked", error);
  diff.work.explainer.wants_page = tc_has_flag(call, "--html");
  ok = ok && check(&diff, error);
  tc_clear_progress();
  tc_step_list_flush(&diff.steps);
  (diff.work.differ ? tc_differ_report(diff.work.differ) : &diff.work.gathered)->is_strict =
      tc_has_flag(call, "--strict");
  ok = ok && conclude(&diff, error);
  tc_diff_free(&diff.work);
  tc_text_free(&diff.text);
  return ok;
}

const TcCommand tc_command_diff = {
    .name = "diff",
    .summary = "Run a program after each pass, and name the first that changed what it computes.",
    .usage = "[PROGRAM] --log FILE|DIR [--ptx FILE]\n[PROGRAM] --with COMMAND\nPROGRAM [--passes LIST] [--on "
             "cpu|cuda]\nBEFORE AFTER\n"
             "PROGRAM --outputs DIR",
    .examples = "--log passes.log\nprogram.mlir --with 'mlir-opt --canonicalize --cse'\n"
                "examples/softmax --on cpu\nbefore.mlir after.mlir --arg x.npy --arg 4096\n"
                "test.mlir <(mlir-opt test.mlir --split-input-file --cse) --allow-unchecked",
    .most_operands = 2,
    .flags = {flags, tc_tolerance_flags, tc_unchecked_flags, tc_plugin_flags, tc_launch_flags},
    .run = diff_command,
};
