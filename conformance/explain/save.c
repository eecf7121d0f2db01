#include "conformance/explain/save.h"

#include <inttypes.h>

#include "conformance/harness/quote.h"
#include "conformance/harness/temporary.h"
#include "ir/support/file.h"

static const char *replay_command(TcArena *arena, const TcFailure *failure, const char *folder) {
  TcText command = {0};
  tc_text_add(&command, "tilecheck diff ");
  tc_add_shell_path(&command, folder);
  TcTolerance tolerance = failure->tolerance;
  if (tolerance.mode == TC_TOLERATE_NOTHING) tc_text_add(&command, " --exact");
  if (tolerance.mode == TC_TOLERATE_DISTANCE)
    tc_text_format(&command, " --rtol %.15g --atol %.15g", tolerance.relative, tolerance.absolute);
  if (failure->run.zero_masked_loads) tc_text_add(&command, " --zero-masked-loads");
  if (failure->run.schedule) tc_text_format(&command, " --schedule %" PRIu64, failure->run.schedule);
  if (failure->schedules) tc_text_format(&command, " --schedules %d", failure->schedules);
  if (!failure->later) tc_text_add(&command, " --on cpu");
  return tc_text_finish(&command, arena);
}

static bool write_program(TcArena *arena, const char *folder, const char *name, const TcVersion *version,
                          TcError *error) {
  TcSpan text = tc_span(version->context->text);
  return tc_write_file(tc_arena_format(arena, "%s/%s", folder, name), &text, 1, error);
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

bool tc_save_failure(const TcFailure *failure, const char *folder, TcFoundWith found_with, TcReport *report,
                     TcError *error) {
  TcArena *arena = &report->arena;
  if (!folder) folder = tc_make_temporary_folder(arena, "failure", error);
  bool ok = folder && write_inputs(failure, folder, error) && tc_case_write_found_with(folder, found_with, error) &&
            write_program(arena, folder, "program.mlir", failure->earlier, error) &&
            (!failure->later || write_program(arena, folder, "after.mlir", failure->later, error));
  if (ok) report->replay = replay_command(arena, failure, folder);
  return ok;
}
