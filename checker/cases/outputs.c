#include "checker/cases/outputs.h"

#include "base/file.h"
#include "base/staging.h"
#include "checker/cases/npy.h"
#include "checker/cases/values.h"

const char *tc_output_path(TcArena *arena, const char *folder, const TcOutput *output, int ranks) {
  TcText path = {0};
  tc_text_format(&path, "%s/", folder);
  tc_output_name_print(&path, output, ranks);
  tc_text_add(&path, ".npy");
  return tc_text_finish(&path, arena);
}

typedef struct Outputs {
  TcOutputList list;
  int ranks;
} Outputs;

static bool write_arrays(const void *state, const char *folder, TcError *error) {
  const Outputs *outputs = state;
  TcArena arena = {0};
  bool ok = true;
  for (int i = 0; ok && i < outputs->list.count; i++) {
    const TcOutput *output = &outputs->list.items[i];
    if (outputs->ranks > 0) ok = tc_make_folder(tc_arena_format(&arena, "%s/rank%d", folder, output->rank), error);
    ok = ok && tc_npy_write(tc_output_path(&arena, folder, output, outputs->ranks), &output->array, error);
  }
  tc_arena_free(&arena);
  return ok;
}

// A `*` would also match a user's copy, such as result0_v2.npy.
static void add_result_patterns(TcArena *arena, TcStringList *patterns, int rank) {
  enum { MOST_DIGITS = 5 };
  const char *stem = rank < 0 ? "result" : tc_arena_format(arena, "rank%d/result", rank);
  for (int digits = 1; digits <= MOST_DIGITS; digits++) {
    stem = tc_arena_format(arena, "%s[0-9]", stem);
    TC_PUSH(arena, patterns, tc_arena_format(arena, "%s.npy", stem));
  }
}

// An argN.npy beside the results may be the user's input. Under MPI each rank writes alone, so it spares the others.
static TcStringList stale_outputs(TcArena *arena, const char *folder, TcOutputList outputs, int ranks) {
  TcStringList patterns = {0};
  add_result_patterns(arena, &patterns, -1);
  for (int i = 0; ranks > 0 && i < outputs.count; i++) {
    if (i == 0 || outputs.items[i].rank != outputs.items[i - 1].rank)
      add_result_patterns(arena, &patterns, outputs.items[i].rank);
  }
  for (int rank = ranks; tc_is_folder(tc_arena_format(arena, "%s/rank%d", folder, rank)); rank++)
    add_result_patterns(arena, &patterns, rank);
  TC_PUSH(arena, &patterns, NULL);
  return patterns;
}

bool tc_write_outputs(const char *folder, const TcRunResult *result, int ranks, TcError *error) {
  TcArena arena = {0};
  TcStringList stale = stale_outputs(&arena, folder, result->outputs, ranks);
  bool ok = tc_write_folder(folder, stale.items, write_arrays, &(Outputs){result->outputs, ranks}, error);
  tc_arena_free(&arena);
  return ok;
}

static void print_output(TcText *out, const TcOutput *output, int ranks) {
  enum { MOST_ELEMENTS_SHOWN = 256, START_SHOWN = 8 };
  int64_t count = tc_array_count(&output->array);
  bool is_whole = count <= MOST_ELEMENTS_SHOWN;
  tc_output_name_print(out, output, ranks);
  tc_text_add(out, " = [");
  for (int64_t i = 0; i < (is_whole ? count : START_SHOWN); i++) {
    if (i > 0) tc_text_add(out, output->array.element.is_complex && i % 2 == 1 ? " + " : ", ");
    tc_element_print(out, output, i);
  }
  tc_text_add(out, is_whole ? "]" : ", ...] : ");
  if (!is_whole) tc_array_type_print(out, &output->array);
  tc_text_add_char(out, '\n');
}

void tc_print_outputs(TcText *out, const TcRunResult *result, int ranks) {
  for (int i = 0; i < result->outputs.count; i++) print_output(out, &result->outputs.items[i], ranks);
}
