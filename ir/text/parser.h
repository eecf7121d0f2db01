// What the hooks of op rows parse with. Every function skips space and comments first.
// A function that returns false or NULL has recorded why, unless its name has `accept` or `at` in it.
#pragma once

#include "ir/edit.h"

typedef struct TcParser {
  TcContext *context;
  TcArena *arena;
  const char *cursor; // The text ends with NUL. A hook may save the cursor and put it back to try something else.
  struct TcParserState *state;
} TcParser;

// A block argument that an op's own syntax declares, ahead of the region.
typedef struct TcArgument {
  TcSpan name;
  const TcType *type;
} TcArgument;

typedef TC_LIST(TcArgument) TcArgumentList;

// Records an error at the cursor. Of several, the one furthest into the text is reported.
bool tc_parse_fail(TcParser *parser, const char *format, ...) TC_PRINTF(2);
// The text is valid, but we cannot read it.
bool tc_parse_unsupported_at(TcParser *parser, const char *at, const char *format, ...) TC_PRINTF(3);

// Tokens: punctuation such as "->", or a whole word.
char tc_peek(TcParser *parser);
bool tc_at(TcParser *parser, const char *token);
bool tc_accept(TcParser *parser, const char *token);
bool tc_expect(TcParser *parser, const char *token);
bool tc_parse_word(TcParser *parser, TcSpan *word);
bool tc_parse_int(TcParser *parser, int64_t *value);
// [1, 2, 3]
bool tc_parse_int_list(TcParser *parser, TcIntList *values);
const char *tc_parse_string(TcParser *parser);
// A word or a string.
const char *tc_parse_name(TcParser *parser);
// @name or @"name"
const char *tc_parse_symbol(TcParser *parser);
// The text between an opening bracket and its match, with aliases expanded.
const char *tc_parse_bracketed(TcParser *parser);

const TcType *tc_parse_type(TcParser *parser);
// Also reads the short form `<...>` of the named dialect type. `name` may be NULL.
const TcType *tc_parse_type_named(TcParser *parser, const char *name);
// One or more, with commas between. These append.
bool tc_parse_types(TcParser *parser, TcTypeList *types);
// One type, or any number in parentheses.
bool tc_parse_result_types(TcParser *parser, TcTypeList *types);
// `-> result types`, or nothing.
bool tc_parse_optional_results(TcParser *parser, TcTypeList *types);

const TcAttr *tc_parse_attr(TcParser *parser);
// Adds the `: type` that may follow a dialect's attribute, where no op's own syntax could go on so. Takes NULL.
const TcAttr *tc_parse_attr_type(TcParser *parser, const TcAttr *attr);
// `sparse<...> : type`, as a dense attribute.
const TcAttr *tc_parse_sparse(TcParser *parser);
// `dense<...>` or `dense_resource<...>` of the given type. If that is NULL, `: type` follows in the text.
const TcAttr *tc_parse_elements(TcParser *parser, const TcType *type);
// `(d0)[s0] -> (d0 + s0)`, or for a set `(d0) : (d0 >= 0)`
bool tc_parse_affine_map(TcParser *parser, bool is_set, TcAffineMap *map);
// Tells `{name = ...}` from a region.
bool tc_at_attr_dict(TcParser *parser);
// `{...}` or `<{...}>`, or nothing. Adds to the dictionary.
bool tc_parse_attr_dict(TcParser *parser, TcAttrDict *dict);
// `attributes {...}`, or nothing.
bool tc_parse_keyword_attr_dict(TcParser *parser, TcAttrDict *dict);
void tc_draft_set_attr(TcParser *parser, TcOpDraft *draft, const char *name, const TcAttr *value);
void tc_draft_rename_attr(TcParser *parser, TcOpDraft *draft, const char *older, const char *name);
// `%i + 1, symbol(%n)` up to and including `closer`. Appends the dimensions, then the symbols, to `operands`.
bool tc_parse_affine_operands(TcParser *parser, const char *closer, TcAffineMap *map, TcValueList *operands);
// Likewise up to `)`, where `keyword(%i, %j)` groups several results. Appends the size of each group to `groups`.
bool tc_parse_affine_groups(TcParser *parser, const char *keyword, TcAffineMap *map, TcValueList *operands,
                            TcIntList *groups);

// False before the results of the next op.
bool tc_at_operand(TcParser *parser);
// A value that is used before its definition has no type until one is bound.
TcValue *tc_parse_operand(TcParser *parser);
// None or more, with commas between. Appends.
bool tc_parse_operands(TcParser *parser, TcValueList *values);
// Holds values against the types that the text gives them.
bool tc_bind_type(TcParser *parser, TcValue *value, const TcType *type);
bool tc_bind_types(TcParser *parser, TcValueList values, TcTypeList types);
// `%a, %b : f32, i32`, or nothing. Appends.
bool tc_parse_typed_operands(TcParser *parser, TcValueList *values);
// `%a, 4, %b` between the brackets, such as "[]". An operand leaves TC_DYNAMIC among the constants.
bool tc_parse_mixed(TcParser *parser, const char *brackets, TcValueList *operands, TcIntList *constants);

// `%name`
bool tc_parse_argument_name(TcParser *parser, TcSpan *name);
// `%a: f32, %b: i32)`, after the opening parenthesis.
bool tc_parse_typed_arguments(TcParser *parser, TcArgumentList *arguments);
// `(%a = %x, %b = %y)`. The new arguments take the types of the values, where those are known.
bool tc_parse_assignments(TcParser *parser, TcArgumentList *arguments, TcValueList *values);
// `loc(...)`, or nothing.
bool tc_skip_location(TcParser *parser);

// Appends a region to the draft. With no arguments given, the entry block may declare its own.
bool tc_parse_region(TcParser *parser, TcOpDraft *draft, TcArgumentList arguments);
// `^name`. Appends to the draft's successors.
bool tc_parse_successor(TcParser *parser, TcOpDraft *draft);
// `^name(%a : f32)`
bool tc_parse_branch(TcParser *parser, TcOpDraft *draft, TcValueList *operands);
