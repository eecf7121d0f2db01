// Reads a compiler's IR dump log as a series of whole programs, each the output of one pass.
// It holds a few dumps at a time, however long the log is. docs/finding-a-guilty-pass.md lists the forms.
#pragma once

#include "ir/parse.h"

typedef enum TcLogEventKind {
  TC_LOG_PIPELINE,   // A pipeline starts. A log of several kernels has several.
  TC_LOG_PROGRAM,    // A pass made this program.
  TC_LOG_UNCHANGED,  // A pass left the text as it was.
  TC_LOG_SKIPPED,    // The log lacks the pass's output, or that is below tile level.
  TC_LOG_UNREADABLE, // The pass's output is in the log, but no whole program can be made of it.
} TcLogEventKind;

typedef struct TcLogEvent {
  TcLogEventKind kind;
  const char *pass; // NULL for the program that a pipeline starts from.
  int header;
  TcSource program;
  bool is_spliced;    // The program was put together from several dumps.
  const char *reason; // Why it is skipped or unreadable.
  // The program was seen between two passes, and may differ from the last in its spelling alone. If it does not, the
  // pass is the one that was running around those two.
  bool is_interim;
  int opening_header; // Of a pass that ran around others: the header that its interim programs came with.
} TcLogEvent;

typedef void TcLogHandler(void *state, const TcLogEvent *event);

typedef struct TcLogOptions {
  const char *path;    // A file, which may be gzipped; a tree of dumps; or "-" for standard input.
  const char *command; // In place of a path: a compiler's command line, run on `source` with dumps turned on.
  TcSource source;     // The IR before the first pass. Its file is NULL if there is none.
} TcLogOptions;

// Fails if the log cannot be read, holds no dump, or holds none of the source.
bool tc_read_log(const TcLogOptions *options, TcLogHandler *handler, void *state, TcError *error);
