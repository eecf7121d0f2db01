#include "checker/lit/sweep.h"

#include <inttypes.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/list_files.h"
#include "base/quote.h"
#include "base/temporary.h"
#include "checker/fuzz/shell.h"
#include "checker/lit/functions.h"
#include "checker/lit/run_lines.h"

typedef struct Sweep {
  const TcSweepOptions *options;
  const char *scratch;
  int line_count;
} Sweep;

static void add_only_step(TcReport *report, TcVerdict verdict, const char *message) {
  report->guilty = report->first_suspect = -1;
  TcReportStep step = {.name.pass = "the file", .verdict = verdict, .message = message};
  TC_PUSH(&report->arena, &report->steps, tc_report_keep_step(report, step));
}

static TcShellRun run_tools(const char *command, int64_t timeout) {
  TcText script = {0};
  tc_text_format(&script, "exec timeout --kill-after=1 %" PRId64 " bash -o pipefail -c ", timeout);
  tc_add_shell_word(&script, command);
  TcShellRun run = tc_shell_run(script.bytes, "", tc_span(""));
  tc_text_free(&script);
  return run;
}

static const char *describe_failure(TcArena *arena, const TcShellRun *run) {
  enum { TIMED_OUT = 124, NOT_FOUND = 127 };
  if (run->status == TIMED_OUT) return "the tool ran out of time";
  const char *what = run->status == NOT_FOUND ? "is not on the PATH" : tc_shell_signal(run) ? "crashed" : "failed";
  TcSpan complaint = tc_find_complaint(tc_text_string(&run->errors));
  return tc_arena_format(arena, "the tool %s: %.*s", what, TC_SPAN_ARGS(complaint));
}

static void check_command(const TcSweepOptions *options, TcSource source, const char *command, TcReport *report) {
  TcShellRun run = run_tools(command, options->timeout);
  TcSource output = {.file = "<output>", .text = {tc_text_string(&run.output), run.output.length}};
  TcError error = {0};
  if (run.status != 0) {
    add_only_step(report, TC_VERDICT_UNCHECKED, describe_failure(&report->arena, &run));
  } else if (!tc_diff_functions(source, output, &options->differ, report, &error)) {
    add_only_step(report, TC_VERDICT_UNCHECKED,
                  tc_arena_format(&report->arena, "the output does not fit the file: %s", error.message));
  } else if (report->steps.count == 0) {
    add_only_step(report, TC_VERDICT_SKIPPED, "it has no function");
  }
  tc_shell_run_free(&run);
}

static bool repeats_earlier(TcRunLines lines, int index) {
  for (int i = 0; i < index; i++) {
    if (lines.items[i].command && strcmp(lines.items[i].command, lines.items[index].command) == 0) return true;
  }
  return false;
}

static void check_lines(const TcSweepOptions *options, TcSource source, TcRunLines lines) {
  for (int i = 0; i < lines.count && !tc_is_interrupted(); i++) {
    TcRunLine line = lines.items[i];
    TcReport report = {0};
    if (!line.command) {
      add_only_step(&report, TC_VERDICT_SKIPPED, "the line does not start with a tool that reads %s");
    } else if (repeats_earlier(lines, i)) {
      add_only_step(&report, TC_VERDICT_SKIPPED, "an earlier line has the same command");
    } else {
      check_command(options, source, line.command, &report);
    }
    if (!tc_is_interrupted())
      options->on_line(options->state, &(TcSweptLine){source.file, line.line, line.command, &report});
    tc_arena_free(&report.arena);
  }
}

static bool sweep_file(Sweep *sweep, const char *path, TcError *error) {
  TcText text = {0};
  TcArena arena = {0};
  bool ok = tc_read_file(path, TC_MAX_TEXT_SIZE, &text, error);
  if (ok) {
    TcLitFile file = {path, tc_text_string(&text), sweep->scratch, sweep->options->tools};
    TcRunLines lines = tc_read_run_lines(&arena, &file);
    sweep->line_count += lines.count;
    check_lines(sweep->options, (TcSource){.file = path, .text = {file.text, text.length}}, lines);
  }
  tc_arena_free(&arena);
  tc_text_free(&text);
  return ok;
}

static bool list_tests(TcArena *arena, const char *path, TcStringList *tests, TcError *error) {
  if (!tc_is_folder(path)) {
    TC_PUSH(arena, tests, path);
    return tc_path_exists(path) || tc_error_in_file(error, path, "there is no such file or folder");
  }
  TcStringList files = {0};
  if (!tc_list_files(arena, path, &files, error)) return false;
  for (int i = 0; i < files.count; i++) {
    const char *suffix = strrchr(files.items[i], '.');
    if (suffix && strcmp(suffix, ".mlir") == 0) TC_PUSH(arena, tests, files.items[i]);
  }
  return true;
}

bool tc_sweep(const TcSweepOptions *options, TcError *error) {
  TcArena arena = {0};
  TcStringList tests = {0};
  tc_defer_interrupts();
  Sweep sweep = {.options = options, .scratch = tc_make_temporary_folder(&arena, "lit", error)};
  bool ok = sweep.scratch != NULL;
  for (int i = 0; ok && i < options->paths.count; i++) ok = list_tests(&arena, options->paths.items[i], &tests, error);
  for (int i = 0; ok && i < tests.count && !tc_is_interrupted(); i++) ok = sweep_file(&sweep, tests.items[i], error);
  if (sweep.scratch) tc_remove_temporary_folder(sweep.scratch);
  tc_allow_interrupts();
  tc_arena_free(&arena);
  return ok && (sweep.line_count > 0 || tc_error(error, "no .mlir file here has a RUN line"));
}

TcSpan tc_unchecked_cause(const TcReportStep *step) {
  if (step->cause.kind == TC_FINDING_STEP_LIMIT) return tc_span("the step limit");
  if (step->cause.op) return tc_span(step->cause.op);
  return (TcSpan){step->message, strcspn(step->message, ":;\n")};
}
