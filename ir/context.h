// A context owns one source text and all the IR made from it: types, attributes and ops.
// One thread may change it at a time; any number may read it.
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "base/map.h"

// Where the producer says that an op came from, such as a line of Python.
typedef struct TcLocation {
  const char *file;
  int line;
  int column;
  const struct TcLocation *caller; // The outermost call site, if the op was inlined.
} TcLocation;

// Where an op came from. Passes hand it on to the ops that replace it.
typedef struct TcOrigin {
  int line; // In the context's text; 0 if unknown.
  int column;
  const TcLocation *location; // NULL if the text gives none.
} TcOrigin;

typedef struct TcContext {
  TcArena arena;
  const char *file;
  const char *text;
  int first_line;     // The line of the file on which the text starts.
  TcMap types;        // By spelling.
  TcMap terms;        // By text.
  TcMap op_infos;     // By every name of an op.
  TcMap symbols;      // The last op that was given each symbol name: a short cut for looking it up.
  TcMap translations; // What the interpreter has made of each lowered kernel, by op id. No pass changes such a kernel.
  int op_count;       // Ids are dense, so that side tables can be arrays.
  int value_count;
  int block_count;
  int64_t edit_count; // Grows with each change that ir/edit.h makes to an op, or to a region that an op holds.
} TcContext;

TcContext *tc_context_create(void);
void tc_context_destroy(TcContext *context);

// Points an error at a place in the context's text.
void tc_context_locate(const TcContext *context, TcOrigin origin, TcError *error);

// "kernel.py:41:4" if the producer gave a location, else the place in the IR text.
void tc_origin_print(TcText *out, const TcContext *context, TcOrigin origin);
