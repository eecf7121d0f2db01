#include "base/temporary.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *tc_make_temporary_folder(TcArena *arena, const char *purpose, TcError *error) {
  const char *parent = getenv("TMPDIR");
  char *pattern = tc_arena_format(arena, "%s/tilecheck-%s-XXXXXX", parent && *parent ? parent : "/tmp", purpose);
  if (mkdtemp(pattern)) return pattern;
  tc_error_in_file(error, pattern, "cannot make this folder: %s", strerror(errno));
  return NULL;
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
