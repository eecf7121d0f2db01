#include "checker/report/explain/save.h"

#include <inttypes.h>
#include <xxhash.h>

#include "base/file.h"
#include "base/list_files.h"
#include "base/quote.h"
#include "base/staging.h"
#include "base/temporary.h"
#include "checker/cases/lowered_entry.h"

void tc_add_judging_flags(TcText *out, TcTolerance tolerance, const TcRunOptions *run, int schedules) {
  if (tolerance.mode == TC_TOLERATE_NOTHING) tc_text_add(out, " --exact");
  if (tolerance.mode == TC_TOLERATE_DISTANCE)
    tc_text_format(out, " --rtol %.15g --atol %.15g", tolerance.relative, tolerance.absolute);
  if (run->zero_masked_loads) tc_text_add(out, " --zero-masked-loads");
  if (run->step_limit) tc_text_format(out, " --step-limit %" PRId64, run->step_limit);
  if (run->schedule) tc_text_format(out, " --schedule %" PRIu64, run->schedule);
  if (schedules) tc_text_format(out, " --schedules %d", schedules);
}

static const char *replay_command(TcArena *arena, const TcFailure *failure, const char *folder, const char *target) {
  TcText command = {0};
  tc_text_add(&command, "tilecheck diff ");
  tc_add_shell_path(&command, folder);
  tc_add_judging_flags(&command, failure->tolerance, &failure->run, failure->schedules);
  if (!failure->later && target) tc_text_format(&command, " --on %s", target);
  return tc_text_finish(&command, arena);
}

static bool holds_finding(TcArena *arena, const char *folder) {
  TcCase saved;
  return tc_case_read(arena, folder, &saved, &(TcError){0}) &&
         (saved.found_with.target || tc_path_exists(tc_arena_format(arena, "%s/after.mlir", folder)));
}

bool tc_check_save_folder(const char *folder, TcError *error) {
  TcArena arena = {0};
  TcStringList files = {0};
  bool ok = !tc_path_exists(folder) || holds_finding(&arena, folder) || tc_list_files(&arena, folder, &files, error);
  tc_arena_free(&arena);
  return ok && (files.count == 0 ||
                tc_error_in_file(error, folder, "--save needs a new or empty folder, or that of an earlier finding"));
}

static bool write_program(const char *folder, const char *name, const TcVersion *version, TcError *error) {
  TcText text = {0};
  tc_print_with_entry_type(&text, version->entry);
  bool ok = tc_case_write_text(folder, name, (TcSpan){text.bytes, text.length}, error);
  tc_text_free(&text);
  return ok;
}

// The earlier version is the case's program, so the case has that version's arguments, not the source's.
static bool write_inputs(const TcFailure *failure, const char *folder, TcError *error) {
  const TcVersion *earlier = failure->earlier;
  const TcTrial *trial = &earlier->trials.items[failure->set];
  TcInputSet set = *failure->inputs;
  bool ok = tc_signature_arguments(earlier->signature, &trial->launch, &trial->result, &set.arguments)
                ? tc_case_write_inputs(folder, earlier->entry, &set, error)
                : tc_error(error, "cannot make an out-parameter");
  tc_signature_free_arguments(earlier->signature, &set.arguments);
  return ok;
}

typedef struct Finding {
  const TcFailure *failure;
  TcFoundWith found_with;
} Finding;

static bool write_finding(const void *state, const char *folder, TcError *error) {
  const Finding *finding = state;
  const TcFailure *failure = finding->failure;
  return write_inputs(failure, folder, error) && tc_case_write_found_with(folder, finding->found_with, error) &&
         write_program(folder, "program.mlir", failure->earlier, error) &&
         (!failure->later || write_program(folder, "after.mlir", failure->later, error));
}

static uint64_t add_text(uint64_t hash, const char *text) {
  return XXH3_64bits_withSeed(text, text ? strlen(text) : 0, hash);
}

// A finding that comes up again gets the folder that it had.
static uint64_t hash_of_finding(const TcFailure *failure, TcFoundWith found_with) {
  const TcInputSet *inputs = failure->inputs;
  uint64_t hash = XXH3_64bits(inputs->grid, sizeof inputs->grid);
  hash = XXH3_64bits_withSeed(&inputs->choices, sizeof inputs->choices, hash);
  for (int i = 0; i < inputs->arguments.count; i++) {
    const TcArray *array = &inputs->arguments.items[i];
    hash = XXH3_64bits_withSeed(array->bytes, tc_array_size(array), hash);
  }
  const char *texts[] = {failure->earlier->context->text,
                         failure->later ? failure->later->context->text : NULL,
                         tc_op_string(failure->earlier->entry, "sym_name"),
                         found_with.passes,
                         found_with.command,
                         found_with.target};
  for (int i = 0; i < TC_COUNT(texts); i++) hash = add_text(hash, texts[i]);
  return hash;
}

bool tc_save_failure(const TcFailure *failure, const char *folder, TcFoundWith found_with, TcReport *report,
                     TcError *error) {
  TcArena *arena = &report->arena;
  if (!folder) folder = tc_make_kept_folder(arena, "failure", hash_of_finding(failure, found_with), error);
  if (!folder) return false;
  static const char *const stale[] = {"after.mlir", "arg[0-9].npy", "arg[0-9][0-9].npy", "arg[0-9]*.rank[0-9].npy",
                                      NULL};
  bool ok = tc_write_folder(folder, stale, write_finding, &(Finding){failure, found_with}, error);
  if (ok) report->replay = replay_command(arena, failure, folder, found_with.target);
  return ok;
}
