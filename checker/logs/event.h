// What a log says of one pass.
#pragma once

#include "ir/parse.h"

typedef enum TcLogEventKind {
  TC_LOG_PIPELINE,   // A pipeline starts. A log of several kernels has several.
  TC_LOG_PROGRAM,    // A pass made this program.
  TC_LOG_UNCHANGED,  // A pass left the text as it was.
  TC_LOG_ELSEWHERE,  // A pass ran on a function that the handler has called irrelevant.
  TC_LOG_SKIPPED,    // The log lacks the pass's output, or that is for a target that cannot be run.
  TC_LOG_UNREADABLE, // The pass's output is in the log, but no whole program can be made of it.
} TcLogEventKind;

// Which program a pass worked on. See checker/logs/router.h.
typedef enum TcLogScope { TC_LOG_MAIN, TC_LOG_CONSTANTS, TC_LOG_DISPATCH, TC_LOG_SCOPE_COUNT } TcLogScope;

typedef struct TcLogEvent {
  TcLogEventKind kind;
  TcLogScope scope;
  const char *pass; // NULL for the program that a pipeline starts from.
  int header;
  TcSource program;
  bool has_output;    // It is skipped, though the log shows what it made.
  bool is_lowered;    // The program is below tile level, so the step is skipped if it cannot be run.
  bool is_spliced;    // The program was put together from several dumps.
  bool is_partial;    // The log has shown no module, so the program may lack the callers of its functions.
  TcSpan function;    // The one that a pass elsewhere ran on.
  const char *reason; // Why it is skipped or unreadable.
  // The program was seen between two passes, and may differ from the last in its spelling alone. If it does not, the
  // pass is the one that was running around those two.
  bool is_interim;
  int opening_header; // Of a pass that ran around others: the header that its interim programs came with.
} TcLogEvent;

// Each function that is checked costs a look at the whole program, so only this many are checked in one program.
enum { TC_MOST_CHECKED_FUNCTIONS = 33 };

// What the user has said of the function to check.
typedef struct TcLogEntry {
  const char *name; // May be NULL.
  bool has_inputs;
} TcLogEntry;

typedef void TcLogHandler(void *state, const TcLogEvent *event);
// Whether the handler needs to see the program after a pass on this function alone.
typedef bool TcLogFilter(void *state, TcSpan function);
