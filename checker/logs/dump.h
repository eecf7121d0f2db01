// Cuts the dumps out of a log, and leaves behind whatever else was printed around and within them.
#pragma once

#include "checker/logs/header.h"
#include "checker/logs/lines.h"
#include "ir/parse.h"

typedef enum TcDumpState {
  TC_DUMP_WHOLE,
  TC_DUMP_CUT_SHORT,   // The log ends within it.
  TC_DUMP_INTERLEAVED, // Another dump starts within it, or it starts within another.
} TcDumpState;

typedef struct TcDump {
  TcHeader header;
  TcDumpState state;
  const char *file;
  int first_line;
  TcText text;     // Aliases, one op, more aliases, resources. Its lines are those of the file.
  size_t op_start; // Offsets into the text.
  size_t op_end;
  bool is_module;
  bool follows_output; // A module with no header came before it, as when a compiler has printed its result.
} TcDump;

typedef void TcDumpHandler(void *state, const TcDump *dump);

// A zeroed one, with its handler set, is ready. It may read one file after another.
typedef struct TcDumpReader {
  TcDumpHandler *handler;
  // NULL unless standard output is in step with the log. If it is buffered, a kernel's PTX comes after later kernels.
  void (*ptx_handler)(void *state, TcSource ptx);
  void *state;
  int header_count;
  bool is_truncated;     // A gzip stream stopped short.
  char first_error[400]; // The first line outside a dump that speaks of an error, or else the first of all.
} TcDumpReader;

// Takes over the descriptor.
bool tc_read_dumps(TcDumpReader *reader, int descriptor, const char *file, TcError *error);
