// Reads a compiler's IR dump log as a series of whole programs, each the output of one pass.
// It holds a few dumps at a time, however long the log is. docs/finding-a-guilty-pass.md lists the forms.
#pragma once

#include "ir/parse.h"

typedef enum TcLogEventKind {
  TC_LOG_END,
  TC_LOG_SOURCE,     // A pipeline starts from this program. A log of several kernels has several.
  TC_LOG_CHANGED,    // A pass made this program.
  TC_LOG_UNCHANGED,  // A pass left the text as it was.
  TC_LOG_SKIPPED,    // The log lacks the pass's output, or that is below tile level.
  TC_LOG_UNREADABLE, // The pass's output is in the log, but no whole program can be made of it.
} TcLogEventKind;

// Its strings last until the next event.
typedef struct TcLogEvent {
  TcLogEventKind kind;
  const char *pass; // NULL for a source, and for changes that no header accounts for.
  int header;
  TcSource program;   // Of a source or a change.
  const char *reason; // Why it is skipped or unreadable.
} TcLogEvent;

typedef struct TcLogOptions {
  const char *path;    // A file, which may be gzipped; a tree of dumps; or "-" for standard input.
  const char *command; // In place of a path: a compiler's command line, run on `source` with dumps turned on.
  TcSource source;     // The IR before the first pass. Its file is NULL if there is none.
} TcLogOptions;

typedef struct TcLog TcLog;

TcLog *tc_log_open(const TcLogOptions *options, TcError *error);
// Fails if the log cannot be read any further, or holds no dump.
bool tc_log_next(TcLog *log, TcLogEvent *event, TcError *error);
void tc_log_close(TcLog *log);
