#include "interpreter/simt/machine/history.h"

#include "interpreter/simt/machine/conflicts.h"

static TcRival last_write(const TcWarp *warp, const TcCell *cell, int lane) {
  uint32_t known = cell->writer == TC_IN_FLIGHT ? 0 : tc_known_time(warp, lane, cell->writer);
  return (TcRival){TC_ACCESS_WRITE, cell->writer, cell->write_position, cell->write_time, known};
}

static bool may_race_with_write(const TcBlockState *block, const TcCell *cell) {
  return cell->write_time > block->floor || cell->writer == TC_IN_FLIGHT;
}

// To follow one write of a value is as good as to follow all.
static bool follows_a_copy(const TcWarp *warp, const TcCell *cell, int lane) {
  const TcRecord *records = warp->block->history->records.items;
  for (uint32_t number = tc_first_record(warp->block, cell); number; number = records[number].next) {
    const TcRecord *record = &records[number];
    TC_EACH_LANE (other, record->kind == TC_ACCESS_WRITE ? record->lanes : 0) {
      if (record->time <= tc_known_time(warp, lane, record->warp * TC_WARP_SIZE + other)) return true;
    }
  }
  return false;
}

static bool has_record_since(const TcWarp *warp, const TcCell *cell, int thread, TcAccessKind kind, uint32_t time) {
  const TcRecord *records = warp->block->history->records.items;
  for (uint32_t number = tc_first_record(warp->block, cell); number; number = records[number].next) {
    const TcRecord *record = &records[number];
    bool is_its = (int)record->warp == thread / TC_WARP_SIZE && (record->lanes >> thread % TC_WARP_SIZE & 1);
    if (is_its && record->kind == kind && record->time >= time) return true;
  }
  return false;
}

// A fence does not cover the relaxed update after it. But the thread that takes the last ticket has seen all those
// updates, so it may reset the counter.
static bool resets_counter(const TcWarp *warp, const TcUsePiece *piece, const TcCell *cell, const TcRival *rival) {
  bool is_atomic = rival->kind == TC_ACCESS_ATOMIC_READ || rival->kind == TC_ACCESS_ATOMIC_WRITE;
  return is_atomic && piece->use->kind == TC_ACCESS_WRITE &&
         has_record_since(warp, cell, rival->agent, TC_ACCESS_ATOMIC_WRITE, rival->time) && warp->block->fences &&
         has_record_since(warp, cell, tc_thread_of(warp, piece->lane), TC_ACCESS_ATOMIC_READ, rival->time + 1);
}

static bool check_records(TcWarp *warp, const TcUsePiece *piece, const TcCell *cell, bool skips_copies) {
  const TcRecord *records = warp->block->history->records.items;
  for (uint32_t number = tc_first_record(warp->block, cell); number; number = records[number].next) {
    const TcRecord *record = &records[number];
    if (!tc_accesses_conflict(record->kind, piece->use->kind) || (skips_copies && record->kind == TC_ACCESS_WRITE))
      continue;
    TC_EACH_LANE (other, record->lanes) {
      int agent = record->warp * TC_WARP_SIZE + other;
      TcRival rival = {record->kind, agent, record->position, record->time, tc_known_time(warp, piece->lane, agent)};
      if (rival.time <= rival.known || resets_counter(warp, piece, cell, &rival)) continue;
      if (!tc_resolve_conflict(warp, piece, &rival)) return false;
    }
  }
  return true;
}

static void add_record(TcWarp *warp, TcCell *cell, TcRecord fresh) {
  TcHistory *history = warp->block->history;
  cell->first = tc_first_record(warp->block, cell);
  cell->has_writes = (cell->first && cell->has_writes) || fresh.kind >= TC_ACCESS_ATOMIC_WRITE;
  cell->last_time = fresh.time;
  for (uint32_t number = cell->first; number; number = history->records.items[number].next) {
    TcRecord *record = &history->records.items[number];
    if (record->warp != fresh.warp || record->kind != fresh.kind) continue;
    if (record->time == fresh.time) fresh.lanes |= record->lanes;
    if (record->lanes & ~fresh.lanes) continue;
    fresh.next = record->next;
    *record = fresh;
    return;
  }
  fresh.next = cell->first;
  cell->first = tc_new_record(history, fresh);
}

