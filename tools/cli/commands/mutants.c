#include "base/file.h"
#include "checker/cases/find_cases.h"
#include "checker/mutants/score.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

enum { DEFAULT_COUNT = 1500, MOST_MUTANTS = 1000000 };

static const TcFlag flags[] = {
    {.name = "--passes", .value = "LIST", .help = "the passes whose outputs get faults; default: all"},
    {.name = "--cases",
     .value = "DIR",
     .help = "a case or a folder of cases; default: conformance/suites and conformance/distributed",
     .repeats = true},
    {.name = "--count", .value = "N", .help = "how many mutants to draw; default: 1500"},
    {.name = "--seed", .value = "N", .help = "picks the mutants, and the inputs that probe them; default: 0"},
    {.name = "--out", .value = "DIR", .help = "save each survivor as a case folder, with inputs that show it"},
    {.name = "--json", .help = "print one JSON object"},
    {0},
};

static void show_progress(int done, int count) {
  tc_show_progress("mutant %d of %d", done, count);
}

static bool read_study(TcCall *call, TcStudy *study, TcError *error) {
  const char *passes = tc_flag_text(call, "--passes");
  int64_t count = DEFAULT_COUNT;
  int64_t seed = 0;
  if (!tc_flag_int(call, "--count", 1, MOST_MUTANTS, &count, error) ||
      !tc_flag_int(call, "--seed", 0, INT64_MAX, &seed, error)) {
    return false;
  }
  *study = (TcStudy){
      .passes = {.passes = passes ? passes : "default", .extra_passes = call->extra_passes},
      .count = (int)count,
      .seed = (uint64_t)seed,
      .survivors_folder = tc_flag_text(call, "--out"),
      .on_progress = show_progress,
  };
  TcStringList roots = tc_flag_texts(call, "--cases");
  if (roots.count == 0) {
    TC_PUSH(&call->arena, &roots, "conformance/suites");
    TC_PUSH(&call->arena, &roots, "conformance/distributed");
  }
  return tc_find_case_folders(&call->arena, roots, &study->folders, error) &&
         (!study->survivors_folder || tc_make_folder(study->survivors_folder, error));
}

static bool report(const TcCall *call, const TcStudy *study, TcError *error) {
  if (tc_count_mutants(study, TC_FATE_CAUGHT, -1, -1) + tc_count_mutants(study, TC_FATE_SURVIVED, -1, -1) == 0) {
    return tc_error_unsupported(error,
                                "there is no score: none of %d mutants changes behaviour; %d cases were left out",
                                study->mutants.count, study->left_out.count);
  }
  if (tc_has_flag(call, "--json")) {
    tc_flush_json(tc_score_json(study));
  } else {
    TcText text = {0};
    tc_print_score(&text, study);
    tc_flush_text(&text, stdout);
  }
  return true;
}

static bool mutants_command(TcCall *call, TcError *error) {
  TcStudy study = {0};
  bool ok = read_study(call, &study, error) && tc_study_mutants(&study, error);
  tc_clear_progress();
  ok = ok && report(call, &study, error);
  tc_arena_free(&study.arena);
  return ok;
}

const TcCommand tc_command_mutants = {
    .name = "mutants",
    .summary = "Plant faults in each pass's output, and count how many the suite catches.",
    .usage = "[--passes LIST] [--cases DIR]... [--count N] [--seed N] [--out DIR]",
    .examples = "--seed 7 --out survivors\n--passes cse,licm --cases conformance/suites/tensor --count 100",
    .flags = {flags, tc_plugin_flags},
    .run = mutants_command,
};
