// What the parser's own files share.
#pragma once

#include "ir/text/parser.h"

typedef struct TcAlias {
  const char *start; // Of its value in the text.
  const TcAttr *attr;
  const TcType *type;
  const char *spelling; // Made on first need.
  size_t weight;        // About its size in bytes, with the aliases in it expanded.
  const TcLocation *location;
} TcAlias;

typedef struct TcLocationUse {
  TcOp *op;
  const char *start;
} TcLocationUse;

typedef struct TcParserState {
  TcError *error;
  const char *error_at;
  bool is_final; // No other way of reading the text is to be tried.

  int regions_read; // Text with a region in it is never read twice, which could take exponential time.
  int depth;
  size_t weight;
  const char *counted; // Lines are counted up to here.
  const char *line_start;
  int line;

  TcMap aliases;
  struct TcScope *scope;
  const TcOpInfo *op; // Whose custom form is being read.

  TcError *first_unread; // Within the op of a module that is being read.

  // Aliases of locations, and resources, stand after their uses.
  TC_LIST(TcLocationUse) location_uses;
  TC_LIST(TcAttr *) resource_uses;
} TcParserState;

// lexer.c
bool tc_parse_fail_at(TcParser *parser, const char *at, const char *format, ...) TC_PRINTF(3);
bool tc_fail_expecting(TcParser *parser, const char *what);
// Gives the recorded error its line and column.
void tc_locate_parse_error(TcParser *parser);
void tc_forget_parse_error(TcParser *parser);
// Pair a successful tc_nest with tc_unnest.
bool tc_nest(TcParser *parser);
void tc_unnest(TcParser *parser);
TcOrigin tc_origin_at(TcParser *parser, const char *at);
bool tc_is_word_start(char character);
// The run of word characters at the cursor, not consumed. Empty if there is none.
TcSpan tc_peek_word(TcParser *parser);
// A sigil and the name after it, such as %0 or ^bb1. The span includes the sigil.
bool tc_parse_sigil_name(TcParser *parser, char sigil, TcSpan *name);
// The text between the quotes, with escapes left as they are.
bool tc_parse_raw_string(TcParser *parser, TcSpan *contents);
// -1 for any other character. It has no branch, since a model's weights go through it.
static inline int tc_hex_digit(char character) {
  unsigned digit = (unsigned)character - '0';
  unsigned letter = ((unsigned)character | ('a' - 'A')) - 'a';
  return ((digit < 10) * (int)(digit + 1)) + ((letter < 6) * (int)(letter + 11)) - 1;
}
bool tc_parse_magnitude(TcParser *parser, uint64_t *magnitude);

// raw_text.c
bool tc_skip_bracketed(TcParser *parser);
// Passes over an op that we cannot read: to the end of the line on which its brackets are all closed.
bool tc_skip_op(TcParser *parser);
// The text with aliases expanded, and locations and comments left out.
const char *tc_expand_text(TcParser *parser, const char *start, const char *end);
bool tc_add_weight(TcParser *parser, size_t weight);

// parse_type.c, parse_dense.c
bool tc_at_type(TcParser *parser);
bool tc_parse_number_bits(TcParser *parser, const TcType *type, int64_t *bits);
bool tc_parse_file_metadata(TcParser *parser);

// parse_llvm_type.c. The draft has its name. Reads nothing unless `is_known`.
bool tc_parse_llvm_type(TcParser *parser, TcType *draft, bool *is_known);

// parse_ptx.c
// Fills the module from the context's text.
bool tc_parse_ptx(TcOp *module, TcError *error);

// parse_location.c
bool tc_parse_op_location(TcParser *parser, TcOp *op);
void tc_resolve_locations(TcParser *parser);

// scope.c
void tc_enter_scope(TcParser *parser, bool is_isolated);
// If `ok`, fails on what was used and never defined.
bool tc_leave_scope(TcParser *parser, bool ok);
bool tc_define_values(TcParser *parser, TcSpan name, TcValueList values);
// The name is that of a value which an unread op makes, so an op that uses it cannot be read either.
void tc_lose_value(TcParser *parser, TcSpan name);
TcBlock *tc_block_named(TcParser *parser, TcSpan name);

// novelty.c. Each of the first three fails as unsupported.
bool tc_require_known_attributes(TcParser *parser, const TcOpInfo *info, TcAttrDict attributes, const char *start);
bool tc_require_known_types(TcParser *parser, const TcOp *op, const char *start);
// `at` is where the op's syntax stopped matching.
bool tc_require_no_unknown_word(TcParser *parser, const TcOpInfo *info, const char *at);
bool tc_starts_line(const TcParser *parser);

// recover.c. Both follow an op that starts at `start`.
bool tc_recover_in_block(TcParser *parser, TcBlock *block, const char *start);
// For an op of a module. `partly_read` is NULL if reading it failed.
bool tc_keep_as_text(TcParser *parser, TcBlock *block, const char *start, TcOp *partly_read);

// parse_op.c
bool tc_parse_op(TcParser *parser, TcBlock *block);
