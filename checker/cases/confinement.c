#include "checker/cases/confinement.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "checker/cases/inputs.h"

typedef struct Confinement {
  TcArena arena;
  const char *folder;
  const char *real_folder; // With a slash at the end. NULL if links may lead anywhere.
} Confinement;

static bool climbs(const char *name) {
  return tc_starts_with(name, "../") || strstr(name, "/../");
}

static bool check_file(const Confinement *confinement, const char *path, TcError *error) {
  char real[PATH_MAX];
  bool leads_out = confinement->real_folder && realpath(path, real) && !tc_starts_with(real, confinement->real_folder);
  if (!leads_out && !climbs(path + strlen(confinement->folder))) return true;
  return tc_error_in_file(error, path, "this leads out of the case's folder; copy the file into the folder");
}

static bool check_argument(Confinement *confinement, const char *path, TcError *error) {
  if (!tc_starts_with(path, confinement->folder)) return true;
  if (!check_file(confinement, path, error)) return false;
  for (int rank = 0; strstr(path, TC_RANK_PLACEHOLDER); rank++) {
    const char *own = tc_path_for_rank(&confinement->arena, path, rank);
    if (!tc_path_exists(own)) break;
    if (!check_file(confinement, own, error)) return false;
  }
  return true;
}

static bool is_link(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool tc_check_confinement(const char *folder, TcStringList arguments, TcError *error) {
  Confinement confinement = {0};
  TcArena *arena = &confinement.arena;
  confinement.folder = tc_arena_format(arena, "%s/", folder);
  char real[PATH_MAX];
  // Bazel and other build tools lay a case out as a folder of links, case.json among them.
  if (!is_link(tc_arena_format(arena, "%s/case.json", folder)) && realpath(folder, real))
    confinement.real_folder = tc_arena_format(arena, "%s/", strcmp(real, "/") == 0 ? "" : real);
  bool ok = check_file(&confinement, tc_arena_format(arena, "%s/program.mlir", folder), error) &&
            check_file(&confinement, tc_arena_format(arena, "%s/after.mlir", folder), error);
  for (int i = 0; ok && i < arguments.count; i++) ok = check_argument(&confinement, arguments.items[i], error);
  tc_arena_free(arena);
  return ok;
}
