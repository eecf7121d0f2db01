#include "checker/compare/golden.h"
#include "base/file.h"
#include "checker/cases/case.h"
#include "checker/cases/find_cases.h"
#include "checker/cases/runner.h"
#include "checker/cases/values.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

static const TcFlag flags[] = {
    {.name = "--update", .help = "write the goldens that are missing or have moved"},
    {.name = "--cases", .value = "DIR", .help = "default: conformance/suites"},
    {.name = "--goldens", .value = "DIR", .help = "default: golden"},
    {.name = "--ranks", .value = "N", .help = "run each case on N ranks, whatever it says"},
    {0},
};

typedef struct Goldens {
  TcArena *arena;
  const char *cases;
  const char *goldens;
  int64_t ranks;
  bool updates;
  int same;
  int moved;
  int failed;
} Goldens;

// A golden may record only the outcome that the case expects.
static bool require_expected_outcome(const TcCase *description, const TcRunResult *result, TcError *error) {
  const char *expected = description->undefined;
  if (result->status == TC_RUN_OK) return !expected || tc_error(error, "the run should be undefined (%s)", expected);
  if (result->status == TC_RUN_UNDEFINED && expected &&
      strcmp(expected, tc_finding_kind_name(result->finding.kind)) == 0)
    return true;
  TcText finding = {0};
  tc_describe_finding(&finding, &result->finding);
  tc_error(error, "%s (%s): %s", tc_verdict_name(tc_verdict_of_run(result->status)),
           tc_finding_kind_name(result->finding.kind), tc_text_string(&finding));
  tc_text_free(&finding);
  return false;
}

static bool write_golden(const Goldens *goldens, const char *path, const TcText *contents, TcError *error) {
  const char *folder = tc_arena_string(goldens->arena, path, (size_t)(strrchr(path, '/') - path));
  return tc_make_folder(folder, error) && tc_golden_write(path, (TcSpan){contents->bytes, contents->length}, error);
}

static bool hold_against_golden(Goldens *goldens, const char *name, const TcLaunch *launch, const TcRunResult *result,
                                TcError *error) {
  const char *path = tc_arena_format(goldens->arena, "%s/%s.golden", goldens->goldens, name);
  TcText old = {0};
  TcText now = {0};
  TcText changes = {0};
  tc_golden_print(&now, launch, result);
  if (!tc_golden_read(path, &old, error)) {
    tc_text_format(&changes, "%s: %s\n", name, tc_path_exists(path) ? error->message : "new");
  } else if (old.length != now.length || memcmp(old.bytes, now.bytes, now.length) != 0) {
    tc_text_format(&changes, "%s: moved\n", name);
    tc_golden_print_changes(&changes, (TcSpan){old.bytes, old.length}, launch, result);
  }
  bool has_moved = changes.length > 0;
  bool ok = !has_moved || !goldens->updates || write_golden(goldens, path, &now, error);
  if (ok) ++*(has_moved ? &goldens->moved : &goldens->same);
  tc_flush_text(&changes, stdout);
  tc_text_free(&old);
  tc_text_free(&now);
  return ok;
}

static bool check_case(Goldens *goldens, const char *name, TcError *error) {
  TcCase description;
  const char *folder = tc_arena_format(goldens->arena, "%s/%s", goldens->cases, name);
  if (!tc_case_read(goldens->arena, folder, &description, error)) return false;
  if (goldens->ranks > 0) description.inputs.ranks = (int)goldens->ranks;
  TcRunOptions options = {0};
  TcRunner runner;
  TcRunResult result = {0};
  bool ok = tc_runner_load(&runner, description.program, &description.inputs, &options, error);
  if (ok) {
    tc_interpret(&runner.launch, &options, &result);
    tc_forbid_poison_outputs(&runner.launch, &result);
    ok = require_expected_outcome(&description, &result, error) &&
         hold_against_golden(goldens, name, &runner.launch, &result, error);
  }
  tc_run_result_free(&result);
  tc_runner_free(&runner);
  return ok;
}

static void check_cases(Goldens *goldens, TcStringList names) {
  for (int i = 0; i < names.count; i++) {
    TcError error = {0};
    if (check_case(goldens, names.items[i], &error)) continue;
    goldens->failed++;
    TcText text = {0};
    tc_text_format(&text, "%s: ", names.items[i]);
    tc_error_print(&text, &error);
    tc_flush_text(&text, stdout);
  }
  printf("%d the same, %d %s, %d failed\n", goldens->same, goldens->moved, goldens->updates ? "written" : "moved",
         goldens->failed);
  if (goldens->moved > 0 && !goldens->updates) puts("If the change is right, run `tilecheck golden --update`.");
}

static bool golden(TcCall *call, TcError *error) {
  Goldens goldens = {
      .arena = &call->arena,
      .cases = tc_has_flag(call, "--cases") ? tc_flag_text(call, "--cases") : "conformance/suites",
      .goldens = tc_has_flag(call, "--goldens") ? tc_flag_text(call, "--goldens") : "golden",
      .updates = tc_has_flag(call, "--update"),
  };
  if (!tc_flag_int(call, "--ranks", 1, TC_MOST_RANKS, &goldens.ranks, error)) return false;
  if (call->operands.count == 0) TC_PUSH(&call->arena, &call->operands, "");
  TcStringList names = {0};
  for (int i = 0; i < call->operands.count; i++) {
    if (!tc_find_cases(&call->arena, goldens.cases, call->operands.items[i], &names, error)) return false;
  }
  if (names.count == 0) return tc_error_in_file(error, goldens.cases, "there is no folder with a case.json here");
  check_cases(&goldens, names);
  if (goldens.failed > 0 || (goldens.moved > 0 && !goldens.updates)) call->verdict = TC_VERDICT_DIFFERS;
  return true;
}

const TcCommand tc_command_golden = {
    .name = "golden",
    .summary = "Hold the interpreter against its recorded outputs, or record them.",
    .usage = "[SUITE|SUITE/CASE]... [--update]",
    .examples = "triton/softmax\n--update",
    .most_operands = INT32_MAX,
    .flags = {flags},
    .run = golden,
};
