#include "checker/reduce/write_up.h"

#include <inttypes.h>

#include "base/quote.h"
#include "base/staging.h"
#include "checker/cases/case.h"
#include "checker/cases/outputs.h"

// Indented, not fenced, so that no text can end the block. Frees the text.
static void add_block(TcText *out, const char *heading, TcText *text) {
  if (text->length > 0) tc_text_format(out, "\n%s\n\n", heading);
  for (const char *line = tc_text_string(text); line[strspn(line, "\n")];) {
    int length = (int)strcspn(line, "\n");
    tc_text_format(out, "%s%.*s\n", length ? "    " : "", length, line);
    line += length + (line[length] == '\n');
  }
  tc_text_free(text);
}

static void add_string_block(TcText *out, const char *heading, const char *string) {
  TcText text = {0};
  tc_text_add(&text, string);
  add_block(out, heading, &text);
}

static void add_title(TcText *out, const TcOutcome *outcome) {
  static const char *const faults[TC_OUTCOME_KIND_COUNT] = {
      [TC_OUTCOME_WRONG] = "changes what a program computes",
      [TC_OUTCOME_INVALID] = "makes invalid IR",
      [TC_OUTCOME_CRASH] = "crashes",
      [TC_OUTCOME_HANG] = "hangs",
  };
  const char *fault = outcome->verdict == TC_VERDICT_UNDEFINED ? "makes a program undefined" : faults[outcome->kind];
  if (outcome->pass[0] && !strchr(outcome->pass, '`'))
    tc_text_format(out, "# `%s` %s\n", outcome->pass, fault);
  else
    tc_text_format(out, "# The compiler %s\n", fault);
}

// `diff --with` needs MLIR's dumps, which a command that names no pass may not print.
static void add_command(TcText *out, const TcReproducer *best, const TcWriteUp *options) {
  const TcSubject *subject = &best->subject;
  TcText command = {0};
  if (subject->command) {
    bool is_compound = strpbrk(subject->command, "|;&\n") != NULL;
    tc_text_format(&command, is_compound ? "(%s) < program.mlir" : "%s < program.mlir", subject->command);
  }
  if (!subject->command || best->outcome.pass[0]) {
    tc_text_add(&command, subject->command ? "\ntilecheck diff . --with " : "tilecheck diff . --passes ");
    tc_add_shell_word(&command, subject->command ? subject->command : subject->own.passes);
    if (options->target) tc_text_format(&command, " --on %s", options->target);
    tc_text_add(&command, options->flags);
  } else if (best->outcome.kind == TC_OUTCOME_WRONG) {
    tc_text_format(&command, " | tilecheck diff . -%s", options->flags);
  }
  add_block(out, "To see it, in the folder of this report:", &command);
}

static void add_inputs(TcText *out, const TcInputSet *inputs) {
  TcRunResult shown = {0};
  TcArena arena = {0};
  int per_rank = tc_arguments_per_rank(inputs);
  for (int i = 0; i < inputs->arguments.count; i++) {
    TcOutput argument = {.index = i % per_rank, .array = inputs->arguments.items[i], .rank = i / per_rank};
    TC_PUSH(&arena, &shown.outputs, argument);
  }
  TcText text = {0};
  const int64_t *grid = inputs->grid;
  if (grid[0] > 1 || grid[1] > 1 || grid[2] > 1)
    tc_text_format(&text, "grid = [%" PRId64 ", %" PRId64 ", %" PRId64 "]\n", grid[0], grid[1], grid[2]);
  tc_print_outputs(&text, &shown, inputs->ranks);
  add_block(out, "Its inputs, flattened:", &text);
  tc_arena_free(&arena);
}

// What ran on hardware has no text of its own, and the output of the passes before it is right.
static bool blames_hardware(const TcReproducer *best, const char *target) {
  return target && strcmp(best->outcome.pass, target) == 0;
}

static void print_report(TcText *out, const TcReproducer *best, const TcWriteUp *options) {
  add_title(out, &best->outcome);
  add_string_block(out, "The program, `program.mlir`:", tc_text_string(&best->specimen.text));
  if (best->outcome.kind == TC_OUTCOME_WRONG) add_inputs(out, &best->specimen.inputs);
  add_string_block(out, "What goes wrong:", best->outcome.message);
  if (!blames_hardware(best, options->target))
    add_string_block(out, "The program afterwards:", tc_text_string(&best->output));
  add_command(out, best, options);
  tc_text_add(out, "\ntilecheck's interpreter finds no undefined behaviour in `program.mlir` on the saved inputs.\n");
}

static bool write_case(const TcReduction *reduction, const char *folder, const char *target, TcError *error) {
  const TcReproducer *best = &reduction->best;
  const char *command = best->subject.command;
  TcFoundWith found_with = {.passes = command ? NULL : best->subject.own.passes, .command = command, .target = target};
  bool output_is_wrong =
      best->outcome.kind == TC_OUTCOME_WRONG && best->output.length > 0 && !blames_hardware(best, target);
  TcDraft draft;
  tc_draft_open(&draft, &best->specimen, reduction->entry, NULL);
  bool ok =
      tc_case_write_inputs(folder, draft.entry, &draft.inputs, error) &&
      tc_case_write_found_with(folder, found_with, error) &&
      tc_case_write_text(folder, "program.mlir", tc_span(tc_text_string(&best->specimen.text)), error) &&
      (!output_is_wrong || tc_case_write_text(folder, "after.mlir", tc_span(tc_text_string(&best->output)), error));
  tc_draft_free(&draft);
  return ok;
}

typedef struct Contents {
  const TcReduction *reduction;
  const char *target;
  const TcText *report;
} Contents;

static bool write_contents(const void *state, const char *folder, TcError *error) {
  const Contents *contents = state;
  return write_case(contents->reduction, folder, contents->target, error) &&
         tc_case_write_text(folder, "report.md", tc_span(tc_text_string(contents->report)), error);
}

bool tc_write_reduction(const TcReduction *reduction, const TcWriteUp *options, TcText *report, TcError *error) {
  static const char *const stale[] = {NULL};
  print_report(report, &reduction->best, options);
  return tc_write_folder(options->folder, stale, write_contents, &(Contents){reduction, options->target, report},
                         error);
}
