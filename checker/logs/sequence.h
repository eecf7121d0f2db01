// Works out, dump by dump, which pass made which program.
#pragma once

#include "checker/logs/event.h"
#include "checker/logs/splice.h"

// A pass whose input the log has shown, and whose output it has not.
typedef struct TcOpenPass {
  TcHeader header;
  const char *symbol; // The function that its dump held; empty for a whole module.
} TcOpenPass;

// A zeroed one, with its first five fields set, is ready.
typedef struct TcSequence {
  TcLogHandler *handler;
  TcLogFilter *is_relevant;
  void *state;
  TcSource source; // Its file is NULL if there is none, and once a pipeline has started from it.
  TcLogEntry entry;

  bool has_started;
  TcHeader first; // Of this pipeline.
  TcSplice program;
  bool is_partial; // No module has come yet.
  uint64_t shown;  // A hash of the last program that the handler was given.
  TcArena arena;
  TC_LIST(TcOpenPass) open;
  TcMap open_counts;  // From a symbol to how many of those have it.
  TcHeader enclosing; // The last pass on the module that gave way to passes on its functions; number 0 if none.
} TcSequence;

// A TcDumpHandler whose state is a TcSequence.
void tc_sequence_add(void *state, const TcDump *dump);
// For a dump that is not to be checked. The reason is borrowed.
void tc_sequence_skip(TcSequence *sequence, const TcDump *dump, const char *reason);
// Adds the step `ptx`, after the passes that are still open.
void tc_sequence_add_ptx(TcSequence *sequence, TcSource ptx);
// Reports the passes that are still open, and frees the rest.
void tc_sequence_finish(TcSequence *sequence);
