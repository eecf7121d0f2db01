#include "interpreter/simt/machine/conflicts.h"

#include <inttypes.h>

#include "interpreter/deferred.h"

// Threads that hold copies of an element may have combined its terms in different orders. The checker has the first
// copy win in another run, so that stores which are no copies show in the outputs of one run or the other.
bool tc_is_copy(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival) {
  const TcMemoryUse *use = piece->use;
  const uint8_t *old_bytes = use->old_bytes + piece->start;
  uint8_t *new_bytes = use->new_bytes + piece->start;
  if (memcmp(old_bytes, new_bytes, (size_t)piece->size) == 0) return rival->agent != TC_IN_FLIGHT || use->serial;
  if (!warp->block->kernel->has_copies || rival->position != warp->position || use->serial ||
      !tc_is_shared_address(use->address))
    return false;
  __atomic_store_n(&warp->exec->machine->result->has_unequal_copies, true, __ATOMIC_RELAXED);
  if (tc_launch_of(warp->exec)->choices.order % 2 == 1) memcpy(new_bytes, old_bytes, (size_t)piece->size);
  return true;
}

static void print_place(TcText *out, TcExec *exec, uint64_t address) {
  if (tc_is_shared_address(address)) {
    tc_text_format(out, "byte %" PRIu32 " of shared memory", (uint32_t)address - TC_SHARED_START);
    return;
  }
  const TcBuffer *buffer = tc_buffer_at(exec, address);
  int size = buffer->argument >= 0 ? tc_scalar_size(tc_launch_of(exec)->arguments.items[buffer->argument].element) : 1;
  tc_text_format(out, "%s %" PRIu64 " of ", buffer->argument >= 0 ? "element" : "byte",
                 (address - buffer->address) / (uint64_t)size);
  tc_buffer_print(out, buffer);
}

static bool report(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival, const char *reason) {
  uint64_t address = piece->use->address + (uint64_t)piece->start;
  bool is_thread = rival->agent < warp->block->warp_count * TC_WARP_SIZE;
  TcText text = {0};
  print_place(&text, warp->exec, address);
  if (is_thread) {
    tc_text_format(&text, ", which thread %d %s, and %s", rival->agent, tc_access_verb(rival->kind), reason);
  } else {
    tc_text_format(&text, ", which an asynchronous op %s, and no wait covers that", tc_access_verb(rival->kind));
  }
  tc_undefined(warp->exec, TC_FINDING_RACE, -1, "%s %s", tc_access_verb(piece->use->kind), text.bytes);
  tc_text_free(&text);
  tc_in_lane(warp, piece->lane);
  TcFinding *finding = warp->exec->actor->worker->finding;
  finding->race = tc_is_shared_address(address) ? TC_RACE_ON_SHARED : TC_RACE_OF_THREADS_ON_GLOBAL;
  return tc_relate_finding(warp->exec, "races with",
                           tc_thread_site(warp, rival->position, is_thread ? rival->agent : -1));
}

static bool report_race(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival) {
  return report(warp, piece, rival, "no barrier orders the two");
}

bool tc_report_missing_fence(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival) {
  return report(warp, piece, rival, "no fence.proxy.async stands between the two");
}

static bool poison_load(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival) {
  TcPoison poison = tc_poison(warp->block->step.op, TC_POISON_DEFERRED);
  if (piece->use->poison == poison) return true;
  report_race(warp, piece, rival);
  if (warp->exec->machine->is_threaded) return false;
  piece->use->poison = tc_defer_finding(warp->exec);
  return true;
}

typedef struct Place {
  int64_t launch;
  int64_t program[3];
  uint64_t chunk;
  int64_t reader;
} Place;

typedef struct LaterStore {
  Place place;
  uint32_t bytes; // A bit for each of the chunk's.
  TcRival store;  // Its `known` is the last time of the reader that it follows.
  struct LaterStore *next;
} LaterStore;

static Place place_of(const TcWarp *warp, const TcUsePiece *piece, int reader) {
  const TcExec *exec = warp->exec;
  return (Place){exec->actor->program->time,
                 {exec->program[0], exec->program[1], exec->program[2]},
                 (piece->use->address + (uint64_t)piece->start) / TC_CHUNK,
                 reader};
}

static uint32_t bytes_of(const TcUsePiece *piece) {
  return ((UINT32_C(1) << piece->size) - 1) << (piece->use->address + (uint64_t)piece->start) % TC_CHUNK;
}

static LaterStore *find_stores(const TcWarp *warp, const Place *place) {
  return tc_map_get(&warp->exec->machine->racing_loads->by_place, (TcSpan){(const char *)place, sizeof *place});
}

static bool remember_store(TcWarp *warp, const TcUsePiece *piece, const TcRival *load) {
  if (!tc_needs_order(warp->exec)) return false;
  TcRacingLoads *racing = warp->exec->machine->racing_loads;
  TcRival store = {piece->use->kind, tc_thread_of(warp, piece->lane), warp->position, warp->block->now, load->known};
  LaterStore fresh = {place_of(warp, piece, load->agent), bytes_of(piece), store, NULL};
  fresh.next = find_stores(warp, &fresh.place);
  for (const LaterStore *known = fresh.next; known; known = known->next) {
    if (known->store.time == store.time && (fresh.bytes & ~known->bytes) == 0) return true;
  }
  LaterStore *kept = tc_arena_copy(&racing->arena, &fresh, sizeof fresh);
  tc_map_put(&racing->by_place, (TcSpan){(const char *)&kept->place, sizeof kept->place}, kept);
  racing->has_grown = true;
  return true;
}

bool tc_foresee_conflict(TcWarp *warp, const TcUsePiece *piece) {
  Place place = place_of(warp, piece, tc_thread_of(warp, piece->lane));
  uint32_t now = warp->block->now;
  for (const LaterStore *later = find_stores(warp, &place); later; later = later->next) {
    if ((later->bytes & bytes_of(piece)) && now > later->store.known && now <= later->store.time)
      return poison_load(warp, piece, &later->store);
  }
  return true;
}

bool tc_resolve_conflict(TcWarp *warp, const TcUsePiece *piece, const TcRival *rival) {
  const TcMemoryUse *use = piece->use;
  if (tc_is_shared_address(use->address)) return report_race(warp, piece, rival);
  if (use->kind == TC_ACCESS_READ) return poison_load(warp, piece, rival);
  if (rival->kind != TC_ACCESS_READ) return report_race(warp, piece, rival);
  // A whole warp issues its load before its store, and each lane has both, so no compiler may swap them.
  if (warp->block->kernel->has_whole_warps && rival->agent / TC_WARP_SIZE == warp->number && !use->serial) return true;
  bool keeps_value = memcmp(use->old_bytes + piece->start, use->new_bytes + piece->start, (size_t)piece->size) == 0;
  return keeps_value || remember_store(warp, piece, rival);
}
