// Two texts of IR side by side. Lines that differ only in locations or in the names of values count as the same.
#pragma once

#include "checker/report/explain/ir_lines.h"

typedef enum TcRowChange {
  TC_ROW_SAME,
  TC_ROW_LAYOUTS, // Nothing but layouts has changed, or a constant has moved.
  TC_ROW_CHANGED,
} TcRowChange;

// One side is NULL where a line was added or removed. Otherwise the tokens that differ are marked.
typedef struct TcDiffRow {
  TcIrLine *earlier;
  TcIrLine *later;
  TcRowChange change;
} TcDiffRow;

typedef TC_LIST(TcDiffRow) TcDiffRows;

TcDiffRows tc_diff_ir(TcArena *arena, const TcContext *earlier, const TcContext *later);
