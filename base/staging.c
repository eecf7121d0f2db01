#include "base/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/list_files.h"
#include "base/temporary.h"

static const char *as_pattern(TcArena *arena, const char *path) {
  TcText pattern = {0};
  for (const char *at = path; *at; at++) {
    if (strchr("*?[\\", *at)) tc_text_add_char(&pattern, '\\');
    tc_text_add_char(&pattern, *at);
  }
  return tc_text_finish(&pattern, arena);
}

static void remove_matches(const char *pattern) {
  glob_t matches;
  if (glob(pattern, GLOB_NOSORT, NULL, &matches) != 0) return;
  for (size_t i = 0; i < matches.gl_pathc; i++) unlink(matches.gl_pathv[i]);
  globfree(&matches);
}

static bool make_room(TcArena *arena, const char *path, TcError *error) {
  if (tc_is_folder(path)) return tc_error_in_file(error, path, "cannot write: this is a folder");
  return tc_make_folder(tc_arena_string(arena, path, (size_t)(strrchr(path, '/') - path)), error);
}

static bool move_in(TcArena *arena, const char *staging, const char *folder, const char *const *stale, TcError *error) {
  TcStringList staged = {0};
  if (!tc_list_files(arena, staging, &staged, error)) return false;
  const char **paths = TC_NEW_ARRAY(arena, const char *, staged.count);
  for (int i = 0; i < staged.count; i++) {
    paths[i] = tc_arena_format(arena, "%s%s", folder, staged.items[i] + strlen(staging));
    if (!make_room(arena, paths[i], error)) return false;
  }
  for (; *stale; stale++) remove_matches(tc_arena_format(arena, "%s/%s", as_pattern(arena, folder), *stale));
  for (int i = 0; i < staged.count; i++) {
    if (rename(staged.items[i], paths[i]) != 0)
      return tc_error_in_file(error, paths[i], "cannot write: %s", strerror(errno));
  }
  return true;
}

static bool move_in_alone(TcArena *arena, const char *staging, const char *folder, const char *const *stale,
                          TcError *error) {
  int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0) return tc_error_in_file(error, folder, "cannot open: %s", strerror(errno));
  flock(lock, LOCK_EX);
  bool ok = move_in(arena, staging, folder, stale, error);
  close(lock);
  return ok;
}

// A message names the file as the user would have found it.
static bool name_final_path(TcArena *arena, const char *staging, const char *folder, TcError *error) {
  if (!tc_starts_with(error->file, staging)) return false;
  const char *path = tc_arena_format(arena, "%s%s", folder, error->file + strlen(staging));
  return tc_error_in_file(error, path, "%s", error->message);
}

bool tc_write_folder(const char *folder, const char *const *stale, TcFolderWriter *write, const void *state,
                     TcError *error) {
  if (!tc_make_folder(folder, error)) return false;
  TcArena arena = {0};
  tc_defer_interrupts();
  // Inside, so that it is on the same file system even if the folder is a link or a mount point.
  const char *staging = mkdtemp(tc_arena_format(&arena, "%s/.partial-XXXXXX", folder));
  bool ok = staging || tc_error_in_file(error, folder, "cannot write: %s", strerror(errno));
  if (ok && !write(state, staging, error)) ok = name_final_path(&arena, staging, folder, error);
  ok = ok && move_in_alone(&arena, staging, folder, stale, error);
  if (staging) tc_remove_temporary_folder(staging);
  tc_allow_interrupts();
  tc_arena_free(&arena);
  return ok;
}
