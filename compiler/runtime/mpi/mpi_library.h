// The part of MPI that the runtime uses, loaded on demand. Types and constants are those of the MPICH ABI.
#pragma once

#include <stddef.h>

#include "base/arena.h"
#include "base/error.h"

typedef int TcMpiHandle;

enum {
  TC_MPI_COMM_WORLD = 0x44000000,
  TC_MPI_INFO_NULL = 0x1c000000,
  TC_MPI_BYTE = 0x4c00010d,
  TC_MPI_INT64 = 0x4c00083a,
  TC_MPI_SUM = 0x58000003,
  TC_MPI_NO_OP = 0x5800000e,
  TC_MPI_THREAD_SERIALIZED = 2,
  TC_MPI_MODE_NOCHECK = 1024,
  TC_MPI_COMM_TYPE_SHARED = 1,
};

typedef int TcMpiTransfer(void *local, int count, TcMpiHandle type, int peer, ptrdiff_t offset, int peer_count,
                          TcMpiHandle peer_type, TcMpiHandle window);

typedef int TcMpiAllocate(ptrdiff_t size, int unit, TcMpiHandle info, TcMpiHandle group, void *base,
                          TcMpiHandle *window);

// An error in any of these ends the job, as MPI does by default.
typedef struct TcMpi {
  int (*init_thread)(int *argc, char ***argv, int wanted, int *provided);
  int (*finalize)(void);
  int (*comm_rank)(TcMpiHandle group, int *rank);
  int (*comm_size)(TcMpiHandle group, int *size);
  int (*barrier)(TcMpiHandle group);
  int (*comm_split_type)(TcMpiHandle group, int type, int key, TcMpiHandle info, TcMpiHandle *part);
  int (*comm_free)(TcMpiHandle *group);
  TcMpiAllocate *win_allocate;
  TcMpiAllocate *win_allocate_shared;
  int (*win_shared_query)(TcMpiHandle window, int peer, ptrdiff_t *size, int *unit, void *base);
  int (*win_free)(TcMpiHandle *window);
  int (*win_lock_all)(int mode, TcMpiHandle window);
  int (*win_unlock_all)(TcMpiHandle window);
  int (*win_flush)(int peer, TcMpiHandle window);
  int (*win_sync)(TcMpiHandle window);
  TcMpiTransfer *get;
  TcMpiTransfer *put;
  int (*fetch_and_op)(const void *operand, void *old, TcMpiHandle type, int peer, ptrdiff_t offset, TcMpiHandle op,
                      TcMpiHandle window);
} TcMpi;

#define TC_NO_MPI "running ranks on the CPU needs MPICH: install it, or set TILECHECK_MPI to its prefix"

// The library stays loaded.
bool tc_mpi_load(TcMpi *mpi, TcError *error);
// NULL if TILECHECK_MPI names none, and the system is to find MPICH.
const char *tc_mpi_prefix(void);
