// What the child process of a run on a GPU does. A failure ends the process, which also frees all that it holds.
#pragma once

#include "compiler/runtime/cuda/cuda_driver.h"
#include "compiler/runtime/process.h"

// A line of the PTX's header.
typedef struct TcCudaKernel {
  const char *name;
  int words;
  int threads;
  int shared_bytes;
  int stack_bytes;
  int is_host;
  int is_ordered;
} TcCudaKernel;

typedef struct TcCudaJob {
  const char *ptx;
  const TcLaunch *launch;
  TC_LIST(TcCudaKernel) kernels;
  const TcCudaKernel *entry;
  int repeat;
} TcCudaJob;

// Fills in the kernels and the entry from the job's PTX.
bool tc_cuda_read_header(TcArena *arena, const TcOp *entry, TcCudaJob *job, TcError *error);

// Runs a TcCudaJob's launch `repeat` times, and sends the outputs of the first.
TcServe tc_serve_cuda_job;

typedef struct TcCudaBuffer {
  uint64_t address;
  size_t size;
  int argument; // -1 if the program allocated it.
} TcCudaBuffer;

typedef struct TcCudaSession {
  TcChild *child;
  TcCudaDriver driver;
  TC_LIST(TcCudaBuffer) buffers;
} TcCudaSession;

// cuda_memory.c

TcCudaSession tc_cuda_open(TcChild *child);
// `what` completes "the CUDA driver failed to ...". An error that a kernel caused is the program's fault.
void tc_cuda_check(const TcCudaSession *session, TcCudaStatus status, const char *what);

TcCudaHandle tc_cuda_load_module(const TcCudaSession *session, const char *ptx);

// Between two guard zones.
uint64_t tc_cuda_allocate(TcCudaSession *session, size_t size, int argument);
// Finds a write into the buffer's guard zones, and frees it. Any other address is ignored.
void tc_cuda_release(TcCudaSession *session, uint64_t address);
void tc_cuda_upload(const TcCudaSession *session, uint64_t to, const void *from, size_t size);
void tc_cuda_download(const TcCudaSession *session, void *to, uint64_t from, size_t size);

// cuda_heap.c

// Also from what a kernel has allocated.
void tc_cuda_download_anywhere(TcCudaSession *session, void *to, uint64_t from, size_t size);
