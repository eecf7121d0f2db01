// What can be told of IR from its text alone. These serve dumps that need not, or cannot, be parsed.
#pragma once

#include "base/text.h"

// Of the letters, digits and _ $ . that the text starts with.
size_t tc_identifier_length(const char *text);
// Of `#name` or `!name`, if the line defines that alias; else 0.
size_t tc_alias_definition_length(const char *line);
// Passes over one character, or a whole string or comment.
const char *tc_skip_piece(const char *text);

// Whether it holds an op of LLVM or a like dialect, other than those that occur at tile level.
bool tc_is_below_tile_level(const char *text);
// Of a text that is below tile level: whether it is for AMD's GPUs, or in SPIR-V.
bool tc_is_for_another_target(const char *text);
// The name of the first symbol that the text defines, without quotes; empty if it defines none.
TcSpan tc_first_symbol(const char *text);
// From a word of an op's first line through the brace that closes the region which that line opens. Empty if none does.
TcSpan tc_printed_op_at(const char *start);
// IREE's initializers have no name, so one goes by the first global that it stores, with the @. Empty for any other op.
TcSpan tc_initializer_name(TcSpan op);
// Moves past the next use of a symbol, or of an alias, whose name keeps its sigil. False if there is none before `end`.
bool tc_next_reference(const char **cursor, const char *end, TcSpan *name);
bool tc_defines_private_symbol(const char *text);
bool tc_defines_symbol(const char *text, TcSpan name);
// Whether `later` defines public functions, none of which `earlier` defines.
bool tc_is_another_program(const char *earlier, const char *later);
