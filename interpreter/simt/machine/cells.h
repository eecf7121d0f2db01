// Where the history of a block's memory is kept. A cell serves 16 bytes, until a smaller access splits it.
#pragma once

#include "interpreter/simt/machine/history.h"

enum { TC_CHUNK = 16, TC_PAGE_CHUNKS = 16, TC_PAGE = TC_CHUNK * TC_PAGE_CHUNKS, TC_IN_FLIGHT = (1 << 11) - 1 };

typedef struct TcCell {
  uint32_t write_time; // 0 for none. While the write is in flight, its serial number.
  uint32_t write_position : 19;
  uint32_t was_async : 1;
  uint32_t writer : 11;    // A thread, an mbarrier or TC_IN_FLIGHT.
  uint32_t has_writes : 1; // Some access of the list is an atomic write, or a write of the same value.
  uint32_t last_time;      // Of the list. If that is no later than the floor, the list is gone.
  uint32_t first;          // From 1.
} TcCell;

// What some lanes of one warp did.
typedef struct TcRecord {
  uint32_t time;
  TcLaneMask lanes;
  uint32_t next;
  uint32_t position : 20;
  uint32_t warp : 5;
  uint32_t kind : 2;
} TcRecord;

typedef struct TcPage {
  uint64_t number;
  uint32_t generation;
  uint8_t granules[TC_PAGE_CHUNKS];         // The bytes that each of a chunk's cells serves.
  uint16_t async_readers[TC_PAGE_CHUNKS];   // Reads that are in flight,
  uint32_t async_positions[TC_PAGE_CHUNKS]; // and the instruction of the last.
  TcCell cells[TC_CHUNK][TC_PAGE_CHUNKS];   // By byte and then by chunk, so that whole chunks have theirs side by side.
} TcPage;

typedef TC_LIST(TcPage *) TcPages;

typedef struct TcHistory {
  TcPages shared; // By number. Those of an earlier block have another generation.
  uint32_t generation;
  TcPages global; // The first `global_count` are in use, and the rest are spare.
  int global_count;
  TcPage **table; // A hash table of those in use.
  int table_size;
  TcPage *last_global;
  int64_t global_in_flight;
  TC_LIST(TcRecord) records;
  uint32_t first_spare;
} TcHistory;

static inline bool tc_is_shared_address(uint64_t address) {
  return (address ^ tc_window_of(TC_SPACE_SHARED)) >> 32 == 0;
}

// NULL after a finding: the memory limit.
TcPage *tc_page_at(TcWarp *warp, uint64_t address);
// Makes the chunk's cells serve no more bytes than `granule`.
void tc_split_chunk(TcBlockState *block, TcPage *page, int chunk, int granule);
uint32_t tc_new_record(TcHistory *history, TcRecord record);
void tc_drop_records(TcBlockState *block, TcCell *cell);

static inline uint32_t tc_first_record(const TcBlockState *block, const TcCell *cell) {
  return cell->last_time > block->floor ? cell->first : 0;
}
