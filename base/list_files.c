#include "base/list_files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Links to folders are not followed, so that the walk ends.
bool tc_list_files(TcArena *arena, const char *folder, TcStringList *paths, TcError *error) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, alphasort);
  bool ok = count >= 0 || tc_error_in_file(error, folder, "cannot open: %s", strerror(errno));
  const char *separator = count > 0 && folder[strlen(folder) - 1] == '/' ? "" : "/";
  for (int i = 0; i < count; i++) {
    const char *path = tc_arena_format(arena, "%s%s%s", folder, separator, entries[i]->d_name);
    struct stat status;
    bool is_wanted = ok && entries[i]->d_name[0] != '.' && lstat(path, &status) == 0;
    if (is_wanted && S_ISDIR(status.st_mode)) {
      ok = tc_list_files(arena, path, paths, error);
    } else if (is_wanted) {
      TC_PUSH(arena, paths, path);
    }
    free(entries[i]);
  }
  free((void *)entries);
  return ok;
}
