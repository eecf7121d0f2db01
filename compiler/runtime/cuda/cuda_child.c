#include "compiler/runtime/cuda/cuda_child.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <unistd.h>

#include "compiler/codegen/device.h"
#include "compiler/runtime/words.h"
#include "ir/dialects/tile/threads.h"

typedef struct Run {
  TcCudaSession session;
  const TcCudaJob *job;
  TcCudaHandle *functions; // Of each kernel.
  TcCudaHandle events[2];
  uint64_t mailbox_address;
  TcMailbox mailbox; // As the entry last left it.
  double seconds;    // That kernels have run for.
} Run;

static void load(Run *run) {
  const TcCudaSession *session = &run->session;
  const TcCudaDriver *driver = &session->driver;
  const TcCudaJob *job = run->job;
  TcCudaHandle context = NULL;
  tc_cuda_check(session, driver->context_retain(&context, driver->device), "make a context");
  tc_cuda_check(session, driver->context_set(context), "enter a context");
  if (job->entry->stack_bytes > 0)
    tc_cuda_check(session, driver->set_limit(TC_CUDA_LIMIT_STACK_SIZE, (size_t)job->entry->stack_bytes),
                  "enlarge the stack");
  TcCudaHandle module = tc_cuda_load_module(session, job->ptx);
  size_t size = 0;
  tc_cuda_check(session, driver->module_global(&run->mailbox_address, &size, module, TC_MAILBOX_NAME),
                "find the mailbox");
  run->functions = (TcCudaHandle *)tc_allocate((size_t)job->kernels.count * sizeof(TcCudaHandle));
  for (int i = 0; i < job->kernels.count; i++) {
    const TcCudaKernel *kernel = &job->kernels.items[i];
    tc_cuda_check(session, driver->module_function(&run->functions[i], module, kernel->name), "find a kernel");
    tc_cuda_check(session,
                  driver->function_attribute(run->functions[i], TC_CUDA_MAX_DYNAMIC_SHARED_BYTES, kernel->shared_bytes),
                  "give a kernel its shared memory");
  }
  for (int i = 0; i < TC_COUNT(run->events); i++)
    tc_cuda_check(session, driver->event_create(&run->events[i], 0), "make an event");
}

static void launch(Run *run, const TcCudaKernel *kernel, const int64_t *grid, int64_t *words) {
  const TcCudaSession *session = &run->session;
  const TcCudaDriver *driver = &session->driver;
  if (grid[0] <= 0 || grid[1] <= 0 || grid[2] <= 0) return;
  for (int axis = 0; axis < 3; axis++) {
    if (grid[axis] > tc_max_blocks(axis))
      tc_child_fail(session->child, TC_GRID_LIMIT, "a GPU takes at most %" PRId64 " programs along axis %d",
                    tc_max_blocks(axis), axis);
  }
  void *parameters[TC_MOST_KERNEL_WORDS];
  for (int i = 0; i < kernel->words; i++) parameters[i] = &words[i];
  tc_cuda_check(session, driver->event_record(run->events[0], NULL), "record an event");
  TcCudaStatus status = driver->launch(run->functions[kernel - run->job->kernels.items], (unsigned)grid[0],
                                       (unsigned)grid[1], (unsigned)grid[2], (unsigned)kernel->threads, 1, 1,
                                       (unsigned)kernel->shared_bytes, NULL, parameters, NULL);
  if (!status) status = driver->event_record(run->events[1], NULL);
  if (!status) status = driver->synchronize();
  // The driver prints for the kernel through this process's streams.
  fflush(stdout);
  tc_cuda_check(session, status, "run a kernel");
  float milliseconds = 0;
  tc_cuda_check(session, driver->event_elapsed(&milliseconds, run->events[0], run->events[1]), "time a kernel");
  run->seconds += milliseconds * 1e-3;
}

static void serve_request(Run *run) {
  TcMailbox *mailbox = &run->mailbox;
  if (mailbox->request == TC_HOST_ALLOCATE) {
    uint64_t address = tc_cuda_allocate(&run->session, (size_t)mailbox->words[0], -1);
    tc_cuda_upload(&run->session, run->mailbox_address + offsetof(TcMailbox, words), &address, sizeof address);
  } else if (mailbox->request == TC_HOST_RELEASE) {
    tc_cuda_release(&run->session, (uint64_t)mailbox->words[0]);
  } else if (mailbox->request == TC_HOST_LAUNCH && mailbox->kernel >= 0 && mailbox->kernel < run->job->kernels.count) {
    launch(run, &run->job->kernels.items[mailbox->kernel], mailbox->grid, mailbox->words);
  } else {
    tc_child_fail(run->session.child, TC_GRID_CRASH, "the kernel wrote over the runtime's own memory");
  }
}

static void run_entry(Run *run, const int64_t *grid, int64_t *arguments) {
  run->mailbox = (TcMailbox){0};
  tc_cuda_upload(&run->session, run->mailbox_address, &run->mailbox, sizeof run->mailbox);
  for (;;) {
    launch(run, run->job->entry, grid, arguments);
    tc_cuda_download(&run->session, &run->mailbox, run->mailbox_address, sizeof run->mailbox);
    if (run->mailbox.exhausted == TC_DEVICE_STACK)
      tc_child_fail(run->session.child, TC_GRID_LIMIT, "a thread's stack buffers of no fixed size take over %d bytes",
                    TC_DYNAMIC_STACK_SIZE);
    if (run->mailbox.exhausted == TC_DEVICE_HEAP)
      tc_child_fail(run->session.child, TC_GRID_LIMIT, "a kernel or a recursive function has used up the GPU's heap");
    if (run->mailbox.request == TC_HOST_FINISHED) return;
    serve_request(run);
  }
}

