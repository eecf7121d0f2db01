// Reads a compiler's IR dump log as a series of whole programs, each the output of one pass.
// It holds a few dumps at a time, however long the log is. docs/guides/logs.md lists the forms.
#pragma once

#include "checker/logs/event.h"

typedef struct TcLogOptions {
  const char *path;    // A file, which may be gzipped; a tree of dumps; or "-" for standard input.
  const char *command; // In place of a path: a compiler's command line, run on `source` with dumps turned on.
  TcSource source;     // The IR before the first pass. Its file is NULL if there is none.
  TcSource ptx;        // Of the log's last kernel. Likewise.
} TcLogOptions;

// Fails if the log cannot be read, holds no dump, or holds none of the source.
bool tc_read_log(const TcLogOptions *options, TcLogEntry entry, TcLogHandler *handler, TcLogFilter *is_relevant,
                 void *state, TcError *error);
