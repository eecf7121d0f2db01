#include "conformance/fuzz/shell.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/fuzz/process.h"

extern char **environ; // NOLINT(readability-redundant-declaration): unistd.h has it only under _GNU_SOURCE.

enum { STREAM_COUNT = 3, CANNOT_RUN = 126, SIGNAL_BASE = 128, LAST_SIGNAL = 31 };

static int run_script(const char *script, FILE *const streams[STREAM_COUNT]) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < STREAM_COUNT; i++) posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
  pid_t child = 0;
  int cause = posix_spawn(&child, "/bin/sh", &actions, NULL, (char *[]){"sh", "-c", (char *)script, NULL}, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) return CANNOT_RUN;
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool fill(FILE *file, TcSpan text) {
  return text.length == 0 || pwrite(fileno(file), text.start, text.length, 0) == (ssize_t)text.length;
}

// Files stand in for pipes, so neither side ever waits for the other.
TcShellRun tc_shell_run(const char *command, const char *flags, TcSpan input) {
  TcShellRun run = {.status = CANNOT_RUN};
  FILE *streams[STREAM_COUNT] = {tmpfile(), tmpfile(), tmpfile()};
  if (streams[0] && streams[1] && streams[2] && fill(streams[0], input)) {
    TcText script = {0};
    tc_text_format(&script, "%s %s", command, flags);
    run.status = run_script(script.bytes, streams);
    tc_text_free(&script);
    tc_read_back(streams[1], &run.output);
    tc_read_back(streams[2], &run.errors);
  } else {
    tc_text_format(&run.errors, "cannot write a temporary file: %s", strerror(errno));
  }
  for (int i = 0; i < STREAM_COUNT; i++) {
    if (streams[i]) fclose(streams[i]);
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
  if (run->status > SIGNAL_BASE && run->status <= SIGNAL_BASE + LAST_SIGNAL) return run->status - SIGNAL_BASE;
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
