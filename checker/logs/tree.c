#include "checker/logs/tree.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/list_files.h"

typedef struct DumpFile {
  const char *path;
  TcIntList counters; // 6_0_cse.mlir is the first dump of a function after the module's dump number 6.
} DumpFile;

typedef TC_LIST(DumpFile) DumpFiles;

static TcIntList read_counters(TcArena *arena, const char *name) {
  TcIntList counters = {0};
  for (char *end; isdigit((unsigned char)*name); name = end + 1) {
    int64_t counter = strtoll(name, &end, 10);
    if (*end != '_') break;
    TC_PUSH(arena, &counters, counter);
  }
  return counters;
}

static bool list_files(TcArena *arena, const char *folder, DumpFiles *files, TcError *error) {
  TcStringList paths = {0};
  if (!tc_list_files(arena, folder, &paths, error)) return false;
  for (int i = 0; i < paths.count; i++) {
    TcIntList counters = read_counters(arena, strrchr(paths.items[i], '/') + 1);
    if (counters.count > 0) TC_PUSH(arena, files, (DumpFile){paths.items[i], counters});
  }
  return true;
}

static int compare_files(const void *first, const void *second) {
  const DumpFile *a = first;
  const DumpFile *b = second;
  for (int i = 0; i < a->counters.count && i < b->counters.count; i++) {
    if (a->counters.items[i] != b->counters.items[i]) return a->counters.items[i] < b->counters.items[i] ? -1 : 1;
  }
  return a->counters.count != b->counters.count ? a->counters.count - b->counters.count : strcmp(a->path, b->path);
}

bool tc_read_dump_file(TcDumpReader *reader, const char *path, TcError *error) {
  bool is_standard_input = strcmp(path, "-") == 0;
  int descriptor = is_standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return tc_error_in_file(error, path, "cannot open: %s", strerror(errno));
  return tc_read_dumps(reader, descriptor, is_standard_input ? "<stdin>" : path, error);
}

bool tc_read_dump_tree(TcDumpReader *reader, const char *folder, TcError *error) {
  TcArena arena = {0};
  DumpFiles files = {0};
  bool ok = list_files(&arena, folder, &files, error);
  if (files.count > 0) qsort(files.items, (size_t)files.count, sizeof(DumpFile), compare_files);
  for (int i = 0; ok && i < files.count; i++) ok = tc_read_dump_file(reader, files.items[i].path, error);
  tc_arena_free(&arena);
  return ok;
}
