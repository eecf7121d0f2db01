#include "conformance/harness/case.h"

#include "ir/support/file.h"

const char *tc_program_path(TcArena *arena, const char *path) {
  return tc_is_folder(path) ? tc_arena_format(arena, "%s/program.mlir", path) : path;
}
