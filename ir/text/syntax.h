// The custom form of an op, compiled from the format string in its row.
#pragma once

#include "ir/edit.h"

typedef enum TcElementKind {
  TC_ELEMENT_LITERAL,
  TC_ELEMENT_OPERANDS,      // $group
  TC_ELEMENT_ATTRIBUTE,     // $attribute
  TC_ELEMENT_TYPE,          // type($group)
  TC_ELEMENT_FUNCTION_TYPE, // functional-type
  TC_ELEMENT_MIXED,         // mixed($group, $attribute)
  TC_ELEMENT_BRANCH,        // branch($group)
  TC_ELEMENT_ATTR_DICT,     // attr-dict
  TC_ELEMENT_KEYWORD_DICT,  // attr-dict-with-keyword
  TC_ELEMENT_REGION,        // region
  TC_ELEMENT_CUSTOM,        // custom
  TC_ELEMENT_OPTIONAL,      // { ... }
} TcElementKind;

typedef TC_LIST(struct TcElement) TcElementList;

typedef struct TcElement {
  TcElementKind kind;
  bool follows_space; // The format's own spacing is the printed spacing.
  const char *literal;
  TcGroupRef group;
  const TcField *attribute;
  int position; // Of a region or successor.
  TcElementList children;
} TcElement;

typedef struct TcSyntax {
  TcElementList elements;
  TC_LIST(const char *) attributes; // Those that it spells, which attr-dict leaves out.
  unsigned operand_groups;          // A bit for each that it spells.
  bool has_custom;
  bool has_attr_dict;
} TcSyntax;

const TcSyntax *tc_syntax_compile(TcArena *arena, const TcOpInfo *info, const char *format);

// Tries each syntax of the op in turn, from just after its name.
bool tc_syntax_parse(TcParser *parser, const TcOpInfo *info, TcOpDraft *draft);

// The first syntax that can spell all of the op, or NULL.
const TcSyntax *tc_syntax_choose(const TcOp *op);
void tc_syntax_print(TcPrinter *printer, const TcSyntax *syntax, const TcOp *op);
