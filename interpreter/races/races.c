// The exact check: each access is held against the earlier ones that it might not be ordered after.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "interpreter/races/races.h"

typedef struct Record {
  const TcOp *op;
  int64_t time : 56;
  uint64_t agent : 6;
  uint64_t is_update : 1;
  uint64_t hides_access : 1; // This write took the place of a read, or another value, that races with all that it does.
  int32_t program;
  uint32_t epoch;
  int32_t lane;
  int32_t next; // In its chain, from 1.
} Record;

// For each kind of access to a granule, the first of a chain of records, from 1.
typedef struct Cell {
  int32_t first[TC_ACCESS_KINDS];
} Cell;

typedef struct TcRaceCells {
  int granule;
  int64_t count;
  Cell *cells;
  Record *records;
  int32_t record_count;
  int32_t record_capacity;
  int32_t first_spare;
} TcRaceCells;

void tc_free_race_cells(TcMachine *machine, TcBuffer *buffer) {
  TcRaceCells *state = buffer->checks->cells;
  if (!state) return;
  tc_return_memory(machine, state->cells, state->count, sizeof(Cell));
  tc_return_memory(machine, state->records, state->record_capacity, sizeof(Record));
  free(state);
  buffer->checks->cells = NULL;
}

static bool push_record(TcExec *exec, TcRaceCells *state, int32_t *first, Record record) {
  if (!state->first_spare && state->record_count == state->record_capacity) {
    // The memory limit refuses long before the count could overflow.
    int64_t capacity = (int64_t)state->record_capacity * 2 + 64;
    Record *records = tc_claim_memory(exec, capacity < INT32_MAX ? capacity : TC_MAX_ELEMENTS, sizeof(Record));
    if (!records) return false;
    if (state->records) memcpy(records, state->records, (size_t)state->record_count * sizeof(Record));
    tc_return_memory(exec->machine, state->records, state->record_capacity, sizeof(Record));
    state->records = records;
    state->record_capacity = (int32_t)capacity;
  }
  int32_t number = state->first_spare ? state->first_spare : ++state->record_count;
  if (state->first_spare) state->first_spare = state->records[number - 1].next;
  record.next = *first;
  state->records[number - 1] = record;
  *first = number;
  return true;
}

static void drop_first_record(TcRaceCells *state, int32_t *first) {
  int32_t number = *first;
  *first = state->records[number - 1].next;
  state->records[number - 1].next = state->first_spare;
  state->first_spare = number;
}

// Makes the granules no larger than `granule`. The parts of a split one each get its history.
static bool refine(TcExec *exec, TcBuffer *buffer, int granule) {
  if (!buffer->checks->cells) buffer->checks->cells = tc_allocate(sizeof(TcRaceCells));
  TcRaceCells *state = buffer->checks->cells;
  if (state->cells && state->granule <= granule) return true;
  int64_t count = (buffer->size + granule - 1) / granule;
  Cell *cells = tc_claim_memory(exec, count, sizeof(Cell));
  bool ok = cells != NULL;
  for (int64_t i = 0; ok && state->cells && i < count; i++) {
    for (int kind = 0; kind < TC_ACCESS_KINDS; kind++) {
      int32_t number = state->cells[i * granule / state->granule].first[kind];
      for (; ok && number; number = state->records[number - 1].next)
        ok = push_record(exec, state, &cells[i].first[kind], state->records[number - 1]);
    }
  }
  tc_return_memory(exec->machine, state->cells, state->count, sizeof(Cell));
  state->cells = cells;
  state->count = count;
  state->granule = granule;
  return ok;
}

// The last epoch of the record's maker that the running program knows of.
static uint32_t known_epoch(const TcProgram *program, const Record *record) {
  if (!program->clock) return 0;
  if (program->agent_count == 0) return program->clock[record->program];
  if ((int)record->agent >= program->agent_count) return 0;
  return program->clock[(int64_t)record->program * program->agent_count + (int)record->agent];
}

static bool happened_before(const TcExec *exec, const Record *record) {
  const TcProgram *program = exec->actor->program;
  // Only the replay keeps clocks, so it alone can judge two programs.
  if (record->program != program->number)
    return !exec->machine->contested || known_epoch(program, record) >= record->epoch;
  for (int i = 0; i < program->loops.count; i++) {
    TcParallelLoop loop = program->loops.items[i];
    if (record->time >= loop.began && record->time < loop.iteration_began) return false;
  }
  return true;
}

