// MLIR text to IR.
#pragma once

#include "ir/op.h"

typedef struct TcSource {
  const char *file; // For messages.
  TcSpan text;
  int first_line; // For text cut out of a larger file; 0 means 1.
} TcSource;

// Parses into a fresh context, which keeps a copy of the text, and returns a builtin.module or NULL.
// Parts between `// -----` lines become modules of their own inside it. The result is not yet verified.
TcOp *tc_parse(TcContext *context, TcSource source, TcError *error);

// Adds to the message if the text is a log or Markdown, where a program was expected.
void tc_hint_at_wrapping(const char *text, TcError *error);

// Reads, parses and verifies a file, or standard input for "-".
TcOp *tc_load_module(TcContext *context, const char *path, TcError *error);
// The name of the op that starts on a line, for text that cannot be parsed.
TcSpan tc_op_name_on_line(const char *line);

// Whether the text is PTX, which tc_parse reads as a module too.
bool tc_is_ptx(const char *text);
