// Works out, dump by dump, which pass made which program.
#pragma once

#include "checker/logs/event.h"
#include "checker/logs/splice.h"

// A pass whose input the log has shown, and whose output it has not.
typedef struct TcOpenPass {
  TcHeader header;
  char *symbol; // The function that its dump held; empty for a whole module.
} TcOpenPass;

// A zeroed one, with its first three fields set, is ready.
typedef struct TcSequence {
  TcLogHandler *handler;
  void *state;
  TcSource source; // Its file is NULL if there is none, and once a pipeline has started from it.

  bool has_started;
  TcHeader first; // Of this pipeline.
  TcSplice program;
  uint64_t shown; // A hash of the last program that the handler was given.
  TC_LIST(TcOpenPass) open;
  TcHeader enclosing; // The last pass on the module that gave way to passes on its functions; number 0 if none.
} TcSequence;

// A TcDumpHandler whose state is a TcSequence.
void tc_sequence_add(void *state, const TcDump *dump);
// Reports the passes that are still open, and frees the rest.
void tc_sequence_finish(TcSequence *sequence);