static TcSite site_of(const TcExec *exec, const Record *record) {
  TcSite site = {
      .op = record->op, .program = {record->program}, .lane = record->lane, .is_rank = exec->machine->is_distributed};
  if (!site.is_rank) tc_program_coordinates(exec->machine, record->program, site.program);
  return site;
}

bool tc_report_race(TcExec *exec, const TcTouch *touch, int64_t byte, const char *who, TcAccessKind other_kind,
                    TcSite other) {
  TcText name = {0};
  tc_buffer_print(&name, touch->buffer);
  int64_t lane = touch->lane >= 0 ? touch->lane + (byte - touch->bytes.start) / touch->element_size : -1;
  tc_undefined(exec, TC_FINDING_RACE, lane, "%s element %" PRId64 " of %s, which %s %s, and nothing orders the two",
               tc_access_verb(touch->kind), byte / touch->element_size, name.bytes, who, tc_access_verb(other_kind));
  tc_text_free(&name);
  return tc_relate_finding(exec, "races with", other);
}

static bool report_race(TcExec *exec, const TcTouch *touch, const Record *now, int64_t byte, TcAccessKind other_kind,
                        const Record *other) {
  char rank[32];
  snprintf(rank, sizeof rank, "rank %" PRId32, other->program);
  const char *who = exec->machine->is_distributed ? rank : "another program";
  if (other->program == now->program)
    who = exec->actor->thread ? "another block" : "another iteration of a parallel loop";
  return tc_report_race(exec, touch, byte, who, other_kind, site_of(exec, other));
}

static void note_same_value(TcExec *exec, const Record *now, const Record *other) {
  TcFinding *warning = tc_warn(exec, TC_FINDING_SAME_VALUE,
                               "writes an element that another writes too, unordered but with the same value");
  if (!warning) return;
  warning->site = site_of(exec, now);
  warning->related = site_of(exec, other);
  warning->relation = "also written at";
}

bool tc_keeps_value(const TcTouch *touch, int64_t byte, int count) {
  const TcBufferChecks *checks = touch->buffer->checks;
  if (!touch->new_bytes) return false;
  int64_t position = byte - touch->bytes.start;
  bool was_poison = checks->poison && checks->poison[byte / checks->poison_granule];
  bool is_poison = touch->new_poison && touch->new_poison[position / touch->element_size];
  if (was_poison && !is_poison) return false;
  return memcmp(touch->new_bytes + position, touch->buffer->bytes + byte, (size_t)count) == 0;
}

static bool are_simultaneous(const Record *a, const Record *b) {
  return a->program == b->program && a->epoch == b->epoch && a->time == b->time;
}

static bool add_record(TcExec *exec, TcRaceCells *state, int32_t *first, TcAccessKind kind, Record now) {
  for (int32_t *link = first; *link && kind != TC_ACCESS_WRITE; link = &state->records[*link - 1].next) {
    const Record *earlier = &state->records[*link - 1];
    if (earlier->program != now.program) break;
    if (earlier->agent != now.agent) continue;
    // An access of an earlier iteration races with all that this one could.
    if (!happened_before(exec, earlier)) return true;
    drop_first_record(state, link);
    break;
  }
  return push_record(exec, state, first, now);
}

// A fence does not cover the relaxed update after it. But the block that takes the last ticket has seen all those
// updates, and CUDA's own reduction then resets the counter with a plain store.
static bool resets_counter(const TcExec *exec, const TcTouch *touch, const Cell *cell) {
  const TcProgram *program = exec->actor->program;
  const Record *records = touch->buffer->checks->cells->records;
  int32_t last = cell->first[TC_ACCESS_ATOMIC_WRITE];
  return program->has_fences && touch->kind == TC_ACCESS_WRITE && last && records[last - 1].is_update &&
         records[last - 1].program == program->number;
}

// The write of an atomic update conflicts with all that its read does, and so stands for both.
static bool absorb_read(TcRaceCells *state, Cell *cell, const Record *write) {
  int32_t *first = &cell->first[TC_ACCESS_ATOMIC_READ];
  const Record *read = *first ? &state->records[*first - 1] : NULL;
  if (!read || read->op != write->op || read->agent != write->agent || !are_simultaneous(read, write)) return false;
  drop_first_record(state, first);
  return true;
}

