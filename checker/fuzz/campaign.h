// Tries a subject on many programs, in worker processes. docs/internals/architecture.md has the method.
#pragma once

#include "checker/fuzz/tally.h"

typedef struct TcCampaign {
  TcSubject subject;
  TcSeedCases cases;
  bool allows[TC_ORIGIN_COUNT];
  uint64_t seed;
  int64_t count;  // Of programs, in all shards together.
  double seconds; // May be infinite.
  int workers;
  int shard; // It takes the programs whose numbers leave this remainder.
  int shard_count;
  const char *out; // A folder, which must exist.
  bool saves_unchecked;
  void (*on_progress)(const TcTally *tally); // May be NULL.

  // What came of it. The tally is to be freed.
  TcTally tally;
  double elapsed;
  bool was_interrupted;
} TcCampaign;

// SIGINT, SIGTERM and SIGHUP end it early, with what it has found. Call it from a process that has one thread.
bool tc_campaign_run(TcCampaign *campaign, TcError *error);
