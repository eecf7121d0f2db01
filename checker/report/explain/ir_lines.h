// The text of a program as lines of tokens, with each use of a value tied to its definition.
#pragma once

#include "ir/context.h"

typedef enum TcIrTokenKind {
  TC_IR_WORD,
  TC_IR_DEFINITION,
  TC_IR_USE,
  TC_IR_LAYOUT, // The encoding in a type, with its comma.
} TcIrTokenKind;

typedef struct TcIrToken {
  TcSpan text;
  TcIrTokenKind kind;
  // Of a value: the line that defines it, or NULL, and its place among that line's definitions. A layout conversion
  // defines nothing here: its result stands for its operand.
  const struct TcIrLine *definer;
  int position;
  bool has_changed; // Set by tc_diff_ir.
} TcIrToken;

typedef struct TcIrLine {
  int number;       // In its file.
  const char *text; // Without locations.
  TC_LIST(TcIrToken) tokens;
  uint64_t form;         // A hash of the tokens, without layouts or the names of values.
  uint64_t layouts;      // A hash of those.
  uint64_t op;           // A hash of its first word, which is the op's name.
  uint64_t operands;     // A hash of the rest of its form.
  bool is_kept_constant; // The other program has one of this value. Set by tc_diff_ir.
  bool is_constant;
  bool is_layout; // It only defines a layout, or converts between two.

  const struct TcIrLine *partner; // Set by tc_diff_ir.
} TcIrLine;

typedef TC_LIST(TcIrLine *) TcIrLines;

// Blank lines, comments and the aliases of locations are left out.
TcIrLines tc_read_ir_lines(TcArena *arena, const TcContext *context);
// The text from one line of the file, likewise without locations. Empty if there is no such line.
const char *tc_ir_line_text(TcArena *arena, const TcContext *context, int number);