static bool check_cell(TcExec *exec, const TcTouch *touch, int64_t byte, Record now) {
  TcRaceCells *state = touch->buffer->checks->cells;
  Cell *cell = &state->cells[byte / state->granule];
  bool is_unchanged = tc_keeps_value(touch, byte, state->granule);
  bool is_reset = resets_counter(exec, touch, cell);
  for (TcAccessKind kind = 0; kind < TC_ACCESS_KINDS; kind++) {
    if (!tc_accesses_conflict(kind, touch->kind)) continue;
    for (int32_t *link = &cell->first[kind]; *link;) {
      const Record *other = &state->records[*link - 1];
      bool is_ordered =
          happened_before(exec, other) || (is_reset && other->is_update && other->epoch != TC_EPOCH_IN_FLIGHT);
      bool repeats = kind == TC_ACCESS_WRITE && touch->kind == TC_ACCESS_WRITE && is_unchanged && !other->hides_access;
      // Between ranks, even writes of one value race, as they do in MPI.
      bool is_harmless = repeats && (!exec->machine->is_distributed || other->program == now.program);
      if (!is_ordered && !is_harmless) return report_race(exec, touch, &now, byte, kind, other);
      if (!is_ordered) note_same_value(exec, &now, other);
      // A later access that follows this write follows all that the write did. Of writes of one value, two suffice.
      if (touch->kind == TC_ACCESS_WRITE && (is_ordered || link != &cell->first[kind])) {
        now.hides_access |= !repeats && are_simultaneous(other, &now);
        drop_first_record(state, link);
      } else if (kind == TC_ACCESS_WRITE && touch->kind != TC_ACCESS_WRITE) {
        break;
      } else {
        link = &state->records[*link - 1].next;
      }
    }
  }
  now.is_update = touch->kind == TC_ACCESS_ATOMIC_WRITE && absorb_read(state, cell, &now);
  return add_record(exec, state, &cell->first[touch->kind], touch->kind, now);
}

void tc_land_writes(const TcExec *exec, const TcBuffer *buffer, TcByteRange bytes) {
  const TcProgram *program = exec->actor->program;
  const TcRaceCells *state = buffer->checks->cells;
  for (int64_t byte = bytes.start; state && byte < bytes.end; byte += state->granule) {
    for (TcAccessKind kind = TC_ACCESS_ATOMIC_WRITE; kind <= TC_ACCESS_WRITE; kind++) {
      int32_t number = state->cells[byte / state->granule].first[kind];
      for (; number; number = state->records[number - 1].next) {
        Record *record = &state->records[number - 1];
        if (record->program == program->number && record->epoch == TC_EPOCH_IN_FLIGHT) record->epoch = program->epoch;
      }
    }
  }
}

bool tc_check_races(TcExec *exec, const TcTouch *touch) {
  const TcProgram *program = exec->actor->program;
  TcBuffer *buffer = touch->buffer;
  if (buffer->storage == TC_STORAGE_ARGUMENT && !tc_needs_order(exec)) return false;
  if (program->loops.count == 0 && buffer->storage == TC_STORAGE_ARGUMENT) {
    TcByteRange contested = exec->machine->contested[buffer->argument];
    if (touch->bytes.end <= contested.start || touch->bytes.start >= contested.end) return true;
  }
  if (exec->machine->memory_left < 0)
    return tc_limit_reached(exec, TC_FINDING_MEMORY_LIMIT, "needs more than the memory limit to check for races");
  if (!refine(exec, buffer, touch->element_size)) return false;

  Record now = {.op = exec->step->op,
                .time = program->time,
                .agent = (uint64_t)program->agent,
                .program = (int32_t)program->number,
                .epoch = program->epoch,
                .lane = -1};
  for (int64_t byte = touch->bytes.start; byte < touch->bytes.end; byte += buffer->checks->cells->granule) {
    if (touch->lane >= 0) now.lane = (int32_t)(touch->lane + (byte - touch->bytes.start) / touch->element_size);
    if (!check_cell(exec, touch, byte, now)) return false;
  }
  return true;
}
