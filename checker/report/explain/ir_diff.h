// Two texts of IR side by side. Lines that differ only in locations or in the names of values count as the same.
#pragma once

#include "ir/context.h"

typedef struct TcIrLine {
  int number;       // In its file.
  const char *text; // Without locations.
  uint64_t form;    // A hash of the text without indentation or the names of values.
  uint64_t op;      // A hash of its first word, which is the op's name.
} TcIrLine;

// One side is NULL where a line was added or removed.
typedef struct TcDiffRow {
  const TcIrLine *earlier;
  const TcIrLine *later;
  bool has_changed;
} TcDiffRow;

typedef TC_LIST(TcDiffRow) TcDiffRows;

TcDiffRows tc_diff_ir(TcArena *arena, const TcContext *earlier, const TcContext *later);
