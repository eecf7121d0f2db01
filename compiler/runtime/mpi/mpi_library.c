#include "compiler/runtime/mpi/mpi_library.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

const char *tc_mpi_prefix(void) {
  const char *prefix = getenv("TILECHECK_MPI");
  return prefix && *prefix ? prefix : NULL;
}

// Debian gives MPICH's files names of their own, since the plain ones may be Open MPI's.
static void *open_library(TcArena *arena) {
  static const char *const names[] = {"libmpich.so.12", "libmpi.so.12"};
  static const char *const folders[] = {"lib", "lib/x86_64-linux-gnu"};
  const char *prefix = tc_mpi_prefix();
  void *library = NULL;
  for (int i = 0; i < TC_COUNT(names); i++) {
    for (int j = 0; j < TC_COUNT(folders) && !library; j++) {
      const char *path = prefix ? tc_arena_format(arena, "%s/%s/%s", prefix, folders[j], names[i]) : names[i];
      library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    }
  }
  return library;
}

bool tc_mpi_load(TcMpi *mpi, TcError *error) {
  const struct {
    const char *name;
    void *field;
  } functions[] = {
      {"MPI_Init_thread", (void *)&mpi->init_thread},
      {"MPI_Finalize", (void *)&mpi->finalize},
      {"MPI_Comm_rank", (void *)&mpi->comm_rank},
      {"MPI_Comm_size", (void *)&mpi->comm_size},
      {"MPI_Barrier", (void *)&mpi->barrier},
      {"MPI_Comm_split_type", (void *)&mpi->comm_split_type},
      {"MPI_Comm_free", (void *)&mpi->comm_free},
      {"MPI_Win_allocate", (void *)&mpi->win_allocate},
      {"MPI_Win_allocate_shared", (void *)&mpi->win_allocate_shared},
      {"MPI_Win_shared_query", (void *)&mpi->win_shared_query},
      {"MPI_Win_free", (void *)&mpi->win_free},
      {"MPI_Win_lock_all", (void *)&mpi->win_lock_all},
      {"MPI_Win_unlock_all", (void *)&mpi->win_unlock_all},
      {"MPI_Win_flush", (void *)&mpi->win_flush},
      {"MPI_Win_sync", (void *)&mpi->win_sync},
      {"MPI_Get", (void *)&mpi->get},
      {"MPI_Put", (void *)&mpi->put},
      {"MPI_Fetch_and_op", (void *)&mpi->fetch_and_op},
  };
  TcArena arena = {0};
  void *library = open_library(&arena);
  tc_arena_free(&arena);
  for (int i = 0; i < TC_COUNT(functions); i++) {
    void *address = library ? dlsym(library, functions[i].name) : NULL;
    if (!address) return tc_error_unsupported(error, TC_NO_MPI);
    memcpy(functions[i].field, (const void *)&address, sizeof address);
  }
  return true;
}
