#include "interpreter/simt/machine/cells.h"

#include <stdlib.h>

static void clear_page(TcPage *page, uint64_t number, uint32_t generation) {
  page->number = number;
  page->generation = generation;
  memset(page->granules, TC_CHUNK, sizeof page->granules);
  memset(page->async_readers, 0, sizeof page->async_readers);
  memset(page->cells[0], 0, sizeof page->cells[0]);
}

static TcPage *shared_page(TcHistory *history, uint64_t number) {
  while ((uint64_t)history->shared.count <= number) TC_PUSH(NULL, &history->shared, NULL);
  TcPage **page = &history->shared.items[number];
  if (!*page) *page = tc_allocate(sizeof **page);
  if ((*page)->generation != history->generation) clear_page(*page, number, history->generation);
  return *page;
}

static TcPage **find_slot(const TcHistory *history, uint64_t number) {
  for (uint64_t slot = number * UINT64_C(0x9E3779B97F4A7C15) >> 40;; slot++) {
    TcPage **page = &history->table[slot & (uint64_t)(history->table_size - 1)];
    if (!*page || (*page)->number == number) return page;
  }
}

static void grow_table(TcHistory *history) {
  free((void *)history->table);
  history->table_size = history->table_size ? history->table_size * 4 : 256;
  history->table = (TcPage **)tc_allocate((size_t)history->table_size * sizeof(TcPage *));
  for (int i = 0; i < history->global_count; i++)
    *find_slot(history, history->global.items[i]->number) = history->global.items[i];
}

static TcPage *global_page(TcExec *exec, TcHistory *history, uint64_t number) {
  if (history->last_global && history->last_global->number == number) return history->last_global;
  if (history->global_count * 2 >= history->table_size) grow_table(history);
  TcPage **slot = find_slot(history, number);
  if (!*slot) {
    if (history->global_count == history->global.count) {
      TcPage *page = tc_claim_memory(exec, 1, sizeof *page);
      if (!page) return NULL;
      TC_PUSH(NULL, &history->global, page);
    }
    *slot = history->global.items[history->global_count++];
    clear_page(*slot, number, 0);
  }
  return history->last_global = *slot;
}

TcPage *tc_page_at(TcWarp *warp, uint64_t address) {
  TcHistory *history = warp->block->history;
  if (tc_is_shared_address(address)) return shared_page(history, (uint32_t)address / TC_PAGE);
  return global_page(warp->exec, history, address / TC_PAGE);
}

uint32_t tc_new_record(TcHistory *history, TcRecord record) {
  uint32_t number = history->first_spare;
  if (number) {
    history->first_spare = history->records.items[number].next;
    history->records.items[number] = record;
    return number;
  }
  TC_PUSH(NULL, &history->records, record);
  return (uint32_t)history->records.count - 1;
}

void tc_drop_records(TcBlockState *block, TcCell *cell) {
  TcHistory *history = block->history;
  for (uint32_t number = tc_first_record(block, cell); number;) {
    uint32_t next = history->records.items[number].next;
    history->records.items[number].next = history->first_spare;
    history->first_spare = number;
    number = next;
  }
  cell->last_time = cell->first = cell->has_writes = 0;
}

static TcCell copy_cell(TcBlockState *block, TcCell cell) {
  TcHistory *history = block->history;
  uint32_t number = tc_first_record(block, &cell);
  for (cell.first = 0; number; number = history->records.items[number].next) {
    TcRecord record = history->records.items[number];
    record.next = cell.first;
    cell.first = tc_new_record(history, record);
  }
  return cell;
}

void tc_split_chunk(TcBlockState *block, TcPage *page, int chunk, int granule) {
  int old = page->granules[chunk];
  for (int byte = 0; byte < TC_CHUNK; byte += granule) {
    if (byte % old != 0) page->cells[byte][chunk] = copy_cell(block, page->cells[byte - byte % old][chunk]);
  }
  page->granules[chunk] = (uint8_t)granule;
}

static void drop_global_pages(TcHistory *history) {
  // The last to come goes first, so that each is still found where it was put.
  while (history->global_count > 0) *find_slot(history, history->global.items[--history->global_count]->number) = NULL;
  history->last_global = NULL;
}

void tc_trim_history(TcBlockState *block) {
  TcHistory *history = block->history;
  history->records.count = 1;
  history->first_spare = 0;
  if (history->global_in_flight == 0) drop_global_pages(history);
}

void tc_start_history(TcBlockState *block) {
  if (!block->history) {
    block->history = tc_allocate(sizeof *block->history);
    TC_PUSH(NULL, &block->history->records, (TcRecord){0});
  }
  block->history->generation++;
  block->history->global_in_flight = 0;
  tc_trim_history(block);
}

void tc_free_history(TcBlockState *block) {
  TcHistory *history = block->history;
  if (!history) return;
  for (int i = 0; i < history->shared.count; i++) free(history->shared.items[i]);
  for (int i = 0; i < history->global.count; i++)
    tc_return_memory(block->exec.machine, history->global.items[i], 1, sizeof(TcPage));
  free((void *)history->shared.items);
  free((void *)history->global.items);
  free((void *)history->table);
  free(history->records.items);
  free(history);
}
