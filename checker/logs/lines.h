// The lines of a log, plain or gzipped, without colour codes, trailing space or the prefix that a CI system adds.
#pragma once

#include "base/error.h"

typedef struct TcLines {
  struct gzFile_s *stream;
  const char *file;
  char *chunk;
  size_t chunk_next;
  size_t chunk_end;
  TcText line;
  TcText prefix;
  int number;          // Of the current line, from 1.
  bool is_unended;     // The current line has no newline.
  bool is_truncated;   // The gzip stream stops short.
  bool follows_return; // The last line ended with CR, so an LF that comes next ends no other.
  TcError failure;     // Why the lines ended early, if they did.
} TcLines;

// Takes over the descriptor. `file` is borrowed.
void tc_lines_open(TcLines *lines, int descriptor, const char *file);
void tc_lines_close(TcLines *lines);

// Moves to the next line, which `line` then holds with its prefix. False at the end.
bool tc_lines_next(TcLines *lines);
// Takes the first `length` bytes of the current line as the model of a prefix, in which numbers may vary.
void tc_lines_learn_prefix(TcLines *lines, size_t length);
// The current line after its prefix; all of it if it has none.
const char *tc_lines_content(const TcLines *lines);
