// Hands each dump to the sequence of the program that its pass worked on. Most logs have one. IREE's also hold the
// module that it compiles to evaluate constants, and the code generation of each dispatch.
#pragma once

#include "checker/logs/iree_launcher.h"
#include "checker/logs/sequence.h"

typedef struct TcRoute {
  struct TcRouter *router;
  TcLogScope scope;
  TcSequence sequence;
  bool is_past_flow;
} TcRoute;

// Its first five fields are the caller's to set.
typedef struct TcRouter {
  TcLogHandler *handler;
  TcLogFilter *is_relevant; // Of the main program.
  void *state;
  TcSource source;
  TcLogEntry entry;

  TcRoute routes[TC_LOG_SCOPE_COUNT];
  TcRoute *last_route;
  bool is_of_iree;
  bool is_in_constants;
  TcText dispatch;        // The name of its function.
  uint64_t dispatch_hash; // Of the module around it, as last seen within an executable.
  TcLauncher launcher;
} TcRouter;

void tc_router_start(TcRouter *router);
// A TcDumpHandler whose state is a TcRouter.
void tc_router_add(void *state, const TcDump *dump);
// Likewise, for the PTX that the last pipeline ended in.
void tc_router_add_ptx(void *state, TcSource ptx);
// Reports the passes that are still open, and frees the rest.
void tc_router_finish(TcRouter *router);
