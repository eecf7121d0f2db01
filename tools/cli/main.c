#include "tools/cli/main.h"

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/suggest.h"
#include "checker/hardware/targets_present.h"
#include "checker/report/error_json.h"
#include "tools/api/tilecheck.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

static void print_overview(FILE *stream) {
  fputs("tilecheck runs tensor- and tile-level MLIR, and names the pass that changed what it computes.\n\nCommands:\n",
        stream);
  for (const TcCommand *const *command = tc_commands; *command; command++) {
    fprintf(stream, "  %-11s %s\n", (*command)->name, (*command)->summary);
  }
  fputs("\nExamples:\n"
        "  tilecheck diff --log passes.log\n"
        "  tilecheck run kernel.mlir --grid 4 --arg x.npy --arg y.npy --arg 1000 --out results\n"
        "\n`tilecheck COMMAND --help` lists a command's flags, and `tilecheck --version` prints the version.\n"
        "Exit codes: 0 clean, 1 a finding, 2 bad usage or input, 3 unchecked.\n",
        stream);
}

static bool has_word(int count, char *const *words, const char *word) {
  for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
    if (strcmp(words[i], word) == 0) return true;
  }
  return false;
}

static const TcCommand *find_command(const char *name, TcError *error) {
  TcSuggestion suggestion = {.wrong = tc_span(name)};
  tc_consider(&suggestion, "--help");
  tc_consider(&suggestion, "--version");
  for (const TcCommand *const *command = tc_commands; *command; command++) {
    if (strcmp((*command)->name, name) == 0) return *command;
    tc_consider(&suggestion, (*command)->name);
  }
  if (suggestion.best) {
    tc_error(error, "there is no command '%s'; did you mean '%s'?", name, suggestion.best);
  } else {
    tc_error(error, "there is no command '%s'; see `tilecheck --help`", name);
  }
  return NULL;
}

// `bazel run` starts a program among its runfiles, but the paths that it is given are the caller's.
static bool return_to_callers_folder(TcError *error) {
  const char *callers = getenv("BUILD_WORKING_DIRECTORY");
  char current[PATH_MAX];
  if (!callers || getenv("TEST_TARGET") || !getcwd(current, sizeof current) || !strstr(current, ".runfiles/")) {
    return true;
  }
  return chdir(callers) == 0 || tc_error_in_file(error, callers, "cannot enter this folder: %s", strerror(errno));
}

static void print_version(bool as_json) {
  if (as_json) {
    json_t *report = json_pack("{s:s}", "version", TC_VERSION);
    tc_describe_targets(report);
    tc_flush_json(report);
  } else {
    puts("tilecheck " TC_VERSION);
  }
}

static bool dispatch(TcCall *call, int count, char *const *words, TcError *error) {
  if (strcmp(words[0], "--version") == 0) {
    print_version(has_word(count, words, "--json"));
    return true;
  }
  bool starts_with_help = strcmp(words[0], "help") == 0 || has_word(1, words, "--help") || has_word(1, words, "-h");
  if (starts_with_help && count == 1) {
    print_overview(stdout);
    return true;
  }
  const TcCommand *command = find_command(words[starts_with_help], error);
  if (!command) return false;
  if (starts_with_help || has_word(count, words, "--help") || has_word(count, words, "-h")) {
    TcText help = {0};
    tc_command_print_help(&help, command);
    tc_flush_text(&help, stdout);
    return true;
  }
  return return_to_callers_folder(error) && tc_run_command(command, call, count - 1, words + 1, error);
}

static void report_error(const TcError *error, bool as_json) {
  TcText text = {0};
  tc_error_print(&text, error);
  tc_flush_text(&text, stderr);
  if (as_json) tc_flush_json(tc_error_json(error));
}

static void exit_unchecked(void) {
  fflush(stdout);
  _exit(tc_verdict_exit_code(TC_VERDICT_UNCHECKED));
}

static void exit_unchecked_with_json(void) {
  static const char report[] =
      "{\"verdict\": \"unchecked\", \"kind\": \"memory-limit\", \"message\": \"tilecheck ran out of memory\"}\n";
  fputs(report, stdout);
  exit_unchecked();
}

// A check runs a program many times, and each run would fault in fresh pages for the tensors of the last. These are the
// thresholds that glibc reaches by itself once it has seen a large block freed.
static void keep_freed_pages(void) {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

int tc_main(int argc, char **argv, const TcPass *const *extra_passes) {
  if (argc < 2) {
    print_overview(stderr);
    return tc_verdict_exit_code(TC_VERDICT_ERROR);
  }
  keep_freed_pages();
  tc_catch_interrupts();
  tc_on_out_of_memory(has_word(argc, argv, "--json") ? exit_unchecked_with_json : exit_unchecked);
  json_set_alloc_funcs(tc_allocate, free); // Or else Jansson would leave out what it had no memory for.
  TcCall call = {.extra_passes = extra_passes};
  TcError error = {0};
  if (!dispatch(&call, argc - 1, argv + 1, &error)) {
    report_error(&error, has_word(argc, argv, "--json"));
    call.verdict = tc_verdict_of_error(&error);
  }
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fputs("error: cannot write to standard output\n", stderr);
    call.verdict = TC_VERDICT_ERROR;
  }
  tc_arena_free(&call.arena);
  return tc_verdict_exit_code(call.verdict);
}
