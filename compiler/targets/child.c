#include "compiler/targets/child.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ir/dialects/support/dist.h"

enum { GUARD_SIZE = 1 << 20, ALIGNMENT = 64 };

typedef struct Child {
  int pipe;
  pthread_mutex_t lock; // Of threads that fail together, one reports.
  TcRank *rank;         // NULL unless the launch has ranks.
} Child;

static void send_bytes(const Child *child, const void *bytes, size_t size) {
  for (size_t sent = 0; sent < size;) {
    ssize_t count = write(child->pipe, (const char *)bytes + sent, size - sent);
    if (count < 0 && errno != EINTR) _exit(1);
    if (count > 0) sent += (size_t)count;
  }
}

static _Noreturn void fail(void *state, TcGridFailure failure, const char *text) {
  Child *child = state;
  pthread_mutex_lock(&child->lock);
  TcChildMessage message = {.kind = TC_CHILD_FAILED, .failure = failure};
  snprintf(message.text, sizeof message.text, "%s", text);
  send_bytes(child, &message, sizeof message);
  _exit(0);
}

// Between pages that cannot be touched, so that most stray accesses stop the run. It lasts as long as the process.
static uint8_t *guarded_buffer(Child *child, size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  size_t pages = (padded + page - 1) / page * page;
  uint8_t *area = mmap(NULL, pages + 2 * (size_t)GUARD_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED || mprotect(area + GUARD_SIZE, pages, PROT_READ | PROT_WRITE) != 0)
    fail(child, TC_GRID_LIMIT, "there is not enough memory for the buffers of the compiled program");
  return area + GUARD_SIZE + pages - padded;
}

void tc_describe_dense(const TcArray *array, const uint8_t *bytes, int64_t *words) {
  words[TC_MEMREF_BUFFER] = (int64_t)(intptr_t)bytes;
  words[TC_MEMREF_OFFSET] = 0;
  int64_t stride = 1;
  for (int i = array->rank - 1; i >= 0; i--) {
    words[TC_MEMREF_SIZES + i] = array->shape[i];
    words[TC_MEMREF_SIZES + array->rank + i] = stride;
    stride *= array->shape[i];
  }
}

static int count_words(TcTypeList types) {
  int count = 0;
  for (int i = 0; i < types.count; i++) count += tc_word_count(types.items[i]);
  return count;
}

// Fills in the words, and gives the copy of each buffer argument.
static TcArray *pass_arguments(Child *child, const TcLaunch *launch, TcArena *arena, int64_t *words) {
  TcTypeList types = tc_function_type(launch->entry)->inputs;
  TcArray *copies = TC_NEW_ARRAY(arena, TcArray, types.count);
  for (int i = 0; i < types.count; words += tc_word_count(types.items[i++])) {
    const TcArray *array = &launch->arguments.items[i];
    if (!tc_type_is_buffer(types.items[i])) {
      *words = tc_array_get(array, 0);
      continue;
    }
    copies[i] = *array;
    copies[i].bytes = child->rank && tc_type_is_window(types.items[i])
                          ? tc_rank_add_window(child->rank, tc_array_size(array))
                          : guarded_buffer(child, tc_array_size(array));
    *words = (int64_t)(intptr_t)copies[i].bytes;
    if (types.items[i]->kind == TC_TYPE_MEMREF) tc_describe_dense(array, copies[i].bytes, words);
  }
  return copies;
}

static void send_output(const Child *child, bool is_result, int index, const TcArray *array) {
  int rank = child->rank ? tc_rank_number(child->rank) : 0;
  TcChildMessage message = {.kind = TC_CHILD_OUTPUT, .output = {is_result, index, rank, *array}};
  send_bytes(child, &message, sizeof message);
  send_bytes(child, array->bytes, tc_array_size(array));
}

static void send_results(Child *child, TcTypeList types, const int64_t *words) {
  for (int i = 0; i < types.count; words += tc_word_count(types.items[i++])) {
    const TcType *type = types.items[i];
    TcArray array = {.element = tc_scalar_type_of(type), .rank = type->rank};
    for (int axis = 0; axis < array.rank; axis++) array.shape[axis] = words[TC_MEMREF_SIZES + axis];
    if (tc_shape_element_count(array.rank, array.shape) < 0 || !tc_array_allocate(&array))
      fail(child, TC_GRID_LIMIT, "there is not enough memory for a result of the compiled program");
    if (type->kind == TC_TYPE_MEMREF) {
      int64_t dense[TC_MEMREF_SIZES + 2 * TC_MAX_RANK];
      tc_describe_dense(&array, array.bytes, dense);
      tc_copy_view(tc_scalar_size(array.element), array.rank, words, dense);
    } else {
      tc_array_set(&array, 0, *words);
    }
    send_output(child, true, i, &array);
    tc_array_free(&array);
  }
}

// Gives the launch with this rank's arguments alone.
static TcLaunch join_ranks(Child *child, TcLaunch launch, TcArena *arena) {
  TcError error = {0};
  child->rank = tc_rank_join(arena, launch.ranks, &error);
  if (!child->rank) fail(child, TC_GRID_LIMIT, error.message);
  launch.arguments.count /= launch.ranks;
  if (launch.arguments.count > 0)
    launch.arguments.items += (ptrdiff_t)tc_rank_number(child->rank) * launch.arguments.count;
  return launch;
}

static double run_once(const TcNativeRun *run) {
  if (run->rank) tc_rank_begin_run(run->rank);
  double seconds = tc_run_native_grid(run);
  if (run->rank) tc_rank_end_run(run->rank);
  return seconds;
}

_Noreturn void tc_serve_launch(const TcNativeCode *code, const TcLaunch *whole, int repeat, int pipe) {
  Child child = {pipe, PTHREAD_MUTEX_INITIALIZER, NULL};
  TcArena arena = {0};
  TcLaunch own = whole->ranks > 0 ? join_ranks(&child, *whole, &arena) : *whole;
  const TcLaunch *launch = &own;
  const TcType *type = tc_function_type(launch->entry);
  int64_t *arguments = TC_NEW_ARRAY(&arena, int64_t, count_words(type->inputs));
  int result_words = count_words(type->results);
  TcNativeRun run = {code,         launch, arguments, TC_NEW_ARRAY(&arena, int64_t, result_words),
                     result_words, fail,   &child,    child.rank};
  const TcArray *copies = pass_arguments(&child, launch, &arena, arguments);

  TcChildMessage end = {.kind = TC_CHILD_FINISHED, .seconds = INFINITY};
  for (int round = 0; round < repeat; round++) {
    for (int i = 0; i < type->inputs.count; i++) {
      if (copies[i].bytes && tc_array_size(&copies[i]) > 0)
        memcpy(copies[i].bytes, launch->arguments.items[i].bytes, tc_array_size(&copies[i]));
    }
    end.seconds = fmin(end.seconds, run_once(&run));
    if (round > 0) continue;
    for (int i = 0; i < type->inputs.count; i++) {
      if (copies[i].bytes) send_output(&child, false, i, &copies[i]);
    }
    send_results(&child, type->results, run.results);
  }
  if (child.rank) tc_rank_leave(child.rank);
  send_bytes(&child, &end, sizeof end);
  // MPICH takes leave of its launcher in an exit handler. Without that, the launcher kills the other ranks.
  if (child.rank) exit(0);
  _exit(0);
}
