// The text of a module, in which dumps of single functions replace their earlier selves.
#pragma once

#include "checker/logs/dump.h"
#include "ir/parse.h"

// A symbol of the module, or the text between two.
typedef struct TcPiece {
  TcText symbol;
  TcText aliases; // Those that its own dump defined, renamed so that they clash with no others.
  TcText text;
  int last_join; // Of those that took it in for the focus.
} TcPiece;

// A zeroed one is an empty module.
typedef struct TcSplice {
  TcText text;   // The whole program. Read it through tc_splice_text.
  bool is_stale; // A piece has changed since the text was joined.
  TcText file;
  int first_line;
  bool has_module;         // Without one, it holds just the functions that were put in.
  TC_LIST(TcPiece) pieces; // Empty until a function is put in.
  TcMap positions;         // From a symbol to its piece's index plus 1.
  TcText resources;        // The last section of them that was seen, for dumps that leave it out.
  int focus;               // A piece's index plus 1, or 0.
  int join_count;
} TcSplice;

void tc_splice_set_module(TcSplice *splice, TcSource module);
// Among those that were put in.
bool tc_splice_has_function(const TcSplice *splice, TcSpan symbol);
// Fails if the module cannot be parsed, and so cannot be taken apart.
bool tc_splice_put_function(TcSplice *splice, const TcDump *dump, TcError *error);
// Puts back a function as an earlier module had it, if a dump of its own put it there.
void tc_splice_restore_function(TcSplice *splice, const TcSplice *earlier, const char *symbol);
// Until the next call, the program is just this function and those that it names, at any depth. If there is no such
// function, it is all of them. Returns whether that is a change.
bool tc_splice_focus(TcSplice *splice, TcSpan symbol);
bool tc_splice_is_out_of_focus(TcSplice *splice, TcSpan symbol);
// The program as it now stands.
const char *tc_splice_text(TcSplice *splice);
TcSource tc_splice_source(TcSplice *splice);
void tc_splice_free(TcSplice *splice);

// The function that a dump holds; empty for a module.
TcSpan tc_dump_symbol(const TcDump *dump);
