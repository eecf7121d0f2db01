// Races between the threads of a block. Only a barrier orders them, so each access is held against all those since the
// last one, whatever order the threads ran in.
#include <stdlib.h>

#include "interpreter/schedule/thread_block.h"

enum { WORD_SIZE = 8, FIRST_CAPACITY = 1 << 10 };

typedef struct Record {
  const TcOp *op;
  int32_t next; // In its word's chain, from 1.
  int16_t thread;
  uint8_t kind;
  uint8_t bytes; // A bit for each byte of the word.
} Record;

// An entry of a hash table. Those of an earlier interval count as free, so a barrier clears nothing.
typedef struct Word {
  uint64_t number;
  uint32_t interval;
  int32_t first;
} Word;

// There are as many words as room for records, so that half of them at most are in use.
typedef struct TcThreadAccesses {
  Word *words;
  Record *records;
  int64_t capacity;
  int32_t record_count;
  uint32_t interval;
} TcThreadAccesses;

static Word *find_word(const TcThreadAccesses *accesses, uint64_t number) {
  // Neighbouring words stay neighbours, which spares the cache.
  uint64_t start = (number / 16 * UINT64_C(0x9E3779B97F4A7C15) >> 32) * 16 + number % 16;
  for (uint64_t position = start;; position += 17) {
    Word *word = &accesses->words[position & (uint64_t)(accesses->capacity - 1)];
    if (word->interval != accesses->interval) *word = (Word){number, accesses->interval, 0};
    if (word->number == number) return word;
  }
}

static void free_tables(TcMachine *machine, const TcThreadAccesses *accesses) {
  tc_return_memory(machine, accesses->words, accesses->capacity, sizeof(Word));
  tc_return_memory(machine, accesses->records, accesses->capacity / 2, sizeof(Record));
}

static bool grow(TcExec *exec, TcThreadAccesses *accesses) {
  TcThreadAccesses larger = *accesses;
  larger.capacity = accesses->capacity ? accesses->capacity * 4 : FIRST_CAPACITY;
  if (larger.capacity > INT32_MAX)
    return tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "makes too many accesses to check");
  larger.words = tc_claim_memory(exec, larger.capacity, sizeof(Word));
  larger.records = larger.words ? tc_claim_memory(exec, larger.capacity / 2, sizeof(Record)) : NULL;
  if (!larger.records) {
    free_tables(exec->machine, &larger);
    return false;
  }
  for (int32_t i = 0; i < accesses->record_count; i++) larger.records[i] = accesses->records[i];
  for (int64_t i = 0; i < accesses->capacity; i++) {
    const Word *word = &accesses->words[i];
    if (word->interval == accesses->interval) *find_word(&larger, word->number) = *word;
  }
  free_tables(exec->machine, accesses);
  *accesses = larger;
  return true;
}

// The first of these bytes of the word at `start` that the access could change the meaning of; -1 if there is none.
static int64_t first_contested_byte(const TcTouch *touch, int64_t start, unsigned bytes, TcAccessKind other_kind) {
  bool are_writes = touch->kind == TC_ACCESS_WRITE && other_kind == TC_ACCESS_WRITE;
  for (; bytes; bytes &= bytes - 1) {
    int64_t byte = start + __builtin_ctz(bytes);
    if (!are_writes || !tc_keeps_value(touch, byte, 1)) return byte;
  }
  return -1;
}

static bool report_race(TcExec *exec, const TcTouch *touch, int64_t byte, const Record *other) {
  TcText who = {0};
  tc_text_format(&who, "thread %d", other->thread);
  TcSite site = tc_site(exec, -1);
  site.op = other->op;
  tc_report_race(exec, touch, byte, who.bytes, other->kind, site);
  tc_text_free(&who);
  return false;
}

static bool check_word(TcExec *exec, TcThreadAccesses *accesses, const TcTouch *touch, int64_t start, uint8_t bytes) {
  if (accesses->record_count == accesses->capacity / 2 && !grow(exec, accesses)) return false;
  int thread = exec->actor->thread->id;
  Word *word = find_word(accesses, (touch->buffer->address + (uint64_t)start) / WORD_SIZE);
  // Whatever races with this access also races with one of any two threads that have made the same.
  int alike = -1;
  bool is_known = false;
  for (int32_t number = word->first; number; number = accesses->records[number - 1].next) {
    const Record *other = &accesses->records[number - 1];
    if (other->thread != thread && tc_accesses_conflict(other->kind, touch->kind)) {
      int64_t byte = first_contested_byte(touch, start, other->bytes & bytes, other->kind);
      if (byte >= 0) return report_race(exec, touch, byte, other);
    }
    if (other->kind != touch->kind || (bytes & ~other->bytes)) continue;
    is_known |= other->thread == thread || (alike >= 0 && alike != other->thread);
    alike = other->thread;
  }
  if (is_known) return true;
  accesses->records[accesses->record_count] =
      (Record){exec->step->op, word->first, (int16_t)thread, touch->kind, bytes};
  word->first = ++accesses->record_count;
  return true;
}

bool tc_check_thread_races(TcExec *exec, const TcTouch *touch) {
  TcThreadBlock *block = exec->actor->thread->block;
  const TcBuffer *buffer = touch->buffer;
  if (buffer->is_read_only || (buffer->storage == TC_STORAGE_STACK && buffer->address >= block->first_own_address))
    return true;
  if (!block->accesses) {
    block->accesses = tc_allocate(sizeof(TcThreadAccesses));
    block->accesses->interval = 1;
  }
  TcByteRange range = touch->bytes;
  for (int64_t start = range.start - range.start % WORD_SIZE; start < range.end; start += WORD_SIZE) {
    unsigned bytes = range.end - start < WORD_SIZE ? (1U << (range.end - start)) - 1 : UINT8_MAX;
    if (range.start > start) bytes &= (unsigned)UINT8_MAX << (range.start - start);
    if (!check_word(exec, block->accesses, touch, start, (uint8_t)bytes)) return false;
  }
  return true;
}

void tc_forget_thread_accesses(TcThreadBlock *block) {
  TcThreadAccesses *accesses = block->accesses;
  if (!accesses || accesses->record_count == 0) return;
  accesses->record_count = 0;
  if (++accesses->interval != 0) return;
  memset(accesses->words, 0, (size_t)accesses->capacity * sizeof(Word));
  accesses->interval = 1;
}

void tc_free_thread_accesses(TcMachine *machine, TcThreadBlock *block) {
  if (block->accesses) free_tables(machine, block->accesses);
  free(block->accesses);
}