// Copies all from the view's lowest element to its highest, and points the view at the copy, which it gives.
static void *download_view(Run *run, const TcArray *shape, int64_t *words) {
  int64_t lowest = words[TC_MEMREF_OFFSET];
  int64_t highest = lowest;
  bool overflows = false;
  for (int axis = 0; axis < shape->rank; axis++) {
    int64_t reach = 0;
    overflows |= __builtin_mul_overflow(shape->shape[axis] - 1, words[TC_MEMREF_SIZES + shape->rank + axis], &reach);
    int64_t *end = reach < 0 ? &lowest : &highest;
    overflows |= __builtin_add_overflow(*end, reach, end);
  }
  uint64_t element_size = (uint64_t)tc_scalar_size(shape->element);
  uint64_t span = (uint64_t)highest - (uint64_t)lowest;
  void *copy = overflows || span >= TC_MAX_ELEMENTS ? NULL : malloc((span + 1) * element_size);
  if (!copy)
    tc_child_fail(run->session.child, TC_GRID_LIMIT, "there is not enough memory for a result of the compiled program");
  tc_cuda_download_anywhere(&run->session, copy, (uint64_t)words[TC_MEMREF_BUFFER] + (uint64_t)lowest * element_size,
                            (span + 1) * element_size);
  words[TC_MEMREF_BUFFER] = (int64_t)(intptr_t)copy;
  words[TC_MEMREF_OFFSET] -= lowest;
  return copy;
}

static void send_results(Run *run) {
  TcTypeList types = tc_function_type(run->job->launch->entry)->results;
  int64_t *words = run->mailbox.words;
  for (int i = 0; i < types.count; words += tc_word_count(types.items[i++])) {
    int64_t dense[TC_MEMREF_SIZES + 2 * TC_MAX_RANK];
    TcArray array = tc_result_array(run->session.child, types.items[i], words, dense);
    if (types.items[i]->kind == TC_TYPE_MEMREF && tc_array_count(&array) > 0) {
      void *copy = download_view(run, &array, words);
      tc_copy_view(tc_scalar_size(array.element), array.rank, words, dense);
      free(copy);
    }
    tc_child_send(run->session.child, &(TcCpuOutput){true, i, 0, array});
    tc_array_free(&array);
  }
}

static void pass_arguments(Run *run, int64_t *words) {
  const TcLaunch *whole = run->job->launch;
  TcTypeList types = tc_function_type(whole->entry)->inputs;
  for (int i = 0; i < types.count; words += tc_word_count(types.items[i++])) {
    const TcArray *array = &whole->arguments.items[i];
    uint64_t address = tc_type_is_buffer(types.items[i]) ? tc_cuda_allocate(&run->session, tc_array_size(array), i) : 0;
    if (address) tc_cuda_upload(&run->session, address, array->bytes, tc_array_size(array));
    tc_describe_argument(types.items[i], array, address, words);
  }
}

static void send_arguments(const Run *run, const int64_t *words) {
  const TcLaunch *whole = run->job->launch;
  TcTypeList types = tc_function_type(whole->entry)->inputs;
  for (int i = 0; i < types.count; words += tc_word_count(types.items[i++])) {
    if (!tc_type_is_buffer(types.items[i])) continue;
    TcArray array = whole->arguments.items[i];
    if (!tc_array_allocate(&array))
      tc_child_fail(run->session.child, TC_GRID_LIMIT, "there is no memory for the outputs");
    tc_cuda_download(&run->session, array.bytes, (uint64_t)*words, tc_array_size(&array));
    tc_child_send(run->session.child, &(TcCpuOutput){false, i, 0, array});
    tc_array_free(&array);
  }
}

// A host does not ask for its place in the grid, so it is simply run once for each.
static void run_once(Run *run, bool sends_outputs) {
  const TcLaunch *whole = run->job->launch;
  int64_t arguments[TC_MOST_KERNEL_WORDS];
  pass_arguments(run, arguments);
  bool is_host = run->job->entry->is_host;
  for (int64_t i = 0; i < (is_host ? tc_shape_element_count(3, whole->grid) : 1); i++) {
    run_entry(run, is_host ? (const int64_t[]){1, 1, 1} : whole->grid, arguments);
    if (i == 0 && sends_outputs) send_results(run);
  }
  if (sends_outputs) send_arguments(run, arguments);
  TcCudaSession *session = &run->session;
  while (session->buffers.count > 0)
    tc_cuda_release(session, session->buffers.items[session->buffers.count - 1].address);
}

double tc_serve_cuda_job(TcChild *child, const void *state) {
  // What kernels print belongs on standard error. What the parent had yet to print is not this process's to flush.
  __fpurge(stdout);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  Run run = {tc_cuda_open(child), .job = state};
  load(&run);
  double best = INFINITY;
  for (int round = 0; round < run.job->repeat; round++) {
    run.seconds = 0;
    run_once(&run, round == 0);
    best = fmin(best, run.seconds);
  }
  return best;
}
