#include "checker/fuzz/tool.h"

#include <stdlib.h>
#include <string.h>

#include "base/sandbox.h"
#include "checker/fuzz/examine.h"
#include "checker/fuzz/shell.h"

#define SPLIT "--split-input-file"
#define MARKER "// -----\n"

enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };

static bool is_blank(TcSpan text) {
  return strspn(text.start, " \n") >= text.length;
}

// False unless the output has as many parts as the input. A part that failed is blank.
static bool split_output(const TcShellRun *run, TcSpan *outputs, int count) {
  const char *at = tc_text_string(&run->output);
  for (int i = 0; i < count; i++) {
    const char *end = strstr(at, MARKER);
    if ((end == NULL) != (i == count - 1)) return false;
    outputs[i] = end ? (TcSpan){at, (size_t)(end - at)} : tc_span(at);
    if (end) at = end + strlen(MARKER);
  }
  return tc_shell_signal(run) == 0;
}

// The run is to be freed, and holds the outputs.
static bool run_parts(const TcSubject *subject, const char *flags, TcPart *const *parts, int count, TcShellRun *run,
                      TcSpan *outputs) {
  TcText input = {0};
  for (int i = 0; i < count; i++) tc_text_format(&input, "%s%.*s\n", i ? MARKER : "", TC_SPAN_ARGS(parts[i]->source));
  tc_enter_phase(subject, &(TcRecord){0}, TC_PHASE_SUBJECT);
  *run = tc_shell_run(subject->command, flags, tc_span(input.bytes));
  tc_text_free(&input);
  return split_output(run, outputs, count);
}

// Those that fail even without the verifier were refused. The others have invalid output, and are left to run alone.
static void sort_out_failures(const TcSubject *subject, TcPart *const *parts, int count) {
  TcSpan *outputs = tc_allocate(sizeof *outputs * (size_t)count);
  TcShellRun run = {0};
  bool ok = run_parts(subject, SPLIT " " TC_NO_VERIFIER, parts, count, &run, outputs);
  // Complaints are not tied to parts. Where there is one for each, as is usual, they come in order.
  const char *errors = tc_text_string(&run.errors);
  for (int i = 0; ok && i < count; i++) {
    if (!is_blank(outputs[i])) continue;
    TcSpan complaint = tc_find_complaint(errors);
    tc_text_add_bytes(&parts[i]->refusal, complaint.start, complaint.length);
    if (strstr(complaint.start + complaint.length, "error: ")) errors = complaint.start + complaint.length;
  }
  tc_shell_run_free(&run);
  free(outputs);
}

// A crash takes the whole output with it, so the halves are then tried apart.
// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the count.
static void transform(const TcSubject *subject, TcPart **parts, int count) {
  if (count < 2) return;
  TcSpan *outputs = tc_allocate(sizeof *outputs * (size_t)count);
  TcShellRun run = {0};
  if (run_parts(subject, SPLIT, parts, count, &run, outputs)) {
    int failed = 0;
    for (int i = 0; i < count; i++) {
      if (is_blank(outputs[i])) {
        parts[failed++] = parts[i];
      } else {
        tc_text_add_bytes(&parts[i]->output, outputs[i].start, outputs[i].length);
      }
    }
    if (failed > 0) sort_out_failures(subject, parts, failed);
  } else {
    transform(subject, parts, count / 2);
    transform(subject, parts + count / 2, count - count / 2);
  }
  tc_shell_run_free(&run);
  free(outputs);
}

void tc_transform_together(const TcSubject *subject, TcPart *parts, int count) {
  TC_LIST(TcPart *) pending = {0};
  for (int i = 0; i < count; i++) {
    if (parts[i].source.length > 0) TC_PUSH(NULL, &pending, &parts[i]);
  }
  transform(subject, pending.items, pending.count);
  free((void *)pending.items);
}

typedef struct Probe {
  const TcSubject *subject;
  TcTool tool;
  TcError error;
} Probe;

// A filter that merely ignores the flag lets the middle part through, or fails on all three.
static bool splits(const TcSubject *subject) {
  TcPart good = {.source = tc_span("module {}")};
  TcPart bad = {.source = tc_span("no program")};
  TcSpan outputs[3];
  TcShellRun run = {0};
  bool ok = run_parts(subject, SPLIT, (TcPart *[]){&good, &bad, &good}, TC_COUNT(outputs), &run, outputs) &&
            !is_blank(outputs[0]) && is_blank(outputs[1]) && !is_blank(outputs[2]);
  tc_shell_run_free(&run);
  return ok;
}

static int read_version(const TcSubject *subject) {
  static const char mark[] = "LLVM version ";
  enum { OLDEST = 16, NEWEST = 999 };
  TcShellRun run = tc_shell_run(subject->command, "--version", tc_span(""));
  const char *found = strstr(tc_text_string(&run.output), mark);
  long version = found ? strtol(found + strlen(mark), NULL, 10) : 0;
  tc_shell_run_free(&run);
  return version <= 0 || version > NEWEST ? 0 : version < OLDEST ? OLDEST : (int)version;
}

static void ask(void *state) {
  Probe *probe = state;
  tc_enter_phase(probe->subject, &(TcRecord){0}, TC_PHASE_SUBJECT);
  TcShellRun run = tc_shell_run(probe->subject->command, "", tc_span("module {}\n"));
  if (run.status == NOT_EXECUTABLE || run.status == NOT_FOUND) {
    tc_error(&probe->error, "cannot run the command: %.*s",
             TC_SPAN_ARGS(tc_find_complaint(tc_text_string(&run.errors))));
  } else {
    probe->tool.refuses_empty_module = run.status != 0;
    probe->tool.splits = splits(probe->subject);
    if (probe->tool.splits) probe->tool.mlir_version = read_version(probe->subject);
  }
  tc_shell_run_free(&run);
}

bool tc_probe_tool(const TcSubject *subject, TcTool *tool, TcError *error) {
  Probe *probe = tc_map_shared(sizeof *probe);
  probe->subject = subject;
  TcSandbox worker = {0};
  if (tc_sandbox_start(&worker, ask, probe, &probe->error)) tc_sandbox_finish(&worker, NULL);
  *tool = probe->tool;
  bool ok = probe->error.kind == TC_ERROR_NONE;
  if (!ok) *error = probe->error;
  tc_unmap_shared(probe, sizeof *probe);
  return ok;
}
