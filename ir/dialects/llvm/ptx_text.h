// The syntax of PTX statements, which whole kernels and inline assembly share.
#pragma once

#include "ir/dialects/llvm/llvm_types.h"

// A copy with spaces in place of the comments.
char *tc_ptx_without_comments(TcArena *arena, const char *text);
// Moves past the next statement: a brace, a label with its colon, or whatever comes before a semicolon, which is left
// out. Empty at the end of the text, which has no comments.
TcSpan tc_ptx_next_statement(const char **cursor);

typedef struct TcPtxType {
  TcScalarType scalar;
  bool is_signed;
  int count; // 2 for a packed pair.
} TcPtxType;

typedef TC_LIST(TcSpan) TcPtxSuffixes;

// Each of these removes the suffix that it finds, so that those which nothing has read are left.
bool tc_ptx_take(TcPtxSuffixes *suffixes, const char *suffix);
// The position in `choices`, which spaces separate; -1 if none is there.
int tc_ptx_take_one_of(TcPtxSuffixes *suffixes, const char *choices);
// Empty if none starts so.
TcSpan tc_ptx_take_starting(TcPtxSuffixes *suffixes, const char *prefix);
bool tc_ptx_take_type(TcPtxSuffixes *suffixes, TcPtxType *type);
// TC_SPACE_GENERIC if there is none.
TcAddressSpace tc_ptx_take_space(TcPtxSuffixes *suffixes);
// 1 if there is none.
int tc_ptx_take_vector(TcPtxSuffixes *suffixes);

typedef enum TcPtxArgumentKind {
  TC_PTX_NAME,
  TC_PTX_NUMBER,
  TC_PTX_LIST,    // In braces or parentheses, or `d|p`.
  TC_PTX_ADDRESS, // In square brackets. Its first part is the base, and a tensor's coordinates may follow.
} TcPtxArgumentKind;

typedef struct TcPtxArgument {
  TcPtxArgumentKind kind;
  TcSpan text;     // Of a name or a number.
  bool is_negated; // `!p`
  int64_t offset;  // `name + 4`
  TC_LIST(struct TcPtxArgument) parts;
} TcPtxArgument;

// The parts of a list, or else the argument alone.
int tc_ptx_part_count(const TcPtxArgument *argument);
const TcPtxArgument *tc_ptx_part_of(const TcPtxArgument *argument, int index);

typedef struct TcPtxStatement {
  TcSpan opcode;       // The name with its suffixes, for messages.
  TcPtxArgument guard; // Its text is empty if there is none.
  TcSpan name;
  TcPtxSuffixes suffixes;
  TC_LIST(TcPtxArgument) arguments;
} TcPtxStatement;

// False if the text is malformed.
bool tc_ptx_parse_instruction(TcArena *arena, TcSpan text, TcPtxStatement *statement);

// Of registers, or of a variable or a parameter.
typedef struct TcPtxDeclaration {
  TcSpan name;
  bool is_register;
  bool is_pointer;
  TcAddressSpace space;
  TcPtxType type;
  int64_t range; // `%r<8>` declares %r0 to %r7; else 0.
  bool is_array;
  int64_t size; // In bytes. 0 for an array whose size is left open.
  int64_t alignment;
  TcSpan initialiser; // After the `=`.
} TcPtxDeclaration;

typedef TC_LIST(TcPtxDeclaration) TcPtxDeclarations;

// Appends one for each name. False if the text is malformed, or declares something else.
bool tc_ptx_parse_declarations(TcArena *arena, TcSpan text, TcPtxDeclarations *declarations);
