#include "checker/compare/recorded.h"

#include "checker/cases/npy.h"
#include "checker/cases/outputs.h"
#include "checker/compare/atomic_order.h"

typedef struct Recording {
  TcDiffer *differ;
  const char *folder;
  bool has_failed;
  TcError failure;
} Recording;

static bool read_outputs(void *state, const TcLaunch *launch, TcRunResult *result, TcError *error) {
  Recording *recording = state;
  const TcVersion *source = tc_differ_last_checked(recording->differ);
  const TcRunResult *expected = &source->trials.items[0].result;
  TcArena arena = {0};
  bool ok = source->trials.count == 1 || tc_error(error, "recorded outputs need the inputs that gave them; use --arg");
  for (int i = 0; ok && i < expected->outputs.count; i++) {
    const TcOutput *like = &expected->outputs.items[i];
    TcOutput output = {.is_result = like->is_result, .index = like->index, .rank = like->rank};
    const char *path = tc_output_path(&arena, recording->folder, like, launch->ranks);
    ok = tc_npy_read(path, like->array.element, &output.array, error);
    if (ok) TC_PUSH(NULL, &result->outputs, output);
  }
  tc_arena_free(&arena);
  if (tc_depends_on_atomic_order(source->module)) result->unstable_branch = launch->entry;
  recording->has_failed = !ok;
  recording->failure = *error;
  return ok;
}

bool tc_diff_recorded_outputs(TcDiffer *differ, TcSource source, const char *folder, TcError *error) {
  Recording recording = {.differ = differ, .folder = folder};
  if (!tc_differ_start(differ, source, error)) return false;
  tc_differ_check_hardware(differ, "device", read_outputs, &recording);
  if (recording.has_failed) *error = recording.failure;
  return !recording.has_failed;
}
