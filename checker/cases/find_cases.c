#include "checker/cases/find_cases.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

#include "base/file.h"

enum { DEEPEST_CASE = 8 };

static int is_visible(const struct dirent *entry) {
  return entry->d_name[0] != '.';
}

static bool find_cases(TcArena *arena, const char *root, const char *name, int depth, TcStringList *names,
                       TcError *error) {
  const char *folder = tc_arena_format(arena, "%s/%s", root, name);
  if (name[0] && tc_path_exists(tc_arena_format(arena, "%s/case.json", folder))) {
    TC_PUSH(arena, names, name);
    return true;
  }
  if (depth > 0 && (depth == DEEPEST_CASE || !tc_is_folder(folder))) return true;
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, is_visible, alphasort);
  bool ok = count >= 0 || tc_error_in_file(error, folder, "cannot list this folder: %s", strerror(errno));
  for (int i = 0; i < count; i++) {
    const char *inner = tc_arena_format(arena, "%s%s%s", name, name[0] ? "/" : "", entries[i]->d_name);
    ok = ok && find_cases(arena, root, inner, depth + 1, names, error);
    free(entries[i]);
  }
  free((void *)entries);
  return ok;
}

bool tc_find_cases(TcArena *arena, const char *root, const char *name, TcStringList *names, TcError *error) {
  return find_cases(arena, root, name, 0, names, error);
}

bool tc_find_case_folders(TcArena *arena, TcStringList roots, TcStringList *folders, TcError *error) {
  for (int i = 0; i < roots.count; i++) {
    const char *root = roots.items[i];
    if (tc_path_exists(tc_arena_format(arena, "%s/case.json", root))) {
      TC_PUSH(arena, folders, root);
      continue;
    }
    TcStringList names = {0};
    if (!tc_find_cases(arena, root, "", &names, error)) return false;
    if (names.count == 0) return tc_error_in_file(error, root, "there is no folder with a case.json here");
    for (int j = 0; j < names.count; j++)
      TC_PUSH(arena, folders, tc_arena_format(arena, "%s/%s", root, names.items[j]));
  }
  return true;
}
