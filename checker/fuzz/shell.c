#include "checker/fuzz/shell.h"

#include <signal.h>
#include <string.h>

#include "base/sandbox.h"
#include "base/temporary.h"

enum { STREAM_COUNT = 3, CANNOT_RUN = 126, LAST_SIGNAL = 31 };

static bool run_on_files(const char *script, FILE *const files[STREAM_COUNT], TcShellRun *run, TcError *error) {
  TcProcess shell = {0};
  int streams[] = {fileno(files[0]), fileno(files[1]), fileno(files[2])};
  if (!tc_process_start_shell(&shell, script, NULL, streams, error)) return false;
  run->status = tc_shell_status(tc_process_reap(&shell));
  tc_read_back(files[1], &run->output);
  tc_read_back(files[2], &run->errors);
  return true;
}

// Files stand in for pipes, so neither side ever waits for the other.
TcShellRun tc_shell_run(const char *command, const char *flags, TcSpan input) {
  TcShellRun run = {.status = CANNOT_RUN};
  TcError error = {0};
  FILE *files[STREAM_COUNT];
  for (int i = 0; i < STREAM_COUNT; i++) files[i] = tc_make_temporary_file(i == 0 ? input : tc_span(""), &error);
  TcText script = {0};
  tc_text_format(&script, "%s %s", command, flags);
  if (!files[0] || !files[1] || !files[2] || !run_on_files(script.bytes, files, &run, &error))
    tc_text_add(&run.errors, error.message);
  tc_text_free(&script);
  for (int i = 0; i < STREAM_COUNT; i++) {
    if (files[i]) fclose(files[i]);
  }
  return run;
}

void tc_shell_run_free(TcShellRun *run) {
  tc_text_free(&run->output);
  tc_text_free(&run->errors);
}

bool tc_shell_has_accepted(const TcShellRun *run) {
  return run->status == 0 && !strstr(tc_text_string(&run->errors), "error: ");
}

int tc_shell_signal(const TcShellRun *run) {
  if (run->status > TC_SIGNAL_STATUS && run->status <= TC_SIGNAL_STATUS + LAST_SIGNAL)
    return run->status - TC_SIGNAL_STATUS;
  const char *errors = tc_text_string(&run->errors);
  return strstr(errors, "Stack dump") || strstr(errors, "Sanitizer: ") ? SIGABRT : 0;
}

// From the first mark that the text has, to the end of its line.
static TcSpan line_from(const char *text, const char *const *marks, int count) {
  for (int i = 0; i < count; i++) {
    const char *found = strstr(text, marks[i]);
    if (found) return (TcSpan){found, strcspn(found, "\n")};
  }
  return tc_span("");
}

TcSpan tc_find_complaint(const char *errors) {
  TcSpan line = line_from(errors, (const char *[]){"error: "}, 1);
  return line.length > 0 ? line : (TcSpan){errors, strcspn(errors, "\n")};
}

// A failed assertion, or else the innermost function of MLIR in a stack dump.
static TcSpan find_crash_site(const char *errors) {
  static const char *const marks[] = {"Assertion", "LLVM ERROR", "UNREACHABLE", "SUMMARY: ", "runtime error"};
  TcSpan site = line_from(errors, marks, TC_COUNT(marks));
  if (site.length > 0) return site;
  const char *dump = strstr(errors, "Stack dump");
  const char *frame = dump ? strstr(dump, "mlir::") : NULL;
  return frame ? (TcSpan){frame, strcspn(frame, "(< \n")} : site;
}

void tc_outcome_set_crash(TcOutcome *outcome, const char *cause, const char *errors) {
  TcSpan site = find_crash_site(errors);
  tc_outcome_set(outcome, TC_OUTCOME_CRASH, "%s%s%.*s", cause, site.length > 0 ? ": " : "", TC_SPAN_ARGS(site));
  tc_outcome_set_symptom(outcome, outcome->message);
}
