#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/quote.h"
#include "checker/cases/case.h"
#include "checker/reduce/write_up.h"
#include "checker/report/explain/save.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"
#include "tools/cli/subject_flags.h"
#include "tools/flags/launch_flags.h"

static const TcFlag flags[] = {
    {.name = "--out", .value = "DIR", .help = "a new folder for the case and its report; default: reduced"},
    {.name = "--seconds", .value = "N", .help = "stop after this time, with the smallest case so far"},
    {0},
};

static void give_flag(TcCall *call, const char *name, const char *value) {
  for (const TcFlag *flag = tc_subject_flags; flag->name && value; flag++) {
    if (strcmp(flag->name, name) == 0) TC_PUSH(&call->arena, &call->flags, (TcGivenFlag){flag, value});
  }
}

// Cases travel in bug reports, so a command that one records runs only if the user types it.
static bool ask_for_command(const char *folder, const char *command, TcError *error) {
  TcText word = {0};
  tc_add_shell_word(&word, command);
  tc_error_in_file(error, folder, "this case was found with a command; to run it, add --with %s", word.bytes);
  tc_text_free(&word);
  return false;
}

// Any of these flags takes the place of all that the case records.
static bool recall_subject(TcCall *call, TcError *error) {
  const char *folder = call->operands.items[0];
  if (tc_has_flag(call, "--passes") || tc_has_flag(call, "--with") || tc_has_flag(call, "--on") ||
      !tc_is_folder(folder))
    return true;
  TcCase saved;
  if (!tc_case_read(&call->arena, folder, &saved, error)) return false;
  if (saved.found_with.command) return ask_for_command(folder, saved.found_with.command, error);
  give_flag(call, "--passes", saved.found_with.passes);
  give_flag(call, "--on", saved.found_with.target);
  return true;
}

static bool read_options(TcCall *call, const TcLaunchFlags *launch, TcReduceOptions *options, TcError *error) {
  *options = (TcReduceOptions){.differ = tc_differ_options(launch), .seconds = INFINITY};
  return tc_read_subject_flags(call, &options->subject, error) &&
         tc_read_tolerance(call, &options->differ.tolerance, error) &&
         tc_flag_size(call, "--seconds", &options->seconds, error);
}

// Made at once, so that a folder that cannot be written is known before the work.
static const char *make_empty_folder(TcCall *call, TcError *error) {
  const char *folder = tc_flag_text(call, "--out");
  if (!folder) {
    folder = "reduced";
    for (int n = 2; tc_path_exists(folder); n++) folder = tc_arena_format(&call->arena, "reduced-%d", n);
  }
  if (rmdir(folder) == 0 || errno == ENOENT) return tc_make_folder(folder, error) ? folder : NULL;
  tc_error_in_file(error, folder, "--out needs a new or empty folder: %s", strerror(errno));
  return NULL;
}

// The command runs in another folder, so a plug-in needs its whole path.
static const char *flags_to_repeat(TcCall *call, const TcDifferOptions *options) {
  TcText text = {0};
  TcStringList plugins = tc_flag_texts(call, "--plugin");
  for (int i = 0; i < plugins.count; i++) {
    char *path = realpath(plugins.items[i], NULL);
    tc_text_add(&text, " --plugin ");
    tc_add_shell_word(&text, path ? path : plugins.items[i]);
    free(path);
  }
  tc_add_judging_flags(&text, options->tolerance, &options->run, options->schedules);
  return tc_text_finish(&text, &call->arena);
}

static void show_progress(const TcReproducer *best) {
  tc_show_progress("reducing, down to %d ops", best->size.ops);
}

static void print_json(const TcReduction *reduction, const char *folder) {
  const TcReproducer *best = &reduction->best;
  const char *command = best->subject.command;
  const TcOutcome *outcome = &best->outcome;
  tc_flush_json(json_pack(
      "{s:s, s:o, s:s, s:o*, s:o, s:o, s:i, s:i, s:i, s:b}", "verdict", "ok", "folder", tc_json_text(folder), "kind",
      tc_outcome_kind_name(outcome->kind), "pass", outcome->pass[0] ? tc_json_text(outcome->pass) : NULL, "symptom",
      tc_json_text(outcome->symptom), command ? "with" : "passes",
      tc_json_text(command ? command : best->subject.own.passes), "ops_before", reduction->first_ops, "ops",
      best->size.ops, "attempts", reduction->attempts, "finished", !reduction->ran_out_of_time));
}

static bool conclude(TcCall *call, const TcReduction *reduction, const TcWriteUp *write_up, TcError *error) {
  TcText report = {0};
  bool ok = tc_write_reduction(reduction, write_up, &report, error);
  if (ok && tc_has_flag(call, "--json")) {
    print_json(reduction, write_up->folder);
  } else if (ok) {
    const char *early_end = tc_is_interrupted() ? ", until it was interrupted" : ", until time ran out";
    tc_text_format(&report, "\nreduced from %d to %d ops in %d attempts%s; the case and this report are in %s\n",
                   reduction->first_ops, reduction->best.size.ops, reduction->attempts,
                   reduction->ran_out_of_time ? early_end : "", write_up->folder);
    tc_flush_text(&report, stdout);
  }
  tc_text_free(&report);
  return ok;
}

static bool reduce_into_folder(TcCall *call, TcSource source, const TcReduceOptions *options, TcError *error) {
  TcWriteUp write_up = {make_empty_folder(call, error), tc_flag_text(call, "--on"),
                        flags_to_repeat(call, &options->differ)};
  if (!write_up.folder) return false;
  TcReduction reduction = {0};
  bool ok = tc_reduce_finding(source, options, &reduction, error);
  tc_clear_progress();
  ok = ok && conclude(call, &reduction, &write_up, error);
  if (!ok) rmdir(write_up.folder);
  tc_reduction_free(&reduction);
  return ok;
}

static bool reduce_command(TcCall *call, TcError *error) {
  TcLaunchFlags launch;
  TcReduceOptions options;
  if (!tc_read_launch_flags(call, &launch, error) || !recall_subject(call, error) ||
      !read_options(call, &launch, &options, error)) {
    return false;
  }
  options.on_progress = show_progress;
  TcText text = {0};
  TcSource source;
  bool ok = tc_read_source(launch.program, &text, &source, error);
  tc_defer_interrupts();
  ok = ok && reduce_into_folder(call, source, &options, error);
  fflush(stdout);
  tc_allow_interrupts();
  tc_text_free(&text);
  return ok;
}

const TcCommand tc_command_reduce = {
    .name = "reduce",
    .summary = "Shrink a program that a pass gets wrong, into a small case and a bug report.",
    .usage = "PROGRAM [--passes LIST] [--on cpu|cuda] [--out DIR]\nPROGRAM --with COMMAND [--out DIR]",
    .examples =
        "failure\nprogram.mlir --with 'mlir-opt --canonicalize --cse'\nkernel.mlir --passes default --out small",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {tc_subject_flags, flags, tc_tolerance_flags, tc_launch_flags, tc_plugin_flags},
    .run = reduce_command,
};
