// Loads and stores, with their checks.
#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/deferred.h"
#include "interpreter/schedule/ranks.h"
#include "interpreter/schedule/thread_block.h"

typedef struct Run {
  TcAccess access;
  TcBuffer *buffer;
  int64_t offset;
  int64_t lane;
  int64_t count;
  bool is_store;
  bool has_lanes; // A finding names the lane only if there are several.
} Run;

static bool report_out_of_bounds(TcExec *exec, const Run *run) {
  const TcBuffer *buffer = run->buffer;
  int size = tc_scalar_size(run->access.element);
  int64_t inside = run->offset < 0 || run->offset > buffer->size ? 0 : (buffer->size - run->offset) / size;
  TcText name = {0};
  tc_buffer_print(&name, buffer);
  tc_undefined(exec, TC_FINDING_OUT_OF_BOUNDS, run->has_lanes ? run->lane + inside : -1,
               "%s element %" PRId64 " of %s, which has %" PRId64, run->is_store ? "writes" : "reads",
               run->offset / size + inside, name.bytes, buffer->size / size);
  tc_text_free(&name);

  TcFinding *finding = exec->actor->worker->finding;
  finding->argument = buffer->argument;
  if (run->offset < 0 || __builtin_add_overflow(run->offset, run->count * size, &finding->needed_bytes))
    finding->needed_bytes = run->offset;
  return false;
}

__attribute__((cold)) static bool report_bad_run(TcExec *exec, const Run *run) {
  const TcBuffer *buffer = run->buffer;
  int size = tc_scalar_size(run->access.element);
  int64_t lane = run->has_lanes ? run->lane : -1;
  const char *verb = run->is_store ? "writes" : "reads";
  if (!buffer->bytes) {
    tc_undefined(exec, TC_FINDING_USE_AFTER_FREE, lane, "%s a buffer that has been freed", verb);
    return tc_relate_finding(exec, "freed at", (TcSite){.op = buffer->freed_by, .program = {-1}, .lane = -1});
  }
  if (run->offset % size != 0)
    return tc_undefined(exec, TC_FINDING_MISALIGNED, lane, "%s %d bytes at byte %" PRId64 " of its buffer", verb, size,
                        run->offset);
  return report_out_of_bounds(exec, run);
}

static TcAccessKind kind_of(const Run *run) {
  if (run->access.is_atomic) return run->is_store ? TC_ACCESS_ATOMIC_WRITE : TC_ACCESS_ATOMIC_READ;
  return run->is_store ? TC_ACCESS_WRITE : TC_ACCESS_READ;
}

static bool is_initialising(const TcExec *exec, const TcBuffer *buffer) {
  return buffer->storage == TC_STORAGE_GLOBAL && buffer->checks->initialised_by == exec->step;
}

static inline __attribute__((always_inline)) bool check_run(TcExec *exec, const Run *run) {
  TcBuffer *buffer = run->buffer;
  int size = tc_scalar_size(run->access.element);
  bool is_inside = run->offset >= 0 && run->offset <= buffer->size - run->count * size;
  if (!is_inside || !buffer->bytes || (run->offset & (size - 1))) return report_bad_run(exec, run);
  if (run->access.is_atomic && !tc_needs_order(exec)) return false;
  if (buffer->checks->strided_view.count > 0)
    tc_warn_of_gaps(exec, buffer, run->offset, size, run->count, run->is_store);
  TcFootprints *footprints = exec->actor->worker->footprints;
  if (footprints && buffer->storage == TC_STORAGE_ARGUMENT) {
    tc_footprints_add(footprints, buffer, kind_of(run), (TcByteRange){run->offset, run->offset + run->count * size});
  } else if (footprints && buffer->storage == TC_STORAGE_GLOBAL && run->is_store && !is_initialising(exec, buffer)) {
    tc_footprints_add_global_write(footprints);
  }
  return true;
}

