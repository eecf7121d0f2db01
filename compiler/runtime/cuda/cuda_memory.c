// Calls to the driver, and device memory with guard zones.
#include <inttypes.h>
#include <stdio.h>

#include "compiler/runtime/cuda/cuda_child.h"

// As a float of any width the pattern is huge, so that reading it shows in the result too.
enum { GUARD_SIZE = 64 << 10, PATTERN = 0xFB };

TcCudaSession tc_cuda_open(TcChild *child) {
  TcCudaSession session = {.child = child};
  TcError error = {0};
  if (!tc_cuda_driver_open(&session.driver, &error)) tc_child_fail(child, TC_GRID_LIMIT, "%s", error.message);
  return session;
}

void tc_cuda_check(const TcCudaSession *session, TcCudaStatus status, const char *what) {
  if (!status) return;
  const char *name = tc_cuda_status_name(&session->driver, status);
  if (status == TC_CUDA_ASSERT)
    tc_child_fail(session->child, TC_GRID_ASSERTION, "an assertion failed on the GPU; the driver has printed which");
  if (status == TC_CUDA_ILLEGAL_ADDRESS || (status >= TC_CUDA_STACK_ERROR && status <= TC_CUDA_LAUNCH_FAILED))
    tc_child_fail(session->child, TC_GRID_CRASH, "the kernel crashed (%s); the interpreter may say why", name);
  tc_child_fail(session->child, TC_GRID_LIMIT, "the CUDA driver failed to %s: %s", what, name);
}

TcCudaHandle tc_cuda_load_module(const TcCudaSession *session, const char *ptx) {
  char log[256] = {0};
  int options[] = {TC_CUDA_JIT_ERROR_LOG, TC_CUDA_JIT_ERROR_LOG_SIZE};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes the size as a pointer.
  void *values[] = {log, (void *)(sizeof log - 1)};
  TcCudaHandle module = NULL;
  TcCudaStatus status = session->driver.module_load(&module, ptx, TC_COUNT(options), options, values);
  if (status) {
    tc_child_fail(session->child, TC_GRID_LIMIT, "the CUDA driver refuses the PTX: %s %.*s",
                  tc_cuda_status_name(&session->driver, status), (int)strcspn(log, "\n"), log);
  }
  return module;
}

void tc_cuda_upload(const TcCudaSession *session, uint64_t to, const void *from, size_t size) {
  if (size > 0) tc_cuda_check(session, session->driver.upload(to, from, size), "copy to the device");
}

void tc_cuda_download(const TcCudaSession *session, void *to, uint64_t from, size_t size) {
  if (size > 0) tc_cuda_check(session, session->driver.download(to, from, size), "copy from the device");
}

uint64_t tc_cuda_allocate(TcCudaSession *session, size_t size, int argument) {
  if (size > INT64_MAX) tc_child_fail(session->child, TC_GRID_LIMIT, "the compiled program asks for a negative size");
  uint64_t start = 0;
  size_t whole = size + 2 * (size_t)GUARD_SIZE;
  tc_cuda_check(session, session->driver.allocate(&start, whole), "allocate a buffer");
  tc_cuda_check(session, session->driver.fill(start, PATTERN, whole), "fill a buffer");
  TC_PUSH(NULL, &session->buffers, (TcCudaBuffer){start + GUARD_SIZE, size, argument});
  return start + GUARD_SIZE;
}

// `start` counts from the buffer's first byte.
static void check_guard(const TcCudaSession *session, const TcCudaBuffer *buffer, int64_t start) {
  uint8_t bytes[GUARD_SIZE];
  tc_cuda_download(session, bytes, buffer->address + (uint64_t)start, sizeof bytes);
  for (int64_t i = 0; i < GUARD_SIZE; i++) {
    if (bytes[i] == PATTERN) continue;
    char name[32] = "an allocated buffer";
    if (buffer->argument >= 0) snprintf(name, sizeof name, "arg%d", buffer->argument);
    tc_child_fail(session->child, TC_GRID_OUT_OF_BOUNDS, "the kernel wrote byte %" PRId64 " of %s, which has %zu",
                  start + i, name, buffer->size);
  }
}

void tc_cuda_release(TcCudaSession *session, uint64_t address) {
  for (int i = session->buffers.count - 1; i >= 0; i--) {
    TcCudaBuffer *buffer = &session->buffers.items[i];
    if (buffer->address != address) continue;
    check_guard(session, buffer, -GUARD_SIZE);
    check_guard(session, buffer, (int64_t)buffer->size);
    tc_cuda_check(session, session->driver.release(address - GUARD_SIZE), "free a buffer");
    *buffer = session->buffers.items[--session->buffers.count];
    return;
  }
}
