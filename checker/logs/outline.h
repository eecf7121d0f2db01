// Where each symbol of a module lies in its text, and which others it needs.
#pragma once

#include "ir/parse.h"

// A symbol, an alias, or the text between two of those.
typedef struct TcSegment {
  const TcOp *symbol; // NULL for the others.
  TcSpan name;        // Of a symbol, or of an alias with its sigil; else empty.
  TcSpan text;
  int line;
  int column;
  struct TcSegment *namesake;        // In another nested module.
  TC_LIST(struct TcSegment *) users; // Of a global that can change: all that name it, since any of them may write it.
  int visit;                         // The last search that came to it.
} TcSegment;

typedef TC_LIST(TcSegment *) TcSegments;

// It points into the module's context.
typedef struct TcOutline {
  TcArena arena;
  const TcContext *context;
  TcSegments segments; // In order. Together they are the whole text.
  TcSegments roots;    // Those that every function needs: all but functions, private symbols and aliases.
  TcMap by_name;
  int visit;
} TcOutline;

void tc_outline_module(TcOutline *outline, const TcOp *module);
void tc_outline_free(TcOutline *outline);

// The segments that the function needs, at any depth, in order. The caller frees the items.
TcSegments tc_needed_segments(TcOutline *outline, const char *function);
// A module of just those, in which the symbols keep their lines and columns. Its text goes into `text`.
TcSource tc_slice_module(TcOutline *outline, const char *function, TcText *text);
