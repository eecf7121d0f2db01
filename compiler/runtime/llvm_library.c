#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr.
#include "compiler/runtime/llvm_library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"

#define LIBRARY_NAME "libtilecheck_llvm.so"

// Where it is installed, or where Bazel puts it: in the same tree of outputs, or in the runfiles.
static const char *find_near(TcArena *arena, const char *link) {
  char file[PATH_MAX];
  if (!link || !realpath(link, file)) return NULL;
  const char *folder = tc_arena_string(arena, file, (size_t)(strrchr(file, '/') - file));
  const char *const places[] = {
      tc_arena_format(arena, "%s/" LIBRARY_NAME, folder),
      tc_arena_format(arena, "%s/../libexec/tilecheck/" LIBRARY_NAME, folder),
      tc_arena_format(arena, "%s.runfiles/tilecheck/compiler/codegen/" LIBRARY_NAME, file),
      tc_arena_format(arena, "%s/../compiler/codegen/" LIBRARY_NAME, folder),
      tc_arena_format(arena, "%s/../../compiler/codegen/" LIBRARY_NAME, folder),
  };
  for (int i = 0; i < TC_COUNT(places); i++) {
    if (tc_path_exists(places[i])) return places[i];
  }
  return NULL;
}

// This code may be part of the program, or of a shared library that another program has loaded.
static const char *find_library(TcArena *arena) {
  const char *path = find_near(arena, "/proc/self/exe");
  Dl_info holder;
  if (!path && dladdr((const void *)find_library, &holder) && strchr(holder.dli_fname, '/'))
    path = find_near(arena, holder.dli_fname);
  const char *runfiles = getenv("RUNFILES_DIR");
  if (path || !runfiles) return path;
  path = tc_arena_format(arena, "%s/tilecheck/compiler/codegen/" LIBRARY_NAME, runfiles);
  return tc_path_exists(path) ? path : NULL;
}

// Our library takes its symbols from whichever LLVM is loaded before it.
static bool load_llvm(TcError *error) {
  const char *chosen = getenv("TILECHECK_LLVM");
  if (chosen && *chosen)
    return dlopen(chosen, RTLD_LAZY | RTLD_GLOBAL) || tc_error_unsupported(error, "TILECHECK_LLVM: %s", dlerror());
  // The release that we build with comes first.
  static const int releases[] = {21, 22, 20, 19, 18, 23, 24, 25, 26};
  for (int i = 0; i < TC_COUNT(releases); i++) {
    char name[32];
    snprintf(name, sizeof name, "libLLVM.so.%d.1", releases[i]);
    if (dlopen(name, RTLD_LAZY | RTLD_GLOBAL)) return true;
    snprintf(name, sizeof name, "libLLVM-%d.so.1", releases[i]);
    if (dlopen(name, RTLD_LAZY | RTLD_GLOBAL)) return true;
  }
  return tc_error_unsupported(error, "compiling needs LLVM 18 or later: install a package such as libllvm21 with apt "
                                     "or conda, or set TILECHECK_LLVM to the path of a libLLVM.so");
}

const TcLlvmLibrary *tc_load_llvm_library(TcError *error) {
  if (!load_llvm(error)) return NULL;
  TcArena arena = {0};
  const char *path = find_library(&arena);
  bool is_found = path != NULL;
  void *handle = path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
  tc_arena_free(&arena);
  const TcLlvmLibrary *library = handle ? dlsym(handle, "tc_llvm_library") : NULL;
  if (library && library->version == TC_LLVM_LIBRARY_VERSION) return library;
  if (is_found && !handle)
    tc_error_unsupported(error, "compiling needs LLVM 18 or later, with its targets X86 and NVPTX (%s)", dlerror());
  else
    tc_error_unsupported(error, "compiling needs this release's " LIBRARY_NAME " beside the program");
  return NULL;
}
