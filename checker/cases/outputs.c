#include "checker/cases/outputs.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "checker/cases/npy.h"
#include "checker/cases/values.h"

const char *tc_output_path(TcArena *arena, const char *folder, const TcOutput *output, int ranks) {
  TcText path = {0};
  tc_text_format(&path, "%s/", folder);
  tc_output_name_print(&path, output, ranks);
  tc_text_add(&path, ".npy");
  return tc_text_finish(&path, arena);
}

static bool stage(const char *path, const char *staged, const TcOutput *output, TcError *error) {
  if (tc_is_folder(path)) return tc_error_in_file(error, path, "cannot write: this is a folder");
  if (tc_npy_write(staged, &output->array, error)) return true;
  return tc_error_in_file(error, path, "%s", error->message);
}

// The files take their names only once all are written, so a failure leaves no mix of old and new.
bool tc_write_outputs(const char *folder, const TcRunResult *result, int ranks, TcError *error) {
  TcArena arena = {0};
  int count = result->outputs.count;
  const char **paths = TC_NEW_ARRAY(&arena, const char *, count);
  const char **staged = TC_NEW_ARRAY(&arena, const char *, count);
  bool ok = tc_make_folder(folder, error);
  for (int i = 0; ok && i < count; i++) {
    paths[i] = tc_output_path(&arena, folder, &result->outputs.items[i], ranks);
    staged[i] = tc_arena_format(&arena, "%s.%ld.new", paths[i], (long)getpid());
    const char *own_folder = tc_arena_string(&arena, paths[i], (size_t)(strrchr(paths[i], '/') - paths[i]));
    ok = tc_make_folder(own_folder, error) && stage(paths[i], staged[i], &result->outputs.items[i], error);
  }
  for (int i = 0; i < count && staged[i]; i++) {
    if (ok && rename(staged[i], paths[i]) != 0) {
      ok = tc_error_in_file(error, paths[i], "cannot write: %s", strerror(errno));
    }
    if (!ok) unlink(staged[i]);
  }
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
    if (i > 0) tc_text_add(out, ", ");
    tc_element_print(out, output, i);
  }
  tc_text_add(out, is_whole ? "]" : ", ...] : ");
  if (!is_whole) tc_array_type_print(out, &output->array);
  tc_text_add_char(out, '\n');
}

void tc_print_outputs(TcText *out, const TcRunResult *result, int ranks) {
  for (int i = 0; i < result->outputs.count; i++) print_output(out, &result->outputs.items[i], ranks);
}
