// Race checking, in two stages. A first run records only the byte ranges that each program touches. If ranges of two
// programs overlap with a write, the run is replayed, and each access to those bytes is held against the earlier ones.
// Any write to a global calls for the replay too. Iterations of parallel loops are always checked in the second way.
#pragma once

#include "interpreter/machine.h"

typedef enum TcAccessKind {
  TC_ACCESS_READ,
  TC_ACCESS_ATOMIC_READ,
  TC_ACCESS_ATOMIC_WRITE,
  TC_ACCESS_WRITE,
  TC_ACCESS_KINDS,
} TcAccessKind;

static inline bool tc_accesses_conflict(TcAccessKind a, TcAccessKind b) {
  if (a == TC_ACCESS_WRITE || b == TC_ACCESS_WRITE) return true;
  return (a == TC_ACCESS_READ && b == TC_ACCESS_ATOMIC_WRITE) || (a == TC_ACCESS_ATOMIC_WRITE && b == TC_ACCESS_READ);
}

static inline const char *tc_access_verb(TcAccessKind kind) {
  static const char *const verbs[] = {"reads", "atomically reads", "atomically writes", "writes"};
  return verbs[kind];
}

// footprints.c
typedef struct TcFootprints TcFootprints;
TcFootprints *tc_footprints_create(int argument_count);
void tc_footprints_add(TcFootprints *footprints, TcBuffer *buffer, TcAccessKind kind, TcByteRange bytes);
void tc_footprints_add_global_write(TcFootprints *footprints);
void tc_footprints_end_program(TcFootprints *footprints, int64_t program);
// Moves all that `from` holds, and frees it.
void tc_footprints_merge(TcFootprints *to, TcFootprints *from);
// Widens each argument's range over the bytes that may be raced on, and frees the footprints. False if there are none.
bool tc_footprints_find_overlaps(TcFootprints *footprints, TcByteRange *contested);

// ordering.c
void tc_join_epochs(uint32_t *to, const uint32_t *from, int64_t count);
// The `count` epochs that have been released at an address. NULL if none have, or if they are over the memory limit:
// the next race check then ends the run as unchecked.
uint32_t *tc_find_release_clock(const TcExec *exec, uint64_t address, int64_t count);
uint32_t *tc_make_release_clock(const TcExec *exec, uint64_t address, int64_t count);

// races.c
typedef struct TcTouch {
  TcAccessKind kind;
  TcBuffer *buffer;
  TcByteRange bytes;
  int element_size;
  int64_t lane;               // Of the first element.
  const uint8_t *new_bytes;   // For a write.
  const TcPoison *new_poison; // Likewise, for each element; NULL if all are defined.
} TcTouch;

bool tc_check_races(TcExec *exec, const TcTouch *touch);
// Whether it writes what `count` bytes of one element already hold. A defined value is never the same as poison.
bool tc_keeps_value(const TcTouch *touch, int64_t byte, int count);
// `who` made the other access: "another program". Returns false.
bool tc_report_race(TcExec *exec, const TcTouch *touch, int64_t byte, const char *who, TcAccessKind other_kind,
                    TcSite other);
// The epoch of an asynchronous write, which no release covers until a wait has given it the program's.
#define TC_EPOCH_IN_FLIGHT UINT32_MAX
void tc_land_writes(const TcExec *exec, const TcBuffer *buffer, TcByteRange bytes);
void tc_free_race_cells(TcMachine *machine, TcBuffer *buffer);

static inline bool tc_is_checked_exactly(const TcExec *exec, const TcBuffer *buffer) {
  const TcProgram *program = exec->actor->program;
  if (program->loops.count > 0)
    return buffer->checks->made_at < program->loops.items[program->loops.count - 1].iteration_began;
  if (!exec->machine->contested) return false;
  return buffer->storage == TC_STORAGE_ARGUMENT || (buffer->storage == TC_STORAGE_GLOBAL && !buffer->is_read_only);
}
