#include "compiler/runtime/cpu/child.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "compiler/runtime/words.h"
#include "ir/dialects/dist/dist.h"

enum { GUARD_SIZE = 1 << 20, ALIGNMENT = 64 };

typedef struct Child {
  TcChild *process;
  const TcCpuJob *job;
  TcRank *rank; // NULL unless the launch has ranks.
  TcHeap heap;
  double seconds;
} Child;

static _Noreturn void fail(void *state, TcGridFailure failure, const char *text) {
  tc_child_fail(((Child *)state)->process, failure, "%s", text);
}

// Between pages that cannot be touched, so that most stray accesses stop the run. It lasts as long as the process.
static uint8_t *guarded_buffer(Child *child, size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  size_t pages = (padded + page - 1) / page * page;
  uint8_t *area = mmap(NULL, pages + 2 * (size_t)GUARD_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED || mprotect(area + GUARD_SIZE, pages, PROT_READ | PROT_WRITE) != 0)
    fail(child, TC_GRID_LIMIT, "there is not enough memory for the buffers of the compiled program");
  madvise(area + GUARD_SIZE, pages, MADV_HUGEPAGE);
  return area + GUARD_SIZE + pages - padded;
}

// Fills in the words, and gives the copy of each buffer argument.
static TcArray *pass_arguments(Child *child, const TcLaunch *launch, TcArena *arena, int64_t *words) {
  TcTypeList types = tc_function_type(launch->entry)->inputs;
  TcArray *copies = TC_NEW_ARRAY(arena, TcArray, types.count);
  for (int i = 0; i < types.count; words += tc_word_count(types.items[i++])) {
    const TcArray *array = &launch->arguments.items[i];
    if (tc_type_is_buffer(types.items[i])) {
      copies[i] = *array;
      copies[i].bytes = child->rank && tc_type_is_window(types.items[i])
                            ? tc_rank_add_window(child->rank, tc_array_size(array))
                            : guarded_buffer(child, tc_array_size(array));
    }
    tc_describe_argument(types.items[i], array, (uintptr_t)copies[i].bytes, words);
  }
  return copies;
}

static void send_output(const Child *child, bool is_result, int index, const TcArray *array) {
  int rank = child->rank ? tc_rank_number(child->rank) : 0;
  tc_child_send(child->process, &(TcCpuOutput){is_result, index, rank, *array});
}

static void send_results(Child *child, TcTypeList types, const int64_t *words) {
  for (int i = 0; i < types.count; words += tc_word_count(types.items[i++])) {
    int64_t dense[TC_MEMREF_SIZES + 2 * TC_MAX_RANK];
    TcArray array = tc_result_array(child->process, types.items[i], words, dense);
    if (types.items[i]->kind == TC_TYPE_MEMREF) tc_copy_view(tc_scalar_size(array.element), array.rank, words, dense);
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

// Copying a buffer that a run has not changed would only push the others out of the cache.
static void refill_buffers(const TcLaunch *launch, const TcArray *copies, bool *is_stale, bool looks_for_changes) {
  for (int i = 0; i < launch->arguments.count; i++) {
    size_t size = copies[i].bytes ? tc_array_size(&copies[i]) : 0;
    const uint8_t *given = launch->arguments.items[i].bytes;
    if (size > 0 && looks_for_changes) is_stale[i] = memcmp(copies[i].bytes, given, size) != 0;
    if (size > 0 && is_stale[i]) memcpy(copies[i].bytes, given, size);
  }
}

static double run_once(const TcNativeRun *run) {
  tc_heap_reset(run->heap);
  if (run->rank) tc_rank_begin_run(run->rank);
  double seconds = tc_run_native_grid(run);
  if (run->rank) tc_rank_end_run(run->rank);
  return seconds;
}

static void *run_rounds(void *state) {
  Child *child = state;
  const TcCpuJob *job = child->job;
  TcArena arena = {0};
  TcLaunch launch = job->launch->ranks > 0 ? join_ranks(child, *job->launch, &arena) : *job->launch;
  const TcType *type = tc_function_type(launch.entry);
  int64_t *arguments = TC_NEW_ARRAY(&arena, int64_t, tc_count_words(type->inputs));
  int result_words = tc_count_words(type->results);
  TcNativeRun run = {.code = job->code,
                     .launch = &launch,
                     .arguments = arguments,
                     .results = TC_NEW_ARRAY(&arena, int64_t, result_words),
                     .result_words = result_words,
                     .fail = fail,
                     .state = child,
                     .rank = child->rank,
                     .heap = &child->heap};
  const TcArray *copies = pass_arguments(child, &launch, &arena, arguments);

  bool *is_stale = TC_NEW_ARRAY(&arena, bool, type->inputs.count);
  for (int i = 0; i < type->inputs.count; i++) is_stale[i] = true;
  for (int round = 0; round < job->repeat; round++) {
    // What the first run leaves unchanged, all do, unless the order of their programs matters.
    refill_buffers(&launch, copies, is_stale, round == 1 && !job->code->depends_on_order);
    child->seconds = fmin(child->seconds, run_once(&run));
    if (round > 0) continue;
    for (int i = 0; i < type->inputs.count; i++) {
      if (copies[i].bytes) send_output(child, false, i, &copies[i]);
    }
    send_results(child, type->results, run.results);
  }
  if (!child->rank) return NULL;
  tc_rank_leave(child->rank);
  tc_child_finish(child->process, child->seconds);
  // MPICH takes leave of its launcher in an exit handler. Without that, the launcher kills the other ranks.
  exit(0);
}

double tc_serve_cpu_job(TcChild *process, const void *state) {
  Child child = {process, state, .heap.lock = PTHREAD_MUTEX_INITIALIZER, .seconds = INFINITY};
  pthread_t thread;
  if (!tc_start_native_thread(child.job->code, &thread, run_rounds, &child))
    fail(&child, TC_GRID_LIMIT, "no thread could be started for the compiled program");
  pthread_join(thread, NULL);
  return child.seconds;
}