static bool check_races(TcExec *exec, const Run *run, const TcData *stored) {
  if (is_initialising(exec, run->buffer)) return true;
  int size = tc_scalar_size(run->access.element);
  uint64_t few[8];
  uint8_t *many = stored && (size_t)(run->count * size) > sizeof few ? tc_allocate((size_t)(run->count * size)) : NULL;
  uint8_t *new_bytes = stored && !many ? (uint8_t *)few : many;
  if (stored) tc_lanes_to_bytes(run->access.element, stored->lanes + run->lane, new_bytes, run->count);
  TcTouch touch = {
      .kind = kind_of(run),
      .buffer = run->buffer,
      .bytes = {run->offset, run->offset + run->count * size},
      .element_size = size,
      .lane = run->has_lanes ? run->lane : -1,
      .new_bytes = new_bytes,
      .new_poison = stored && stored->poison ? stored->poison + run->lane : NULL,
  };
  bool ok = (!exec->actor->thread || tc_check_thread_races(exec, &touch)) &&
            (!tc_is_checked_exactly(exec, run->buffer) || tc_check_races(exec, &touch));
  free(many);
  return ok;
}

static bool may_race(const TcExec *exec, const TcBuffer *buffer) {
  return exec->actor->thread || tc_is_checked_exactly(exec, buffer);
}

static inline bool is_repeated(const TcExec *exec, const TcBuffer *buffer, TcAccess access, int64_t offset,
                               int64_t count) {
  return offset > buffer->size - count * tc_scalar_size(access.element) &&
         exec->machine->launch->choices.repeats_memory && buffer->storage == TC_STORAGE_ARGUMENT && offset >= 0 &&
         buffer->size > 0 && buffer->size % tc_scalar_size(access.element) == 0 &&
         offset % tc_scalar_size(access.element) == 0;
}

// `to` is NULL for a store, and `from` for a load.
__attribute__((cold)) static bool access_repeats(TcExec *exec, const Run *run, TcData *to, const TcData *from) {
  for (int64_t i = 0; i < run->count; i++) {
    int64_t offset = (run->offset + i * tc_scalar_size(run->access.element)) % run->buffer->size;
    bool ok = to ? tc_load(exec, run->access, run->buffer, offset, to, run->lane + i, 1)
                 : tc_store(exec, run->access, run->buffer, offset, from, run->lane + i, 1);
    if (!ok) return false;
  }
  return true;
}

// The next program of a grid mostly takes the bytes that follow, and the processor does not look past a page.
static void fetch_following(const TcBuffer *buffer, int64_t offset, int64_t size) {
  enum { SHORTEST = 1024, LONGEST = 8192 };
  if (size < SHORTEST || size > LONGEST || offset + 2 * size > buffer->size) return;
  for (int64_t done = 0; done < size; done += TC_CACHE_LINE)
    __builtin_prefetch(buffer->bytes + offset + size + done, 0, 2);
}

bool tc_load(TcExec *exec, TcAccess access, TcBuffer *buffer, int64_t offset, TcData *to, int64_t lane, int64_t count) {
  if (count == 0) return true;
  Run run = {access, buffer, offset, lane, count, false, to->count > 1};
  if (is_repeated(exec, buffer, access, offset, count)) return access_repeats(exec, &run, to, NULL);
  if (!check_run(exec, &run) || (may_race(exec, buffer) && !check_races(exec, &run, NULL))) return false;
  tc_bytes_to_lanes(access.element, buffer->bytes + offset, to->lanes + lane, count);
  fetch_following(buffer, offset, count * tc_scalar_size(access.element));
  const TcBufferChecks *checks = buffer->checks;
  if (checks->poison || checks->shadows || to->poison || to->shadows)
    tc_load_state(buffer, access.element, offset, to, lane, count);
  return true;
}

static void note_store(TcExec *exec, const Run *run) {
  TcMachine *machine = exec->machine;
  if (!run->access.is_atomic) machine->progress++;
  uint64_t element = (machine->watched_address - run->buffer->address - (uint64_t)run->offset) /
                     (uint64_t)tc_scalar_size(run->access.element);
  if (machine->watched_address && element < (uint64_t)run->count) {
    machine->result->watched = tc_site(exec, run->has_lanes ? run->lane + (int64_t)element : -1);
  }
}

