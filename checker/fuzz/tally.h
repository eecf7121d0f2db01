// What a campaign has seen: counts, and groups of programs that ended alike.
#pragma once

#include "base/map.h"
#include "checker/fuzz/batch.h"

// Programs that did not pass, and have one signature and one op at fault.
typedef struct TcGroup {
  const char *key;
  int64_t count;
  int64_t first;       // The number of the first program.
  TcBatchItem example; // The shortest.
  const char *folder;  // The example's; NULL if it is not saved.
} TcGroup;

typedef struct TcCounts {
  int64_t programs;
  int64_t changed;
  int64_t compared; // Changed, and then found right or wrong.
} TcCounts;

typedef struct TcTally {
  TcArena arena;
  TcCounts total;
  TcCounts origins[TC_ORIGIN_COUNT];
  int64_t outcomes[TC_OUTCOME_KIND_COUNT];
  int64_t stepwise;
  bool has_rounding;
  TC_LIST(TcGroup *) groups; // In the order of their first programs.
  TcMap groups_by_key;
} TcTally;

bool tc_was_compared(const TcOutcome *outcome);
// Moves the item's folder into `out` if it is its group's new example, and else removes it.
bool tc_tally_add(TcTally *tally, const TcBatchSetting *setting, const TcBatchItem *item, const char *out,
                  TcError *error);
int tc_tally_finding_count(const TcTally *tally);
void tc_tally_free(TcTally *tally);