static TcRecord record_of(const TcWarp *warp, const TcMemoryUse *use) {
  return (TcRecord){warp->block->now, use->lanes, .position = (uint32_t)warp->position, .warp = (uint32_t)warp->number,
                    .kind = use->kind};
}

// Plain stores reach tensor cores and bulk copies only through a fence. Triton asks for none after cp.async.
static bool lacks_proxy_fence(const TcWarp *warp, const TcCell *cell) {
  const TcBlockState *block = warp->block;
  if (cell->was_async || cell->write_time <= block->proxy_floor) return false;
  return !block->proxy_clock || cell->write_time > block->proxy_clock[cell->writer];
}

// Any access but a plain write.
static bool read_cell(TcWarp *warp, TcUsePiece *piece, TcCell *cell) {
  const TcMemoryUse *use = piece->use;
  TcBlockState *block = warp->block;
  bool has_rivals = use->kind == TC_ACCESS_ATOMIC_WRITE || (cell->has_writes && tc_first_record(block, cell));
  // Lanes that know what their warp does, and did not write, are all alike.
  bool are_alike = !has_rivals && !block->forked[warp->number] && (int)cell->writer / TC_WARP_SIZE != warp->number;
  TcLaneMask lanes = has_rivals || may_race_with_write(block, cell) ? use->lanes : 0;
  TC_EACH_LANE (lane, are_alike ? lanes & (0 - lanes) : lanes) {
    piece->lane = lane;
    TcRival rival = last_write(warp, cell, lane);
    if (rival.time > rival.known && !follows_a_copy(warp, cell, lane) && !tc_resolve_conflict(warp, piece, &rival))
      return false;
    if (has_rivals && !check_records(warp, piece, cell, true)) return false;
  }
  if (use->is_in_async_proxy && tc_is_shared_address(use->address) && lacks_proxy_fence(warp, cell)) {
    TcRival rival = last_write(warp, cell, piece->lane);
    return tc_report_missing_fence(warp, piece, &rival);
  }
  if (!use->serial) add_record(warp, cell, record_of(warp, use));
  return true;
}

static bool has_unordered_copy(const TcWarp *warp, const TcCell *cell, int lane, TcRival *rival) {
  const TcRecord *records = warp->block->history->records.items;
  for (uint32_t number = cell->has_writes ? tc_first_record(warp->block, cell) : 0; number;
       number = records[number].next) {
    const TcRecord *record = &records[number];
    TC_EACH_LANE (other, record->kind == TC_ACCESS_WRITE ? record->lanes : 0) {
      int agent = record->warp * TC_WARP_SIZE + other;
      *rival = (TcRival){TC_ACCESS_WRITE, agent, record->position, record->time, tc_known_time(warp, lane, agent)};
      if (rival->time > rival->known) return true;
    }
  }
  return false;
}

static bool write_cell(TcWarp *warp, const TcUsePiece *piece, TcCell *cell) {
  const TcMemoryUse *use = piece->use;
  TcBlockState *block = warp->block;
  TcRival rival = last_write(warp, cell, piece->lane);
  bool is_contested = rival.time > rival.known || has_unordered_copy(warp, cell, piece->lane, &rival);
  if (is_contested && !tc_is_copy(warp, piece, &rival)) return tc_resolve_conflict(warp, piece, &rival);
  if (is_contested && !use->serial) {
    // Whoever has read since the first copy was stored sees no change.
    add_record(warp, cell, record_of(warp, use));
    return true;
  }
  if (tc_first_record(block, cell) && !check_records(warp, piece, cell, true)) return false;
  tc_drop_records(block, cell);
  cell->write_time = use->serial ? use->serial : block->now;
  cell->write_position = (uint32_t)warp->position;
  cell->writer = use->serial ? TC_IN_FLIGHT : (uint32_t)tc_thread_of(warp, piece->lane);
  cell->was_async = use->serial != 0;
  return true;
}