bool tc_store(TcExec *exec, TcAccess access, TcBuffer *buffer, int64_t offset, const TcData *from, int64_t lane,
              int64_t count) {
  if (count == 0) return true;
  Run run = {access, buffer, offset, lane, count, true, from->count > 1};
  if (is_repeated(exec, buffer, access, offset, count)) return access_repeats(exec, &run, NULL, from);
  if (buffer->is_read_only) {
    const char *what = buffer->argument < 0 ? "a constant" : "an argument that is marked as not writable";
    return tc_undefined(exec, TC_FINDING_READ_ONLY, -1, "writes to %s", what);
  }
  if (exec->actor->program->task_inputs.count > 0 && !tc_check_direction(exec, buffer)) return false;
  if (!check_run(exec, &run) || (may_race(exec, buffer) && !check_races(exec, &run, from))) return false;
  tc_lanes_to_bytes(access.element, from->lanes + lane, buffer->bytes + offset, count);
  fetch_following(buffer, offset, count * tc_scalar_size(access.element));
  if (!exec->machine->is_threaded && (exec->machine->scheduler || exec->machine->watched_address))
    note_store(exec, &run);
  const TcBufferChecks *checks = buffer->checks;
  if (!checks->poison && !checks->shadows && !from->poison && !from->shadows) return true;
  for (int64_t i = 0; from->poison && exec->machine->deferred.count > 0 && i < count; i++) {
    if (buffer->storage != TC_STORAGE_LOCAL && !tc_raise_deferred(exec, from->poison[lane + i])) return false;
  }
  return tc_store_state(exec, buffer, access.element, offset, from, lane, count);
}

uint8_t *tc_plain_bytes(TcExec *exec, TcBuffer *buffer, int64_t offset, int64_t size, bool is_store) {
  const TcMachine *machine = exec->machine;
  bool is_plain = buffer->bytes && offset >= 0 && offset <= buffer->size - size && !buffer->checks->poison &&
                  buffer->checks->strided_view.count == 0 && !may_race(exec, buffer) &&
                  !(is_store && (buffer->is_read_only || machine->scheduler || machine->watched_address));
  Run run = {{.element.width = 8}, buffer, offset, .count = size, .is_store = is_store};
  return is_plain && check_run(exec, &run) ? buffer->bytes + offset : NULL;
}

static bool access_view(TcExec *exec, TcScalarType element, const TcView *view, int rank, const int64_t *shape,
                        TcData *to, const TcData *from) {
  if (tc_shape_element_count(rank, shape) == 0) return true;
  // Trailing dimensions that follow one another in memory make one run.
  int64_t count = 1;
  while (rank > 0 && (view->strides[rank - 1] == count || shape[rank - 1] == 1)) count *= shape[--rank];

  TcWalk walk = {.offset = view->offset};
  int64_t index[TC_MAX_RANK];
  for (int i = 0; i < rank; i++) {
    walk.strides[i] = view->strides[i];
    index[i] = 0;
  }
  TcAccess access = {.element = element};
  int64_t lane = 0;
  do {
    int64_t offset = tc_byte_offset(tc_walk_at(&walk, rank, index), tc_scalar_size(element));
    if (!(to ? tc_load(exec, access, view->buffer, offset, to, lane, count)
             : tc_store(exec, access, view->buffer, offset, from, lane, count)))
      return false;
    lane += count;
  } while (tc_next_index(rank, shape, index));
  return true;
}

bool tc_load_view(TcExec *exec, TcScalarType element, const TcView *view, int rank, const int64_t *shape, TcData *to) {
  return access_view(exec, element, view, rank, shape, to, NULL);
}

bool tc_store_view(TcExec *exec, TcScalarType element, const TcView *view, int rank, const int64_t *shape,
                   const TcData *from) {
  return access_view(exec, element, view, rank, shape, NULL, from);
}
