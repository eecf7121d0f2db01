// What a reduction is given, and what it has reached.
#pragma once

#include "checker/fuzz/attempt.h"
#include "checker/reduce/size.h"

// A finding, and all that it takes to show it.
typedef struct TcReproducer {
  TcSpecimen specimen;
  TcSize size;
  TcSubject subject;
  TcOutcome outcome;
  TcText output; // What the command printed, if it got so far.
} TcReproducer;

typedef struct TcReduceOptions {
  TcSubject subject;
  TcDifferOptions differ;                        // The inputs, limits and tolerance.
  double seconds;                                // After these it stops with what it has. May be infinite.
  void (*on_progress)(const TcReproducer *best); // May be NULL.
} TcReduceOptions;

typedef struct TcReduction {
  TcArena arena;
  const char *entry;
  TcReproducer best;
  int first_ops;
  int attempts; // How often the subject was tried.
  bool ran_out_of_time;
} TcReduction;