// Splits the chunk's cells until the bytes from `first` on fill whole ones. Gives their size.
static int fit_cells(TcBlockState *block, TcPage *page, int chunk, int first, int size) {
  int ends = first | size | TC_CHUNK;
  int granule = ends & -ends;
  if (granule < page->granules[chunk]) tc_split_chunk(block, page, chunk, granule);
  return page->granules[chunk];
}

static bool use_chunk(TcWarp *warp, TcMemoryUse *use, TcPage *page, int start, int size) {
  uint64_t address = use->address + (uint64_t)start;
  int chunk = (int)(address % TC_PAGE / TC_CHUNK);
  int first = (int)(address % TC_CHUNK);
  int granule = fit_cells(warp->block, page, chunk, first, size);
  TcUsePiece piece = {use, tc_next_lane(use->lanes, 0), start, granule};
  bool writes = use->kind >= TC_ACCESS_ATOMIC_WRITE;
  if (writes && page->async_readers[chunk]) {
    TcRival rival = {TC_ACCESS_READ, TC_IN_FLIGHT, .position = (int)page->async_positions[chunk]};
    return tc_resolve_conflict(warp, &piece, &rival);
  }
  bool foresees = use->kind == TC_ACCESS_READ && warp->exec->machine->racing_loads->by_place.count > 0 &&
                  !tc_is_shared_address(address);
  for (int byte = first; byte < first + size; byte += granule, piece.start += granule) {
    TcCell *cell = &page->cells[byte][chunk];
    if (!(use->kind == TC_ACCESS_WRITE ? write_cell(warp, &piece, cell) : read_cell(warp, &piece, cell))) return false;
    if (foresees && !tc_foresee_conflict(warp, &piece)) return false;
  }
  if (use->serial && !writes) {
    page->async_readers[chunk]++;
    page->async_positions[chunk] = (uint32_t)warp->position;
  }
  return true;
}

static int size_in_chunk(uint64_t address, int left) {
  int room = TC_CHUNK - (int)(address % TC_CHUNK);
  return left < room ? left : room;
}

bool tc_record_use(TcWarp *warp, TcMemoryUse *use) {
  if (use->serial && !tc_is_shared_address(use->address)) warp->block->history->global_in_flight += use->size;
  for (int start = 0, size = 0; start < use->size; start += size) {
    uint64_t address = use->address + (uint64_t)start;
    size = size_in_chunk(address, use->size - start);
    TcPage *page = tc_page_at(warp, address);
    if (!page || !use_chunk(warp, use, page, start, size)) return false;
  }
  return true;
}

static void land_in_chunk(TcWarp *warp, const TcTransfer *transfer, int agent, uint64_t address, int size) {
  TcPage *page = tc_page_at(warp, address);
  if (!page) return;
  int chunk = (int)(address % TC_PAGE / TC_CHUNK);
  int first = (int)(address % TC_CHUNK);
  int granule = fit_cells(warp->block, page, chunk, first, size);
  if (!transfer->is_write) page->async_readers[chunk]--;
  for (int byte = first; byte < first + size; byte += granule) {
    TcCell *cell = &page->cells[byte][chunk];
    if (!transfer->is_write) {
      add_record(warp, cell,
                 (TcRecord){warp->block->now, transfer->lanes, .position = (uint32_t)transfer->position,
                            .warp = (uint32_t)warp->number, .kind = TC_ACCESS_READ});
    } else if (cell->writer == TC_IN_FLIGHT && cell->write_time == transfer->serial) {
      cell->writer = (uint32_t)agent;
      cell->write_time = warp->block->now;
    }
  }
}

void tc_land(TcWarp *warp, const TcTransfer *transfer, int agent) {
  if (!tc_is_shared_address(transfer->address)) warp->block->history->global_in_flight -= transfer->size;
  for (int start = 0, size = 0; start < transfer->size; start += size) {
    size = size_in_chunk(transfer->address + (uint64_t)start, transfer->size - start);
    land_in_chunk(warp, transfer, agent, transfer->address + (uint64_t)start, size);
  }
}
