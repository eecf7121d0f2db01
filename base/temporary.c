#include "base/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/list.h"

enum { KEY_DIGITS = 16, MOST_KEPT_FOLDERS = 100 };

static const char *temporary_root(void) {
  const char *root = getenv("TMPDIR");
  return root && *root ? root : "/tmp";
}

const char *tc_make_temporary_folder(TcArena *arena, const char *purpose, TcError *error) {
  char *pattern = tc_arena_format(arena, "%s/tilecheck-%s-XXXXXX", temporary_root(), purpose);
  if (mkdtemp(pattern)) return pattern;
  tc_error_in_file(error, pattern, "cannot make this folder: %s", strerror(errno));
  return NULL;
}

typedef struct KeptFolder {
  const char *path;
  time_t changed;
} KeptFolder;

static bool is_own_folder(const char *path, struct stat *status) {
  return lstat(path, status) == 0 && S_ISDIR(status->st_mode) && status->st_uid == geteuid();
}

static int newest_first(const void *a, const void *b) {
  time_t first = ((const KeptFolder *)a)->changed;
  time_t second = ((const KeptFolder *)b)->changed;
  return (first < second) - (first > second);
}

static void make_room_for_one(TcArena *arena, const char *prefix) {
  DIR *root = opendir(temporary_root());
  if (!root) return;
  TC_LIST(KeptFolder) folders = {0};
  for (const struct dirent *entry; (entry = readdir(root));) {
    if (!tc_starts_with(entry->d_name, prefix)) continue;
    const char *key = entry->d_name + strlen(prefix);
    const char *path = tc_arena_format(arena, "%s/%s", temporary_root(), entry->d_name);
    struct stat status;
    if (strspn(key, "0123456789abcdef") == KEY_DIGITS && !key[KEY_DIGITS] && is_own_folder(path, &status))
      TC_PUSH(arena, &folders, (KeptFolder){path, status.st_mtime});
  }
  closedir(root);
  if (folders.count < MOST_KEPT_FOLDERS) return;
  qsort(folders.items, (size_t)folders.count, sizeof *folders.items, newest_first);
  for (int i = MOST_KEPT_FOLDERS - 1; i < folders.count; i++) tc_remove_temporary_folder(folders.items[i].path);
}

const char *tc_make_kept_folder(TcArena *arena, const char *purpose, uint64_t key, TcError *error) {
  const char *prefix = tc_arena_format(arena, "tilecheck-%s-", purpose);
  const char *path = tc_arena_format(arena, "%s/%s%0*" PRIx64, temporary_root(), prefix, KEY_DIGITS, key);
  if (is_own_folder(path, &(struct stat){0})) return path;
  make_room_for_one(arena, prefix);
  // The name may be another user's.
  return mkdir(path, S_IRWXU) == 0 ? path : tc_make_temporary_folder(arena, purpose, error);
}

void tc_remove_temporary_folder(const char *folder) {
  FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
  if (!tree) return;
  for (const FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
    if (entry->fts_info != FTS_D) remove(entry->fts_path);
  }
  fts_close(tree);
}

FILE *tc_make_temporary_file(TcSpan text, TcError *error) {
  FILE *file = tmpfile();
  if (file && (text.length == 0 || pwrite(fileno(file), text.start, text.length, 0) == (ssize_t)text.length))
    return file;
  tc_error_unsupported(error, "cannot write a temporary file: %s", strerror(errno));
  if (file) fclose(file);
  return NULL;
}
